#pragma once

#include <functional>
#include <memory>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/ranks.hpp"
#include "trace.hpp"

namespace myriad::benchmarks {

/// Ranks on one machine that can take turns. Each then has the card and the host to itself, and so works as
/// fast as it would on a machine of its own.
class TracedRanks final : public Ranks {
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
  void note_until(const gpu::Queue::Times& end, Event event);
  void note(Event::Call call, int other, std::size_t bytes);
  void wake_card();
  void take_turn();
  void end_turn(Event::Call call, int other, std::size_t bytes);

  std::shared_ptr<Ranks> ranks_;
  gpu::Queue* queue_ = nullptr;  ///< Null unless it is tracing
  base::Crew* crew_ = nullptr;
  /// The rank's own queue holds work that it has not submitted, and must keep it.
  std::unique_ptr<gpu::Queue> waking_queue_;
  gpu::Buffer waking_word_;
  int lock_ = -1;  ///< A file
  Trace trace_;
  gpu::Queue::Times noted_;
  double switch_seconds_ = 0;  ///< Of this turn
};

}  // namespace myriad::benchmarks
