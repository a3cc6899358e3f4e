// A jump or an exception, from where it starts to the function that takes it or to the host.
//
// The link adds no test to __unwind_land and __unwind_escape, so they go on while the flag is set.

#include "wasm_rules/libs/unwind/flight.h"

#include <stdint.h>

#include "wasm_rules/libs/unwind/flag.h"

typedef struct {
  flight_kind kind;
  void* subject;
  int value;
} flight;

static flight current;

// The last flight that has reached the host, which an import may pass on.
static flight parked;

// Lowered code reads these after each call that it watches: 1 and 0 for an exception, or the arguments of longjmp.
_Thread_local uintptr_t __THREW__;
_Thread_local int __threwValue;

// Lowered code passes a second result this way.
static int second_result;
void setTempRet0(int value) { second_result = value; }
int getTempRet0(void) { return second_result; }

__attribute__((noinline)) void __unwind_raise(int code) { SET(__wasm_thrown, code); }

void __unwind_begin(flight_kind kind, void* subject, int value) {
  current = (flight){kind, subject, value};
  __unwind_raise(1);
}

void* __unwind_landed(void) { return current.subject; }

static int is_passed_on(int code) { return !current.kind && parked.kind && code == __unwind_report_code(); }

// Overrides the empty one of libs:guard.
void wasm_guard_pass_on(int code) {
  if (current.kind || is_passed_on(code)) __unwind_raise(code);
}

// Returns the kind that is in flight, which is none for a wasm_throw.
__attribute__((always_inline)) static inline flight_kind identify(void) {
  int code;
  GET(__wasm_thrown, code);
  if (!is_passed_on(code)) return current.kind;
  const flight resumed = current = parked;
  parked.kind = kNoFlight;
  if (resumed.kind == kException) {
    SET(__wasm_thrown, 0);
    __unwind_rethrow(resumed.subject);
    SET(__wasm_thrown, 0);
    __unwind_release(resumed.subject);
    SET(__wasm_thrown, 1);
  }
  return resumed.kind;
}

// Ends the flight if the caller takes its kind. Returns whether the caller must unwind.
FOR_THE_LINK int __unwind_land(int kinds) {
  const flight_kind kind = identify();
  if (!(kind & kinds)) return 1;
  SET(__wasm_thrown, 0);
  __THREW__ = kind == kJump ? (uintptr_t)current.subject : 1;
  __threwValue = current.value;
  current.kind = kNoFlight;
  return 0;
}

// Runs when an export is left with the flag set. It traps, so that no host can take the export's result for a true one.
FOR_THE_LINK void __unwind_escape(void) {
  if (!identify()) return;
  SET(__wasm_thrown, 0);
  const flight dropped = parked;
  flight escaping = current;
  current.kind = parked.kind = kNoFlight;
  if (dropped.kind == kException) __unwind_release(dropped.subject);

  __unwind_begin_report();
  __unwind_report_text(escaping.kind == kJump ? "longjmp out of the call" : "uncaught ");
  if (escaping.kind == kException) escaping.subject = __unwind_park(escaping.subject);
  parked = escaping;
  __unwind_send_report(0);
}
