// Calls on open files. The module has numbers of its own, so it cannot reach what else the process has open.

#define _GNU_SOURCE
#include "wasm_rules/native/wasi/descriptors.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { kFirstFolder = 3 };
enum { kAppend = 1, kNonblocking = 4, kSynchronous = 2 | 8 | 16 };

// Each is the process's descriptor plus one, so that 0 is a free place.
static int table[kMostOpen] = {1, 2, 3};

// The folders' numbers are never given to another file.
static uint32_t folders_end = kFirstFolder;

int host_descriptor(uint32_t fd) { return fd < kMostOpen ? table[fd] - 1 : -1; }

uint32_t adopt_folder(int host) {
  table[folders_end] = host + 1;
  return folders_end++;
}

uint32_t adopt_descriptor(wasm_native_instance* self, int host, uint32_t result) {
  for (uint32_t fd = 0; fd < kMostOpen; ++fd) {
    if (table[fd] || (fd >= kFirstFolder && fd < folders_end)) continue;
    table[fd] = host + 1;
    GUEST_STORE(self, result, uint32_t, fd);
    return 0;
  }
  close(host);
  return guest_error(EMFILE);
}

uint32_t wasi_fd_close(wasm_native_instance* self, uint32_t fd) {
  (void)self;
  const int host = host_descriptor(fd);
  if (host >= 0) table[fd] = 0;
  return guest_outcome(close(host));
}

static uint8_t file_type(unsigned host_type) {
  static const uint8_t kTypes[16] = {[DT_BLK] = 1, [DT_CHR] = 2, [DT_DIR] = 3, [DT_REG] = 4, [DT_SOCK] = 6, [DT_LNK] = 7};
  return kTypes[host_type % 16];
}

int host_flags(uint32_t flags) { return (flags & kAppend ? O_APPEND : 0) | (flags & kNonblocking ? O_NONBLOCK : 0) | (flags & kSynchronous ? O_SYNC : 0); }

uint32_t wasi_fd_fdstat_get(wasm_native_instance* self, uint32_t fd, uint32_t result) {
  typedef struct {
    uint16_t type;
    uint16_t flags;
    uint32_t padding;
    uint64_t rights, inherited_rights;
  } fdstat;
  const uint64_t all_rights = (1 << 29) - 1;
  struct stat status;
  const int host = host_descriptor(fd), flags = fcntl(host, F_GETFL);
  if (flags < 0 || fstat(host, &status)) return guest_error(errno);

  // The module takes any character device for a terminal.
  const uint8_t type = S_ISCHR(status.st_mode) && !isatty(host) ? 0 : file_type(IFTODT(status.st_mode));
  const uint64_t withheld = flags & O_RDWR ? 0 : flags & O_WRONLY ? kRightToRead : kRightToWrite;
  GUEST_STORE(self, result, fdstat, type, (flags & O_APPEND ? kAppend : 0) | (flags & O_NONBLOCK ? kNonblocking : 0), 0, all_rights & ~withheld, all_rights);
  return 0;
}

uint32_t wasi_fd_fdstat_set_flags(wasm_native_instance* self, uint32_t fd, uint32_t flags) {
  (void)self;
  return guest_outcome(fcntl(host_descriptor(fd), F_SETFL, host_flags(flags)));
}

uint32_t store_status(wasm_native_instance* self, int host, uint32_t result) {
  typedef struct {
    uint64_t device, inode, type, links, size, accessed, modified, changed;
  } filestat;
  struct stat status;
  if (fstat(host, &status)) return guest_error(errno);
  GUEST_STORE(self, result, filestat, status.st_dev, status.st_ino, file_type(IFTODT(status.st_mode)), status.st_nlink, (uint64_t)status.st_size,
              guest_time(status.st_atim), guest_time(status.st_mtim), guest_time(status.st_ctim));
  return 0;
}

uint32_t wasi_fd_filestat_get(wasm_native_instance* self, uint32_t fd, uint32_t result) { return store_status(self, host_descriptor(fd), result); }

uint32_t wasi_fd_filestat_set_size(wasm_native_instance* self, uint32_t fd, int64_t size) {
  (void)self;
  return guest_outcome(ftruncate(host_descriptor(fd), size));
}

static struct timespec host_time(int64_t nanoseconds, uint32_t flags) {
  enum { kGiven = 1, kNow = 2 };
  if (flags & kGiven) return (struct timespec){(time_t)(nanoseconds / 1000000000), (long)(nanoseconds % 1000000000)};
  return (struct timespec){.tv_nsec = flags & kNow ? UTIME_NOW : UTIME_OMIT};
}

