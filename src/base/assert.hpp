#pragma once

#include <cstdio>
#include <cstdlib>

namespace myriad::base {

/// Aborts rather than throws, so that no handler can pass a broken invariant off as an error in the input.
[[noreturn]] inline void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace myriad::base

/// States an invariant of the engine's own code. Whatever a user or a file can get wrong must throw an Error
/// instead, because the condition is evaluated only under the CMake option MYRIAD_ASSERTIONS. Without that
/// option it is still compiled, so that it cannot go stale.
#ifdef MYRIAD_ASSERTIONS
#define MYRIAD_ASSERT(condition) \
  ((condition) ? void() : ::myriad::base::fail_assertion(#condition, __FILE__, __LINE__))
#else
#define MYRIAD_ASSERT(condition) static_cast<void>(sizeof(static_cast<bool>(condition)))
#endif
