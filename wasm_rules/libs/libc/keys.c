// Thread keys. With one thread, each has one value.

#include <errno.h>
#include <limits.h>
#include <pthread.h>

static struct {
  bool used;
  void* value;
  void (*destroy)(void*);
} keys[PTHREAD_KEYS_MAX];

static bool is_key(pthread_key_t key) { return key < PTHREAD_KEYS_MAX && keys[key].used; }

int pthread_key_create(pthread_key_t* result, void (*destroy)(void*)) {
  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; ++key) {
    if (keys[key].used) continue;
    keys[key].used = true, keys[key].destroy = destroy;
    *result = key;
    return 0;
  }
  return EAGAIN;
}

int pthread_key_delete(pthread_key_t key) {
  if (!is_key(key)) return EINVAL;
  keys[key].used = false, keys[key].value = NULL;
  return 0;
}

void* pthread_getspecific(pthread_key_t key) { return is_key(key) ? keys[key].value : NULL; }

int pthread_setspecific(pthread_key_t key, const void* value) {
  if (!is_key(key)) return EINVAL;
  keys[key].value = (void*)value;
  return 0;
}

// For pthread_exit. A destructor may set a value again.
void __pthread_tsd_run_dtors(void) {
  for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; ++round) {
    for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; ++key) {
      void* const value = keys[key].value;
      keys[key].value = NULL;
      if (value && keys[key].destroy) keys[key].destroy(value);
    }
  }
}
