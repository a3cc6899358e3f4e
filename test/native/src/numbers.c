// Results that a compiler would change with -ffast-math or with fused multiply-add.

#include <stdint.h>

double half(double a) { return a / 2; }
double add_and_take(double a, double b) { return a + b - b; }
double multiply_add(double a, double b, double c) { return a * b + c; }
float tenth(float a) { return a / 10; }
uint32_t is_nan(double a) { return a != a; }
int64_t divide(int64_t a, int64_t b) { return a / b; }
__attribute__((export_name("100%s \"odd\""))) uint32_t odd(uint32_t a) { return a; }
