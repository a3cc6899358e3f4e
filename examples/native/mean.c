#include <stdint.h>

int32_t samples[100];

int32_t mean(int32_t count) {
  int32_t sum = 0;
  for (int32_t i = 0; i < count; ++i) sum += samples[i];
  return sum / count;
}
