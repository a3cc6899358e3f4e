// Leaves out the logarithms and their tables. Only the curves of tags that few_tags.c does not read need them.

#include <math.h>

#define log(x) 0
#define log10(x) 0
#define exp(x) 0
#include "cmsgamma.c"
