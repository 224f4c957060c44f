#pragma once

#include <gmock/gmock.h>

namespace myriad::test {

/// Matches a callable that throws `Error` with each of `parts` in its message.
template <class Error, class... Parts>
auto throws(const Parts&... parts) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(parts)...));
}

}  // namespace myriad::test
