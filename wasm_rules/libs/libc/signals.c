// Signals that the module raises itself. None comes from outside.

#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "wasm_rules/libs/libc/fail.h"
#include "wasm_rules/libs/libc/wait.h"

static struct sigaction actions[_NSIG];
static uint64_t blocked, pending;

static bool is_signal(int number) { return number > 0 && number < _NSIG; }

static uint64_t bit(int number) { return UINT64_C(1) << (number - 1); }

static uint64_t bits_of(const sigset_t* set) {
  uint64_t bits;
  memcpy(&bits, set, sizeof bits);
  return bits & ~(bit(SIGKILL) | bit(SIGSTOP));
}

static void store(sigset_t* set, uint64_t bits) {
  *set = (sigset_t){};
  memcpy(set, &bits, sizeof bits);
}

static bool is_ignored(int number) {
  const bool by_default = bit(number) & (bit(SIGCHLD) | bit(SIGCONT) | bit(SIGURG) | bit(SIGWINCH));
  return actions[number].sa_handler == SIG_IGN || (actions[number].sa_handler == SIG_DFL && by_default);
}

static siginfo_t take_first(uint64_t signals) {
  const int number = __builtin_ctzll(signals) + 1;
  pending &= ~bit(number);
  return (siginfo_t){.si_signo = number, .si_code = SI_USER};
}

// Returns whether a handler ran. A signal that would end or stop a process traps.
static bool deliver(void) {
  bool handled = false;
  while (pending & ~blocked) {
    siginfo_t signal = take_first(pending & ~blocked);
    const int number = signal.si_signo;
    const struct sigaction action = actions[number];
    if (is_ignored(number)) continue;
    if (action.sa_handler == SIG_DFL) __builtin_trap();
    if (action.sa_flags & SA_RESETHAND) actions[number] = (struct sigaction){};
    const uint64_t before = blocked;
    blocked |= bits_of(&action.sa_mask) | (action.sa_flags & SA_NODEFER ? 0 : bit(number));
    if (action.sa_flags & SA_SIGINFO) {
      action.sa_sigaction(number, &signal, NULL);
    } else {
      action.sa_handler(number);
    }
    blocked = before, handled = true;
  }
  return handled;
}

int __sigaction(int number, const struct sigaction* action, struct sigaction* old) {
  if (!is_signal(number) || (action && (number == SIGKILL || number == SIGSTOP))) return fail(EINVAL);
  const struct sigaction before = actions[number];
  if (action) actions[number] = *action;
  if (action && is_ignored(number)) pending &= ~bit(number);
  if (old) *old = before;
  return 0;
}
weak_alias(__sigaction, sigaction);

int raise(int number) {
  if (!number) return 0;
  if (!is_signal(number)) return fail(EINVAL);
  pending |= bit(number);
  deliver();
  return 0;
}

void __raise_sigabrt(void) {
  blocked &= ~bit(SIGABRT);
  raise(SIGABRT);
}

int pthread_kill(pthread_t thread, int number) { return thread != pthread_self() ? ESRCH : raise(number) ? errno : 0; }

int pthread_sigmask(int how, const sigset_t* set, sigset_t* old) {
  if (set && how != SIG_BLOCK && how != SIG_UNBLOCK && how != SIG_SETMASK) return EINVAL;
  const uint64_t before = blocked;
  if (set) blocked = how == SIG_BLOCK ? blocked | bits_of(set) : how == SIG_UNBLOCK ? blocked & ~bits_of(set) : bits_of(set);
  if (old) store(old, before);
  deliver();
  return 0;
}

int sigpending(sigset_t* set) {
  store(set, pending);
  return 0;
}

int sigsuspend(const sigset_t* set) {
  const uint64_t before = blocked;
  blocked = bits_of(set);
  if (!deliver()) deadlock();
  blocked = before;
  deliver();
  return fail(EINTR);
}

int sigtimedwait(const sigset_t* set, siginfo_t* result, const struct timespec* limit) {
  if (!(pending & bits_of(set))) return fail(wait_in_vain(CLOCK_MONOTONIC, 0, limit) == ETIMEDOUT ? EAGAIN : EINVAL);
  const siginfo_t signal = take_first(pending & bits_of(set));
  if (result) *result = signal;
  return signal.si_signo;
}

int pause(void) { deadlock(); }
