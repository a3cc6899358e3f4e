// C++ exceptions, as clang lowers them. libc++abi owns the exceptions; this takes the place of its unwinder and personality.

#include <string.h>

#include "abort_message.h"
#include "cxa_exception.h"
#include "private_typeinfo.h"
#include "wasm_rules/libs/unwind/flight.h"

namespace {

using namespace __cxxabiv1;

__cxa_exception* header_of(void* exception) { return reinterpret_cast<__cxa_exception*>(static_cast<_Unwind_Exception*>(exception) + 1) - 1; }

// Returns whether a handler takes it, and then the address that the handler gets.
bool matches(const std::type_info* handler, __cxa_exception* header, void** address) {
  const bool is_dependent = __getExceptionClass(&header->unwindHeader) == kOurDependentExceptionClass;
  void* object = is_dependent ? reinterpret_cast<__cxa_dependent_exception*>(header)->primaryException : header + 1;
  const auto shim = [](const std::type_info* type) { return static_cast<const __shim_type_info*>(type); };
  if (handler && !shim(handler)->can_catch(shim(header->exceptionType), object)) return false;
  *address = object;
  return true;
}

void report(__cxa_exception* header) {
  __unwind_report_type(header->exceptionType->name());
  void* object;
  if (!matches(&typeid(std::exception), header, &object)) return;
  __unwind_report_text(": ");
  __unwind_report_text(static_cast<std::exception*>(object)->what());
}

const std::type_info* chosen_handler;

}  // namespace

extern "C" {

_Unwind_Reason_Code _Unwind_RaiseException(_Unwind_Exception* exception) {
  __unwind_begin(kException, exception, 0);
  return _URC_NO_REASON;
}

void __resumeException(_Unwind_Exception* exception) { _Unwind_RaiseException(exception); }

// Only for another language's exceptions, of which there are none.
void _Unwind_DeleteException(_Unwind_Exception*) {}

// Stands for the one argument of the same place in a call of __cxa_find_matching_catch_N. The last comes first, so the first that matches wins.
FOR_THE_LINK void __unwind_offer(const std::type_info* handler) {
  __cxa_exception* const header = header_of(__unwind_landed());
  if (matches(handler, header, &header->adjustedPtr)) chosen_handler = handler;
}

// Ends that call. Lowered code compares its second result with what llvm_eh_typeid_for gives for each handler.
FOR_THE_LINK void* __unwind_choose() {
  setTempRet0(reinterpret_cast<int>(chosen_handler));
  chosen_handler = nullptr;
  return __unwind_landed();
}

const std::type_info* llvm_eh_typeid_for(const std::type_info* handler) { return handler; }

// Clang's lowering ignores the lists of `throw(...)`, so nothing reaches this.
void __cxa_call_unexpected(void* exception) {
  __cxa_begin_catch(exception);
  std::terminate();
}

void* __unwind_park(void* exception) {
  __cxa_begin_catch(exception);
  report(header_of(exception));
  void* const object = __cxa_current_primary_exception();
  __cxa_end_catch();
  return object;
}

void __unwind_rethrow(void* parked) { __cxa_rethrow_primary_exception(parked); }

void __unwind_release(void* parked) { __cxa_decrement_exception_refcount(parked); }

// libc++abi's way to end the program.
void abort_message(const char* format, ...) {
  __cxa_exception* const caught = __cxa_get_globals()->caughtExceptions;
  const bool terminates = !strncmp(format, "terminating", 11);
  __unwind_begin_report();
  __unwind_report_text(!terminates ? format : caught ? "std::terminate on " : "std::terminate");
  if (terminates && caught) report(caught);
  __unwind_send_report(true);
}
}
