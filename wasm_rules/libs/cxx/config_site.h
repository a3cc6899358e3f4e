// libc++'s __config_site: one thread, on musl, with no host.
#define _LIBCPP_ABI_NAMESPACE __2
#define _LIBCPP_ABI_VERSION 2
#define _LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS
#define _LIBCPP_HARDENING_MODE_DEFAULT _LIBCPP_HARDENING_MODE_NONE
#define _LIBCPP_HAS_MUSL_LIBC
#define _LIBCPP_HAS_NO_TIME_ZONE_DATABASE
#define _LIBCPP_HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS
#define _LIBCPP_HAS_THREAD_API_PTHREAD
#define _LIBCPP_PSTL_BACKEND_SERIAL
#define _LIBCPP_USING_GETENTROPY

// Without exceptions, what would throw traps. To print a message first would need a host.
#define _LIBCPP_VERBOSE_ABORT(...) __builtin_trap()