uint32_t set_times(int host, int64_t accessed, int64_t modified, uint32_t flags) {
  const struct timespec times[] = {host_time(accessed, flags), host_time(modified, flags >> 2)};
  return guest_outcome(utimensat(host, "", times, AT_EMPTY_PATH));
}

uint32_t wasi_fd_filestat_set_times(wasm_native_instance* self, uint32_t fd, int64_t accessed, int64_t modified, uint32_t flags) {
  (void)self;
  return set_times(host_descriptor(fd), accessed, modified, flags);
}

uint32_t wasi_fd_sync(wasm_native_instance* self, uint32_t fd) {
  (void)self;
  return guest_outcome(fsync(host_descriptor(fd)));
}

uint32_t wasi_fd_seek(wasm_native_instance* self, uint32_t fd, int64_t offset, uint32_t whence, uint32_t result) {
  if (whence > SEEK_END) return guest_error(EINVAL);
  const off_t position = lseek(host_descriptor(fd), offset, (int)whence);
  if (position >= 0) GUEST_STORE(self, result, int64_t, position);
  return guest_outcome(position);
}

// With no offset, the transfer is at the file's own position.
static uint32_t transfer(wasm_native_instance* self, bool writing, uint32_t fd, uint32_t vectors, uint32_t count, const int64_t* offset, uint32_t result) {
  struct iovec parts[IOV_MAX];
  if (count > IOV_MAX) return guest_error(EINVAL);
  for (uint32_t i = 0; i < count; ++i) {
    uint32_t part[2];
    GUEST_LOAD(self, vectors + i * 8, part);
    parts[i] = (struct iovec){guest_bytes(self, part[0], part[1]), part[1]};
  }
  const int host = host_descriptor(fd);
  const ssize_t size = offset ? (writing ? pwritev : preadv)(host, parts, (int)count, *offset) : (writing ? writev : readv)(host, parts, (int)count);
  if (size >= 0) GUEST_STORE(self, result, uint32_t, (uint32_t)size);
  return guest_outcome(size);
}

uint32_t wasi_fd_read(wasm_native_instance* self, uint32_t fd, uint32_t vectors, uint32_t count, uint32_t result) {
  return transfer(self, false, fd, vectors, count, NULL, result);
}

uint32_t wasi_fd_write(wasm_native_instance* self, uint32_t fd, uint32_t vectors, uint32_t count, uint32_t result) {
  return transfer(self, true, fd, vectors, count, NULL, result);
}

uint32_t wasi_fd_pread(wasm_native_instance* self, uint32_t fd, uint32_t vectors, uint32_t count, int64_t offset, uint32_t result) {
  return transfer(self, false, fd, vectors, count, &offset, result);
}

uint32_t wasi_fd_pwrite(wasm_native_instance* self, uint32_t fd, uint32_t vectors, uint32_t count, int64_t offset, uint32_t result) {
  return transfer(self, true, fd, vectors, count, &offset, result);
}

static uint32_t append_what_fits(uint8_t* buffer, uint32_t size, uint32_t used, const void* bytes, uint32_t count) {
  if (count > size - used) count = size - used;
  memcpy(buffer + used, bytes, count);
  return used + count;
}

// A full buffer tells the module that there may be more, so the last entry is cut to fit.
uint32_t wasi_fd_readdir(wasm_native_instance* self, uint32_t fd, uint32_t buffer, uint32_t size, int64_t cookie, uint32_t result) {
  uint8_t* const bytes = guest_bytes(self, buffer, size);
  const int host = host_descriptor(fd);
  uint32_t used = 0;
  while (used < size) {
    struct dirent64 entries[2];
    const long count = lseek(host, cookie, SEEK_SET) < 0 ? -1 : syscall(SYS_getdents64, host, entries, sizeof entries);
    if (count < 0) return guest_error(errno);
    if (!count) break;
    cookie = entries->d_off;
    const struct {
      uint64_t next, inode;
      uint32_t name_length, type;
    } head = {(uint64_t)cookie, entries->d_ino, (uint32_t)strlen(entries->d_name), file_type(entries->d_type)};
    used = append_what_fits(bytes, size, used, &head, sizeof head);
    used = append_what_fits(bytes, size, used, entries->d_name, head.name_length);
  }
  GUEST_STORE(self, result, uint32_t, used);
  return 0;
}
