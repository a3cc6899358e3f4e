// The lists of users and groups are empty. The module has the number that Linux shows for a user whom it cannot name.

#include <grp.h>
#include <pwd.h>
#include <shadow.h>
#include <stdio.h>
#include <unistd.h>

#include "wasm_rules/libs/libc/fail.h"

enum { kNobody = 65534 };

uid_t getuid(void) { return kNobody; }
uid_t geteuid(void) { return kNobody; }
gid_t getgid(void) { return kNobody; }
gid_t getegid(void) { return kNobody; }
int getresuid(uid_t* real, uid_t* effective, uid_t* saved) { return *real = *effective = *saved = kNobody, 0; }
int getresgid(gid_t* real, gid_t* effective, gid_t* saved) { return *real = *effective = *saved = kNobody, 0; }
int getgroups(int, gid_t[]) { return 0; }

int setuid(uid_t) { return fail(EPERM); }
int seteuid(uid_t) { return fail(EPERM); }
int setreuid(uid_t, uid_t) { return fail(EPERM); }
int setresuid(uid_t, uid_t, uid_t) { return fail(EPERM); }
int setgid(gid_t) { return fail(EPERM); }
int setegid(gid_t) { return fail(EPERM); }
int setregid(gid_t, gid_t) { return fail(EPERM); }
int setresgid(gid_t, gid_t, gid_t) { return fail(EPERM); }
int setgroups(size_t, const gid_t*) { return fail(EPERM); }
int initgroups(const char*, gid_t) { return fail(EPERM); }

char* getlogin(void) { return fail_with_null(ENXIO); }
int getlogin_r(char*, size_t) { return ENXIO; }
char* cuserid(char* name) { return name ? *name = 0, name : NULL; }

struct passwd* getpwnam(const char*) { return NULL; }
struct passwd* getpwuid(uid_t) { return NULL; }
int getpwnam_r(const char*, struct passwd*, char*, size_t, struct passwd** result) { return *result = NULL, 0; }
int getpwuid_r(uid_t, struct passwd*, char*, size_t, struct passwd** result) { return *result = NULL, 0; }
struct passwd* getpwent(void) { return NULL; }
void setpwent(void) {}
void endpwent(void) {}

struct group* getgrnam(const char*) { return NULL; }
struct group* getgrgid(gid_t) { return NULL; }
int getgrnam_r(const char*, struct group*, char*, size_t, struct group** result) { return *result = NULL, 0; }
int getgrgid_r(gid_t, struct group*, char*, size_t, struct group** result) { return *result = NULL, 0; }
struct group* getgrent(void) { return NULL; }
void setgrent(void) {}
void endgrent(void) {}

int getgrouplist(const char*, gid_t group, gid_t* groups, int* count) {
  const bool fits = *count > 0;
  if (fits) *groups = group;
  *count = 1;
  return fits ? 1 : -1;
}

struct spwd* getspnam(const char*) { return NULL; }
int getspnam_r(const char*, struct spwd*, char*, size_t, struct spwd** result) { return *result = NULL, 0; }
struct spwd* getspent(void) { return NULL; }
void setspent(void) {}
void endspent(void) {}
int lckpwdf(void) { return fail(EACCES); }
int ulckpwdf(void) { return fail(EACCES); }
