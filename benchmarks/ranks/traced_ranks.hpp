#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "card_clock.hpp"
#include "myriad/ranks.hpp"
#include "trace.hpp"

namespace myriad::benchmarks {

/// Ranks on one machine that can take turns. Each then has the card and the host to itself, and so works as
/// fast as it would on a machine of its own. Its clock stops while the card does each submission.
class TracedRanks final : public Ranks, private gpu::QueueWatcher {
 public:
  explicit TracedRanks(std::shared_ptr<Ranks> ranks) : ranks_(std::move(ranks)) {}

  /// Does `work` in turns, and returns the traces of all ranks.
  std::vector<Trace> trace(gpu::Context& context, const std::function<void()>& work);

  int rank() const override { return ranks_->rank(); }
  int size() const override { return ranks_->size(); }
  std::string host() const override { return ranks_->host(); }
  void send(int to, Message message) override;
  Message receive(int from) override;
  void progress() override;
  std::vector<Message> all_gather(Message message) override;

 private:
  void submitted(std::uint64_t submission) override;
  void needs(std::uint64_t submission) override;
  void note(Event event);
  void take_turn();
  void end_turn(const Event& event);

  std::shared_ptr<Ranks> ranks_;
  CardClock* clock_ = nullptr;  ///< Null unless it is tracing
  base::Crew* crew_ = nullptr;
  int lock_ = -1;  ///< A file
  Trace trace_;
  std::vector<std::uint64_t> submissions_;  ///< The queue's numbers for those of the trace
  std::deque<double> tidying_seconds_;      ///< Of the last of those, which the host has not needed yet
  double noted_until_ = 0;
};

}  // namespace myriad::benchmarks
