// A call through a pointer of the wrong type, which the compiler can see.

__attribute__((noinline)) int twice(int number) { return 2 * number; }

__attribute__((export_name("f"))) int caller(void) { return ((int (*)(double))twice)(1.5) + 1; }
