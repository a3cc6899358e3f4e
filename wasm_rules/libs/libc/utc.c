// A module has no time zone database, so local time is UTC.

#include "time_impl.h"

const char __utc[] = "UTC";

char* tzname[2] = {"UTC", "UTC"};
long timezone;
int daylight;

void tzset(void) {}

void __secs_to_zone(long long seconds, int local, int* is_dst, long* offset, long* other_offset, const char** name) {
  (void)seconds, (void)local;
  *is_dst = 0, *offset = 0, *name = __utc;
  if (other_offset) *other_offset = 0;
}

const char* __tm_to_tzname(const struct tm* time) {
  (void)time;
  return __utc;
}
