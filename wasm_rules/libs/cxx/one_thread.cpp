// The parts of the C++ library that one thread makes far smaller.

#include <cstdlib>
#include <mutex>

_LIBCPP_BEGIN_NAMESPACE_STD

// As in pthread_once, a call that does not return leaves the flag as it was.
void __call_once(volatile once_flag::_State_type& flag, void* argument, void (*function)(void*)) {
  function(argument);
  flag = once_flag::_Complete;
}

_LIBCPP_END_NAMESPACE_STD

namespace {
struct ThreadLocal {
  void (*destroy)(void*);
  void* object;
  ThreadLocal* older;
};
ThreadLocal* newest;
}  // namespace

extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void*) {
  auto* const added = static_cast<ThreadLocal*>(std::malloc(sizeof(ThreadLocal)));
  if (!added) return -1;
  *added = {destroy, object, newest};
  newest = added;
  return 0;
}

extern "C" void __call_destructor(void (*destroy)(void*), void* object);

// For exit.
extern "C" void __destroy_thread_locals() {
  while (ThreadLocal* const next = newest) {
    newest = next->older;
    __call_destructor(next->destroy, next->object);
  }
}
