// exit calls each registered function through this. The link finds it by its name, and lets it call C++ destructors too.
__attribute__((noinline, optnone)) void __call_destructor(void (*destroy)(void*), void* object) { destroy(object); }
