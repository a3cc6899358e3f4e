// There is no socket, no interface, and nobody to look up a name.

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <resolv.h>
#include <sys/socket.h>

#include "wasm_rules/libs/libc/fail.h"

int socket(int, int, int) { return fail(EAFNOSUPPORT); }
int socketpair(int, int, int, int[2]) { return fail(EAFNOSUPPORT); }

int accept(int, struct sockaddr*, socklen_t*) { return fail(ENOTSOCK); }
int accept4(int, struct sockaddr*, socklen_t*, int) { return fail(ENOTSOCK); }
int bind(int, const struct sockaddr*, socklen_t) { return fail(ENOTSOCK); }
int connect(int, const struct sockaddr*, socklen_t) { return fail(ENOTSOCK); }
int getpeername(int, struct sockaddr*, socklen_t*) { return fail(ENOTSOCK); }
int getsockname(int, struct sockaddr*, socklen_t*) { return fail(ENOTSOCK); }
int getsockopt(int, int, int, void*, socklen_t*) { return fail(ENOTSOCK); }
int setsockopt(int, int, int, const void*, socklen_t) { return fail(ENOTSOCK); }
int listen(int, int) { return fail(ENOTSOCK); }
int shutdown(int, int) { return fail(ENOTSOCK); }
int sockatmark(int) { return fail(ENOTTY); }
ssize_t recv(int, void*, size_t, int) { return fail(ENOTSOCK); }
ssize_t recvfrom(int, void*, size_t, int, struct sockaddr*, socklen_t*) { return fail(ENOTSOCK); }
ssize_t recvmsg(int, struct msghdr*, int) { return fail(ENOTSOCK); }
int recvmmsg(int, struct mmsghdr*, unsigned, unsigned, struct timespec*) { return fail(ENOTSOCK); }
ssize_t send(int, const void*, size_t, int) { return fail(ENOTSOCK); }
ssize_t sendto(int, const void*, size_t, int, const struct sockaddr*, socklen_t) { return fail(ENOTSOCK); }
ssize_t sendmsg(int, const struct msghdr*, int) { return fail(ENOTSOCK); }
int sendmmsg(int, struct mmsghdr*, unsigned, unsigned) { return fail(ENOTSOCK); }

int getifaddrs(struct ifaddrs**) { return fail(ENOSYS); }
void freeifaddrs(struct ifaddrs*) {}
struct if_nameindex* if_nameindex(void) { return fail_with_null(ENOBUFS); }
void if_freenameindex(struct if_nameindex*) {}
char* if_indextoname(unsigned, char*) { return fail_with_null(ENXIO); }
unsigned if_nametoindex(const char*) { return errno = ENODEV, 0; }

int getaddrinfo(const char*, const char*, const struct addrinfo*, struct addrinfo**) { return EAI_FAIL; }
void freeaddrinfo(struct addrinfo*) {}
int getnameinfo(const struct sockaddr*, socklen_t, char*, socklen_t, char*, socklen_t, int) { return EAI_FAIL; }

static int no_answer(void) { return h_errno = NO_RECOVERY, -1; }

static int no_host_entry(struct hostent** result, int* error) { return *result = NULL, *error = NO_RECOVERY, ENOSYS; }

struct hostent* gethostbyaddr(const void*, socklen_t, int) { return no_answer(), NULL; }
struct hostent* gethostbyname(const char*) { return no_answer(), NULL; }
struct hostent* gethostbyname2(const char*, int) { return no_answer(), NULL; }
int gethostbyaddr_r(const void*, socklen_t, int, struct hostent*, char*, size_t, struct hostent** result, int* error) { return no_host_entry(result, error); }
int gethostbyname_r(const char*, struct hostent*, char*, size_t, struct hostent** result, int* error) { return no_host_entry(result, error); }
int gethostbyname2_r(const char*, int, struct hostent*, char*, size_t, struct hostent** result, int* error) { return no_host_entry(result, error); }

struct servent* getservbyname(const char*, const char*) { return NULL; }
struct servent* getservbyport(int, const char*) { return NULL; }
int getservbyname_r(const char*, const char*, struct servent*, char*, size_t, struct servent** result) { return *result = NULL, ENOENT; }
int getservbyport_r(int, const char*, struct servent*, char*, size_t, struct servent** result) { return *result = NULL, ENOENT; }

int res_init(void) { return no_answer(); }
int res_mkquery(int, const char*, int, int, const unsigned char*, int, const unsigned char*, unsigned char*, int) { return no_answer(); }
int res_query(const char*, int, int, unsigned char*, int) { return no_answer(); }
int res_querydomain(const char*, const char*, int, int, unsigned char*, int) { return no_answer(); }
int res_search(const char*, int, int, unsigned char*, int) { return no_answer(); }
int res_send(const unsigned char*, int, unsigned char*, int) { return no_answer(); }
