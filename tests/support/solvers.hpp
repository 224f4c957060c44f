#pragma once
// A test's water is simulated with FLIP if the name of its suite contains "Flip", and otherwise with the SPH.

#include <gtest/gtest.h>

#include <string_view>

#include "myriad/scene.hpp"

namespace myriad::test {

inline bool tests_flip() {
  return std::string_view(testing::UnitTest::GetInstance()->current_test_info()->test_suite_name())
             .find("Flip") != std::string_view::npos;
}

inline FluidSolver solver_under_test() {
  return tests_flip() ? FluidSolver::flip : FluidSolver::sph;
}

}  // namespace myriad::test

/// In place of TEST. It makes the suites SUITE and SUITEFlip.
#define MYRIAD_TEST_EACH_SOLVER(suite, name) \
  void suite##name();                        \
  TEST(suite, name) {                        \
    suite##name();                           \
  }                                          \
  TEST(suite##Flip, name) {                  \
    suite##name();                           \
  }                                          \
  void suite##name()
