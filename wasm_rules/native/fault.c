// Turns a module's SIGSEGV into a trap, and passes every other to the handler that was there before.

#define _GNU_SOURCE
#include "wasm_rules/native/fault.h"

#include <pthread.h>
#include <signal.h>
#include <ucontext.h>

#include "wasm_rules/native/call.h"

static struct sigaction previous;

// kill and raise give a code of 0 or less, and no address.
static bool is_fault(const siginfo_t* info) { return info->si_code > 0; }

bool wasm_native_handle_fault(const void* signal_info, void* context) {
  const siginfo_t* const info = signal_info;
  const wasm_native_instance* const instance = wasm_native_running();
  if (!instance || info->si_signo != SIGSEGV || !is_fault(info)) return false;
  const uintptr_t address = (uintptr_t)info->si_addr;
  if (address < (uintptr_t)instance->memory || address >= (uintptr_t)instance->end) return false;

  // The thread resumes as if it had called wasm_native_trap. Returning, unlike a jump, restores its signal mask.
  greg_t* const registers = ((ucontext_t*)context)->uc_mcontext.gregs;
  registers[REG_RSP] = (registers[REG_RSP] & -16) - 8;
  registers[REG_RDI] = WASM_NATIVE_TRAP_OUT_OF_BOUNDS;
  registers[REG_RIP] = (greg_t)wasm_native_trap;
  return true;
}

static void on_signal(int number, siginfo_t* info, void* context) {
  if (wasm_native_handle_fault(info, context)) return;
  if (previous.sa_handler == SIG_IGN && !is_fault(info)) return;
  const bool handled = previous.sa_handler != SIG_DFL && previous.sa_handler != SIG_IGN;
  if (!handled || previous.sa_flags & SA_RESETHAND) sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  if (handled) {
    previous.sa_flags & SA_SIGINFO ? previous.sa_sigaction(number, info, context) : previous.sa_handler(number);
  } else if (!is_fault(info)) {
    raise(number);  // A fault comes again by itself.
  }
}

static void install(void) {
  sigaction(SIGSEGV, NULL, &previous);
  const int flags = SA_SIGINFO | SA_ONSTACK | (previous.sa_flags & (SA_NODEFER | SA_RESTART));
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_signal, .sa_mask = previous.sa_mask, .sa_flags = flags}, NULL);
}

void wasm_native_catch_faults(void) {
  static pthread_once_t installed = PTHREAD_ONCE_INIT;
  static _Thread_local bool ready __attribute__((tls_model("initial-exec")));
  if (ready) return;
  pthread_once(&installed, install);

  // Worker threads often block every signal, and a fault that is blocked kills the process.
  sigset_t faults;
  sigemptyset(&faults);
  sigaddset(&faults, SIGSEGV);
  pthread_sigmask(SIG_UNBLOCK, &faults, NULL);
  ready = true;
}
