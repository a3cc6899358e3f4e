#include <signal.h>

int pthread_sigmask(int how, const sigset_t* set, sigset_t* old) { return how || set || old ? 0 : 78; }
