#include "mpi/liveness.hpp"

#include <gmock/gmock.h>

#include <array>
#include <set>

namespace myriad::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::Optional;
using State = mpi::Heartbeat::State;

/// What rank 0 hears of four, under the default timeouts.
class Heartbeats : public testing::Test {
 protected:
  /// Returns the first fault.
  std::optional<std::string> live(double seconds) {
    for (int second = 0; second < seconds; ++second) {
      for (int rank = 0; rank < 4; ++rank) {
        if (advancing.contains(rank)) ++beats.at(rank).advances;
        if (!silent.contains(rank)) liveness.hear(rank, beats.at(rank));
      }
      liveness.pass(1);
      if (auto fault = liveness.fault(timeouts)) return fault;
    }
    return std::nullopt;
  }

  void wait_for(int rank) {
    for (mpi::Heartbeat& beat : beats) beat.state = State::waiting;
    beats.at(rank).state = State::working;
  }

  mpi::Timeouts timeouts;
  mpi::Liveness liveness{0, {"a", "a", "b", "b"}};
  std::array<mpi::Heartbeat, 4> beats{};
  std::set<int> silent;
  std::set<int> advancing;
};

TEST_F(Heartbeats, ThatStopNameTheirRanksAfterTheTimeout) {
  silent = {2, 3};
  EXPECT_EQ(live(timeouts.silence - 1), std::nullopt);
  EXPECT_THAT(live(1), Optional(HasSubstr("no answer from rank 2 on b, rank 3 on b for 60 s")));
}

TEST_F(Heartbeats, OfAllOthersThatStopPutTheBlameOnTheListener) {
  silent = {1, 2, 3};
  EXPECT_THAT(live(timeouts.silence), Optional(HasSubstr("rank 0 on a is cut off")));
}

TEST_F(Heartbeats, OfASlowRankAreNoFault) {
  wait_for(1);
  for (int turn = 0; turn < 5; ++turn) {
    EXPECT_EQ(live(timeouts.stall - 1), std::nullopt);
    EXPECT_EQ(liveness.laggards(100), "rank 1 on a");
    ++beats[1].advances;
  }
  advancing = {1};
  EXPECT_EQ(live(3 * timeouts.stall), std::nullopt);
}

TEST_F(Heartbeats, OfRanksThatAreAllSlowAreNoFaultEvenWhenTheFirstIsDone) {
  EXPECT_EQ(live(3 * timeouts.stall), std::nullopt);
  beats[0].state = State::waiting;
  EXPECT_EQ(live(timeouts.stall - 1), std::nullopt);
}

TEST_F(Heartbeats, OfAStuckRankNameItAndNotThoseThatWaitForIt) {
  wait_for(3);
  EXPECT_THAT(live(timeouts.stall),
              Optional(AllOf(HasSubstr("no progress on rank 3 on b for 1800 s"), Not(HasSubstr("rank 1")))));
}

TEST_F(Heartbeats, OfRanksThatAllWaitEndTheRun) {
  for (mpi::Heartbeat& beat : beats) beat.state = State::waiting;
  EXPECT_THAT(live(timeouts.stall), Optional(HasSubstr("waited for one another")));
}

TEST_F(Heartbeats, MayStopOnceARankHasFinished) {
  beats[1].state = State::finished;
  live(1);
  silent = {1};
  EXPECT_EQ(live(2 * timeouts.silence), std::nullopt);
  EXPECT_FALSE(liveness.have_all_finished());
}

}  // namespace
}  // namespace myriad::test
