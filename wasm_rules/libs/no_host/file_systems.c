// What WASI cannot do with files either.

#include <dirent.h>
#include <fcntl.h>
#include <nl_types.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mount.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "wasm_rules/libs/libc/fail.h"

int chmod(const char*, mode_t) { return fail(EPERM); }
int fchmod(int, mode_t) { return fail(EPERM); }
int fchmodat(int, const char*, mode_t, int) { return fail(EPERM); }
int lchmod(const char*, mode_t) { return fail(EPERM); }
int chown(const char*, uid_t, gid_t) { return fail(EPERM); }
int fchown(int, uid_t, gid_t) { return fail(EPERM); }
int fchownat(int, const char*, uid_t, gid_t, int) { return fail(EPERM); }
int lchown(const char*, uid_t, gid_t) { return fail(EPERM); }

// No file has permissions, so none is made against the mask.
mode_t umask(mode_t mask) {
  static mode_t current = 022;
  const mode_t old = current;
  current = mask & 0777;
  return old;
}

int mkfifo(const char*, mode_t) { return fail(EACCES); }
int mkfifoat(int, const char*, mode_t) { return fail(EACCES); }
int mknod(const char*, mode_t, dev_t) { return fail(EPERM); }
int mknodat(int, const char*, mode_t, dev_t) { return fail(EPERM); }
int pipe(int[2]) { return fail(ENFILE); }
int pipe2(int[2], int) { return fail(ENFILE); }
int flock(int, int) { return fail(ENOLCK); }
int fchdir(int) { return fail(ENOSYS); }

int poll(struct pollfd*, nfds_t, int) { return fail(ENOSYS); }
int ppoll(struct pollfd*, nfds_t, const struct timespec*, const sigset_t*) { return fail(ENOSYS); }
int select(int, fd_set*, fd_set*, fd_set*, struct timeval*) { return fail(ENOSYS); }
int pselect(int, fd_set*, fd_set*, fd_set*, const struct timespec*, const sigset_t*) { return fail(ENOSYS); }

int posix_fadvise(int, off_t, off_t, int) { return ENOSYS; }
int posix_fallocate(int, off_t, off_t) { return ENOTSUP; }
int fallocate(int, int, off_t, off_t) { return fail(ENOSYS); }
int getdents(int, struct dirent*, size_t) { return fail(ENOSYS); }
int statx(int, const char*, int, unsigned, struct statx*) { return fail(ENOSYS); }
int name_to_handle_at(int, const char*, struct file_handle*, int*, int) { return fail(ENOSYS); }
int open_by_handle_at(int, struct file_handle*, int) { return fail(ENOSYS); }
ssize_t copy_file_range(int, off_t*, int, off_t*, size_t, unsigned) { return fail(ENOSYS); }
ssize_t preadv2(int, const struct iovec*, int, off_t, int) { return fail(ENOSYS); }
ssize_t pwritev2(int, const struct iovec*, int, off_t, int) { return fail(ENOSYS); }
ssize_t readahead(int, off_t, size_t) { return fail(ENOSYS); }
ssize_t splice(int, off_t*, int, off_t*, size_t, unsigned) { return fail(ENOSYS); }
ssize_t tee(int, int, size_t, unsigned) { return fail(ENOSYS); }
ssize_t vmsplice(int, const struct iovec*, size_t, unsigned) { return fail(ENOSYS); }
int sync_file_range(int, off_t, off_t, unsigned) { return fail(ENOSYS); }
int syncfs(int) { return fail(ENOSYS); }

// It promises only that writes are scheduled, and the module holds none back.
void sync(void) {}

int statfs(const char*, struct statfs*) { return fail(ENOSYS); }
int fstatfs(int, struct statfs*) { return fail(ENOSYS); }
int statvfs(const char*, struct statvfs*) { return fail(ENOSYS); }
int fstatvfs(int, struct statvfs*) { return fail(ENOSYS); }
int chroot(const char*) { return fail(EPERM); }
int mount(const char*, const char*, const char*, unsigned long, const void*) { return fail(EPERM); }
int umount(const char*) { return fail(EPERM); }
int umount2(const char*, int) { return fail(EPERM); }

ssize_t getxattr(const char*, const char*, void*, size_t) { return fail(ENOTSUP); }
ssize_t lgetxattr(const char*, const char*, void*, size_t) { return fail(ENOTSUP); }
ssize_t fgetxattr(int, const char*, void*, size_t) { return fail(ENOTSUP); }
ssize_t listxattr(const char*, char*, size_t) { return fail(ENOTSUP); }
ssize_t llistxattr(const char*, char*, size_t) { return fail(ENOTSUP); }
ssize_t flistxattr(int, char*, size_t) { return fail(ENOTSUP); }
int setxattr(const char*, const char*, const void*, size_t, int) { return fail(ENOTSUP); }
int lsetxattr(const char*, const char*, const void*, size_t, int) { return fail(ENOTSUP); }
int fsetxattr(int, const char*, const void*, size_t, int) { return fail(ENOTSUP); }
int removexattr(const char*, const char*) { return fail(ENOTSUP); }
int lremovexattr(const char*, const char*) { return fail(ENOTSUP); }
int fremovexattr(int, const char*) { return fail(ENOTSUP); }

nl_catd catopen(const char*, int) { return (nl_catd)fail(ENOENT); }
char* catgets(nl_catd, int, int, const char* untranslated) { return errno = EBADF, (char*)untranslated; }
int catclose(nl_catd) { return fail(EBADF); }
