// Each export that uses these returns 0, or the first line that does not hold.
#ifndef TEST_LIBS_SRC_EXPECT_H_
#define TEST_LIBS_SRC_EXPECT_H_

#include <errno.h>

#define EXPECT(condition) \
  if (!(condition)) return __LINE__

#define EXPECT_FAILURE(condition, error) EXPECT((errno = 0, (condition)) && errno == (error))

#endif
