#include "wasm_rules/native/wasi/guest.h"

#include <errno.h>

#include "wasm_rules/native/program/common.h"

void* guest_bytes(wasm_native_instance* self, uint32_t address, size_t size) {
  void* const bytes = wasm_native_memory(self, address, size);
  if (!bytes) wasm_native_require(WASM_NATIVE_TRAP_OUT_OF_BOUNDS, NULL);
  return bytes;
}

uint32_t guest_error(int error) {
  static const uint8_t kNumbers[] = {
      [EACCES] = 2,   [EAGAIN] = 6,  [EBADF] = 8,      [EBUSY] = 10,   [EDQUOT] = 19, [EEXIST] = 20, [EFBIG] = 22,  [EINTR] = 27,
      [EINVAL] = 28,  [EIO] = 29,    [EISDIR] = 31,    [ELOOP] = 32,   [EMFILE] = 33, [EMLINK] = 34, [ENAMETOOLONG] = 37,
      [ENFILE] = 41,  [ENODEV] = 43, [ENOENT] = 44,    [ENOMEM] = 48,  [ENOSPC] = 51, [ENOSYS] = 52, [ENOTDIR] = 54,
      [ENOTEMPTY] = 55, [ENOTSUP] = 58, [ENXIO] = 60,  [EOVERFLOW] = 61, [EPERM] = 63, [EPIPE] = 64, [EROFS] = 69,  [ESPIPE] = 70,
      [ETXTBSY] = 74, [EXDEV] = 75,
  };
  return (size_t)error < sizeof kNumbers && kNumbers[error] ? kNumbers[error] : kNumbers[EIO];
}

uint32_t guest_outcome(int64_t result) { return result < 0 ? guest_error(errno) : 0; }
