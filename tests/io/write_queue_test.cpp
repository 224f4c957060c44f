#include "io/output/write_queue.hpp"

#include <atomic>
#include <numeric>

#include "support.hpp"

namespace myriad::test {
namespace {

TEST(WriteQueue, WorksInOrderOnAnotherThreadAndHoldsNoMoreThanItsCapacity) {
  const auto caller = std::this_thread::get_id();
  std::vector<int> order;
  std::atomic<int> done = 0;
  {
    io::WriteQueue queue(3500);
    for (int job = 0; job < 1000; ++job) {
      queue.push(1000, [&, job] {
        if (std::this_thread::get_id() != caller) order.push_back(job);
        ++done;
      });
      ASSERT_LE(job + 1 - done, 3);
    }
  }
  std::vector<int> expected(1000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(order, expected);
}

TEST(WriteQueue, PassesOnAnErrorAndDoesNothingAfterIt) {
  io::WriteQueue queue(10);
  bool ran = false;
  queue.push(1000, [] { throw OutputError("disk full"); });
  EXPECT_EQ(message_of<OutputError>([&] { queue.push(1000, [&] { ran = true; }); }), "disk full");
  while (queue.wait_for_one()) {
  }
  EXPECT_EQ(message_of<OutputError>([&] { queue.check(); }), "disk full");
  EXPECT_FALSE(ran);
}

}  // namespace
}  // namespace myriad::test
