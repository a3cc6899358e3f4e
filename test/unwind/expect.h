// Each check is an export that returns 0, or the line of its first wrong answer.
#ifndef TEST_UNWIND_EXPECT_H_
#define TEST_UNWIND_EXPECT_H_

#define EXPECT(condition) \
  if (!(condition)) return __LINE__

#define OUT_OF_LINE __attribute__((noinline))

#endif
