#include <pthread.h>
#include <setjmp.h>

#include <cstdlib>
#include <exception>
#include <mutex>
#include <new>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <vector>

#include "test/unwind/expect.h"
#include "wasm_rules/libs/arena/arena.h"
#include "wasm_rules/libs/guard/guard.h"

extern "C" int call_under_setjmp(void (*work)(jmp_buf));
extern "C" void jump_to(jmp_buf target);

namespace shapes {

// Appends its digit to `trail` when it is destroyed.
int trail;
struct Mark {
  int digit;
  ~Mark() { trail = 10 * trail + digit; }
};

struct Left {
  virtual ~Left() = default;
  int left = 1;
};
struct Right {
  virtual ~Right() = default;
  int right = 2;
};
struct Both : Left, virtual Right {};

template <class T>
OUT_OF_LINE void raise(T value) {
  volatile char frame[300];
  frame[0] = 0;
  if (!frame[0]) throw value;
}

template <class Exception, class Work>
bool throws(Work work) {
  try {
    work();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

}  // namespace shapes

using namespace shapes;

void* volatile kept_block;

extern "C" {

int destructors_run_in_order() {
  try {
    Mark outer{2};
    []() OUT_OF_LINE {
      Mark inner{1};
      raise(5);
      trail = -1;
    }();
  } catch (int value) {
    EXPECT(value == 5 && trail == 12);
    return 0;
  }
  return __LINE__;
}

int the_first_handler_that_matches_is_taken() {
  try {
    try {
      raise(std::out_of_range("far"));
    } catch (int) {
      return __LINE__;
    } catch (const std::runtime_error&) {
      return __LINE__;
    }
  } catch (const std::logic_error& error) {
    EXPECT(error.what() == std::string("far"));
    return 0;
  } catch (const std::exception&) {
    return __LINE__;
  } catch (...) {
    return __LINE__;
  }
  return __LINE__;
}

int a_second_base_is_found_by_reference_value_and_pointer() {
  static Both both;
  int sum = 0;
  try {
    raise(both);
  } catch (const Right& base) {
    sum += base.right;
  }
  try {
    raise(both);
  } catch (Right copy) {
    sum += copy.right;
  }
  try {
    raise(&both);
  } catch (const Right* base) {
    sum += base == &both ? base->right : 0;
  }
  EXPECT(sum == 6);
  return 0;
}

int a_rethrow_keeps_the_object() {
  try {
    try {
      raise(Both());
    } catch (Left& base) {
      base.left = 8;
      EXPECT(throws<char>([] { raise('x'); }));
      throw;
    }
  } catch (const Both& both) {
    EXPECT(both.left == 8);
    return 0;
  }
  return __LINE__;
}

int exception_ptr_and_nesting_work_and_leak_nothing() {
  for (int round = 0; round < 2000; ++round) {
    std::exception_ptr kept;
    try {
      try {
        raise(std::runtime_error("inner"));
      } catch (...) {
        std::throw_with_nested(Both());
      }
    } catch (...) {
      kept = std::current_exception();
    }
    try {
      std::rethrow_exception(kept);
    } catch (const Right& outer) {
      EXPECT(outer.right == 2 && throws<std::runtime_error>([&] { std::rethrow_if_nested(outer); }));
    }
    EXPECT(throws<int>([] { std::rethrow_exception(std::make_exception_ptr(3)); }));
  }
  EXPECT(!arena_live_bytes() && !std::current_exception());
  return 0;
}

int a_destructor_may_catch_while_another_is_in_flight() {
  struct Busy {
    ~Busy() { trail = std::uncaught_exceptions() == 1 && throws<double>([] { raise(1.5); }); }
  };
  try {
    Busy busy;
    raise(7);
  } catch (int value) {
    EXPECT(value == 7 && trail == 1 && !std::uncaught_exceptions());
    return 0;
  }
  return __LINE__;
}

int the_library_throws() {
  static Left left;
  static Left* volatile base = &left;
  EXPECT(throws<std::out_of_range>([] { trail = std::vector<int>(1).at(1); }));
  EXPECT(throws<std::invalid_argument>([] { trail = std::stoi("x"); }));
  EXPECT(throws<std::bad_cast>([] { trail = dynamic_cast<Both&>(*base).right; }));
  return 0;
}

int a_full_heap_throws_bad_alloc() {
  EXPECT(throws<std::bad_alloc>([] {
    for (;;) kept_block = new char[16];
  }));
  kept_block = new (std::nothrow) char[1000];
  EXPECT(!kept_block);
  return 0;
}

OUT_OF_LINE static void jump_past_a_handler(jmp_buf target) {
  try {
    jump_to(target);
  } catch (...) {
  }
}

int exceptions_jumps_and_guards_pass_each_other() {
  int values[] = {2, 1};
  EXPECT(call_under_setjmp(jump_past_a_handler) == 2);
  EXPECT(throws<int>([] { call_under_setjmp([](jmp_buf) { raise(1); }); }));
  EXPECT(throws<int>([&] { std::qsort(values, 2, sizeof *values, [](const void*, const void*) { return raise(1), 0; }); }));
  EXPECT(throws<int>([] { wasm_guard([](void*) { wasm_guard_malloc(9), raise(1); }, nullptr); }));
  EXPECT(wasm_try([](void*) { throws<int>([] { wasm_throw(6); }); }, nullptr) == 6);
  EXPECT(!arena_live_bytes());
  return 0;
}

int a_once_that_throws_runs_again() {
  static std::once_flag flag;
  static pthread_once_t done = PTHREAD_ONCE_INIT;
  EXPECT(throws<int>([] { std::call_once(flag, [] { raise(1); }); }));
  EXPECT(throws<int>([] { pthread_once(&done, [] { raise(1); }); }));
  for (int i = 0; i < 2; ++i) std::call_once(flag, [] { Mark mark{1}; }), pthread_once(&done, [] { Mark mark{2}; });
  EXPECT(trail == 12);
  return 0;
}

void let_out(int which) {
  if (which == 0) raise(std::runtime_error("boom"));
  if (which == 1) raise(Both());
  if (which == 2) raise(3);
  if (which == 3) []() noexcept { raise(std::length_error("long")); }();
}
}
