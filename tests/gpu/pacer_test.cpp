#include "gpu/pacer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace myriad::gpu {
namespace {

/// A queue on a GPU that exists only as arithmetic.
struct Pacing : testing::Test {
  struct Work {
    double seconds_per_item;
    std::shared_ptr<KernelCost> cost = std::make_shared<KernelCost>();
  };

  void run(const Work& work, std::uint64_t items) {
    pacer.add(work.cost, items);
    recorded += work.seconds_per_item * static_cast<double>(items);
    host += 1e-5;
    if (pacer.is_full()) submit();
  }

  void submit() {
    longest = std::max(longest, recorded);
    ends.push_back(std::max(ends.back(), host) + std::exchange(recorded, 0));
    pacer.submitted(ends.size() - 1, host);
    if (ends.size() > 9) wait_for(ends.size() - 9);
  }

  void wait_for(std::size_t submission) {
    const double from = std::exchange(host, std::max(host, ends[submission]));
    pacer.waited(submission, from, host);
  }

  Pacer pacer;
  std::vector<double> ends{0};
  double host = 0;
  double recorded = 0;
  double longest = 0;
};

TEST_F(Pacing, KeepsSubmissionsShortWhenASlowKernelFollowsQuickOnes) {
  const Work quick{1e-11};
  const Work slow{1e-7};
  for (int frame = 0; frame < 100; ++frame) {
    for (int count = 0; count < 50; ++count) run(quick, 1'000'000);
    submit();
  }
  for (int count = 0; count < 300; ++count) {
    run(slow, 1'000'000);
    run(quick, 1'000'000);
  }
  submit();
  EXPECT_LT(longest, 2 * Pacer::max_seconds);
}

TEST_F(Pacing, LeavesQuickWorkInOneSubmissionAlthoughTheHostPauses) {
  std::vector<Work> step;
  step.reserve(60);
  while (step.size() < 60) step.push_back({1e-10});
  std::size_t before = 0;
  for (int frame = 0; frame < 20; ++frame) {
    before = ends.size();
    for (const Work& work : step) run(work, 1'000'000);
    submit();
    host += frame % 2 == 0 ? 5 : 0;
    wait_for(ends.size() - 1);
  }
  EXPECT_EQ(ends.size(), before + 1);
}

}  // namespace
}  // namespace myriad::gpu
