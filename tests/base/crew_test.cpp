#include "base/crew.hpp"

#include <gmock/gmock.h>
#include <numeric>

namespace myriad::base {
namespace {

TEST(Crew, DoesEachPartOfEachJobOnce) {
  for (const std::size_t threads : {1, 4}) {
    Crew crew;
    crew.hire_up_to(threads);
    for (std::size_t job = 0; job < 2000; ++job) {
      std::vector<int> calls(job % 23);
      crew.for_each(calls.size(), [&](std::size_t part) { ++calls[part]; });
      ASSERT_THAT(calls, testing::Each(1));
    }
  }
}

TEST(Crew, PassesOnAFailureAndGoesOnWorking) {
  Crew crew;
  crew.hire_up_to(4);
  EXPECT_THROW(crew.for_each(100, [](std::size_t) { throw std::range_error("no"); }), std::range_error);
  std::atomic<std::size_t> sum = 0;
  crew.for_each(100, [&](std::size_t part) { sum += part; });
  EXPECT_EQ(sum, 4950);
}

TEST(Crew, CopiesAnyLengthAndNoMore) {
  Crew crew;
  crew.hire_up_to(4);
  for (const std::size_t count : {0, 1, 8191, 8192, 8193, 1'000'000}) {
    std::vector<int> from(count);
    std::iota(from.begin(), from.end(), 1);
    std::vector<int> to(count + 1);
    crew.copy(std::as_bytes(std::span(from)), std::as_writable_bytes(std::span(to)).data());
    from.push_back(0);
    EXPECT_EQ(to, from);
  }
}

}  // namespace
}  // namespace myriad::base
