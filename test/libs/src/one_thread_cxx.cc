// The locks of libs:cxx.

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>
#include <thread>

#include "test/libs/src/expect.h"

extern "C" int cxx_locks_are_held_and_released() {
  std::mutex plain;
  std::recursive_mutex recursive;
  std::shared_mutex shared;
  std::condition_variable ready;
  {
    std::unique_lock held(plain);
    std::scoped_lock outer(recursive);
    std::shared_lock reading(shared);
    ready.notify_all();
    ready.wait(held, [] { return true; });
    EXPECT(!plain.try_lock() && std::unique_lock(recursive, std::try_to_lock) && !shared.try_lock() && std::shared_lock(shared, std::try_to_lock));
  }
  EXPECT(std::unique_lock(plain, std::try_to_lock) && std::unique_lock(shared, std::try_to_lock) && std::thread::hardware_concurrency() == 1);
  return 0;
}

namespace {
struct Counted {
  Counted() { ++count; }
  ~Counted() { --count; }
  static inline int count;
};
thread_local Counted counted;
}  // namespace

extern "C" int cxx_once_and_thread_local_are_once() {
  static std::once_flag flag;
  int calls = 0;
  for (int i = 0; i < 3; ++i) std::call_once(flag, [&] { calls += counted.count; });
  EXPECT(calls == 1 && Counted::count == 1);
  return 0;
}

struct Triple {
  long long a, b, c;
};
std::atomic<Triple> triple;

extern "C" int cxx_atomics_have_any_size() {
  Triple expected = {};
  triple = {1, 2, 3};
  EXPECT(!triple.compare_exchange_strong(expected, {4, 5, 6}) && expected.c == 3 && triple.compare_exchange_strong(expected, {4, 5, 6}));
  EXPECT(triple.exchange({7, 8, 9}).b == 5 && triple.load().c == 9);
  return 0;
}

extern "C" void wait_for_a_change(int value) {
  static std::atomic<int> watched;
  watched = value;
  watched.notify_all();
  watched.wait(0);
}
