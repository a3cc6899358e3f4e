// The C library's remque writes to these through a type of its own.

#include <search.h>

typedef struct item {
  struct item *next, *previous;
  int value;
} item;

static item items[] = {{&items[1], 0, 1}, {&items[2], &items[0], 2}, {0, &items[1], 3}};
static item* volatile tail = &items[2];

int after_remque(void) {
  item* const last = tail;
  remque(last->previous);
  return last->previous->value;
}
