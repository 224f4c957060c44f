#include "base/assert.hpp"

#include <gtest/gtest.h>

namespace {

bool count_and_return(int& calls, bool result) {
  ++calls;
  return result;
}

#ifdef MYRIAD_ASSERTIONS

TEST(Assertion, EvaluatesATrueConditionOnce) {
  int calls = 0;
  MYRIAD_ASSERT(count_and_return(calls, true));
  EXPECT_EQ(calls, 1);
}

TEST(AssertionDeathTest, AbortsWithThePlaceAndTextOfAFalseCondition) {
  int calls = 0;
  EXPECT_DEATH(MYRIAD_ASSERT(count_and_return(calls, false)),
               R"(assert_test\.cpp:[0-9]+: assertion failed: count_and_return\(calls, false\))");
}

#else

TEST(Assertion, EvaluatesNothingWhenAssertionsAreOff) {
  int calls = 0;
  MYRIAD_ASSERT(count_and_return(calls, false));
  EXPECT_EQ(calls, 0);
}

#endif

}  // namespace
