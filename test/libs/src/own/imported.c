// The host has functions with the names of the library's.

#include <math.h>
#include <time.h>

void pause(int, int);  // With another type than the library's.
__attribute__((import_name("log"))) void write_to_log(int);

int call_the_host(double number) {
  pause(1, 2);
  write_to_log((int)log(number));
  return (int)time(NULL) + 10 * (int)clock();
}
