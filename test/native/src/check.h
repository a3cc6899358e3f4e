#ifndef TEST_NATIVE_SRC_CHECK_H_
#define TEST_NATIVE_SRC_CHECK_H_

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition), exit(1)))

#endif
