// The other parts of libs:c that need no host.

#define _GNU_SOURCE
#include <arpa/inet.h>
#include <iconv.h>
#include <libintl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "test/libs/src/expect.h"
#include "wasm_rules/libs/arena/arena.h"

enum { kPage = 65536, kReadAndWrite = PROT_READ | PROT_WRITE, kAnonymous = MAP_PRIVATE | MAP_ANONYMOUS };

int a_failed_allocation_sets_errno(void) {
  void* volatile block = malloc(1);
  void* volatile result;  // Or the compiler would take the call away.
  EXPECT_FAILURE(!(result = malloc(1 << 30)), ENOMEM);
  EXPECT_FAILURE(!(result = calloc(1 << 16, 1 << 16)), ENOMEM);
  EXPECT_FAILURE(!(result = realloc(block, 1 << 30)), ENOMEM);
  EXPECT_FAILURE(!(result = reallocarray(block, 1 << 16, 1 << 16)), ENOMEM);
  volatile size_t odd = 3;
  EXPECT_FAILURE(!(result = aligned_alloc(odd, odd)), EINVAL);
  return 0;
}

int a_mapping_is_zero_and_is_freed_with_its_last_page(void) {
  const uint32_t before = arena_live_bytes();
  for (int round = 0; round < 20; ++round) {
    char* const pages = mmap(NULL, 2 * kPage + 1, kReadAndWrite, kAnonymous, -1, 0);
    EXPECT(pages != MAP_FAILED && (uintptr_t)pages % kPage == 0 && !pages[0] && !pages[3 * kPage - 1]);
    memset(pages, 1, 3 * kPage);
    EXPECT(!munmap(pages + round % 3 * kPage, kPage) && !munmap(pages + (round + 1) % 3 * kPage, kPage) && arena_live_bytes() > before);
    EXPECT(!munmap(pages, 3 * kPage) && arena_live_bytes() == before && !munmap(pages, kPage) && !arena_free_unmatched_count());
  }
  return 0;
}

int a_mapping_can_be_moved_and_cleared(void) {
  char* pages = mmap(NULL, kPage, kReadAndWrite, kAnonymous, -1, 0);
  pages[9] = 9;
  EXPECT((pages = mremap(pages, kPage, 2 * kPage, MREMAP_MAYMOVE)) != MAP_FAILED && pages[9] == 9 && !pages[kPage]);
  pages[kPage] = 1;
  EXPECT(mmap(pages + kPage, kPage, kReadAndWrite, kAnonymous | MAP_FIXED, -1, 0) == pages + kPage && !pages[kPage] && pages[9] == 9);
  EXPECT(!madvise(pages, kPage, MADV_DONTNEED) && !pages[9]);
  return 0;
}

int a_mapping_that_cannot_be_true_fails(void) {
  EXPECT_FAILURE(mmap(NULL, kPage, PROT_READ, MAP_PRIVATE, 0, 0) == MAP_FAILED, ENODEV);
  EXPECT_FAILURE(mmap(NULL, kPage, PROT_NONE, kAnonymous, -1, 0) == MAP_FAILED, ENOTSUP);
  EXPECT_FAILURE(mmap(NULL, SIZE_MAX, kReadAndWrite, kAnonymous, -1, 0) == MAP_FAILED, ENOMEM);
  EXPECT_FAILURE(mmap((void*)kPage, kPage, kReadAndWrite, kAnonymous | MAP_FIXED, -1, 0) == MAP_FAILED, ENOMEM);
  EXPECT_FAILURE(mprotect(mmap(NULL, kPage, kReadAndWrite, kAnonymous, -1, 0), kPage, PROT_READ), ENOTSUP);
  return 0;
}

int there_is_one_processor_and_a_page_has_64_kib(void) {
  EXPECT(sysconf(_SC_PAGESIZE) == kPage && getpagesize() == kPage && sysconf(_SC_NPROCESSORS_ONLN) == 1);
  EXPECT_FAILURE(sysconf(_SC_JOB_CONTROL) == -1, 0);
  EXPECT_FAILURE(sysconf(-5) == -1, EINVAL);
  return 0;
}

int iconv_converts_and_gettext_does_not(void) {
  char *from = "\x82\xa0", text[8] = "", *to = text;
  size_t left = 2, room = sizeof text;
  EXPECT(!iconv(iconv_open("UTF-8", "Shift_JIS"), &from, &left, &to, &room) && !strcmp(text, "あ"));
  EXPECT(!strcmp(gettext("word"), "word"));
  return 0;
}

int addresses_parse_and_print(void) {
  struct in6_addr address;
  char text[INET6_ADDRSTRLEN];
  EXPECT(inet_pton(AF_INET6, "2001:db8:0:0::1", &address) == 1 && !strcmp(inet_ntop(AF_INET6, &address, text, sizeof text), "2001:db8::1"));
  EXPECT(inet_addr("192.0.2.1") == htonl(0xc0000201) && !inet_pton(AF_INET, "192.0.2.256", &address));
  return 0;
}
