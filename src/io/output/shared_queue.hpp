#pragma once

#include <atomic>

#include "io/output/write_queue.hpp"
#include "ranks/communicator.hpp"

namespace myriad::io {

/// A WriteQueue on each rank, for files that all of them write into. Rank 0 must open such a file first and
/// close it last. That order is kept without waiting for the queues' threads, which never talk to other
/// ranks. The calls that are marked as collective are to be made by all ranks together.
class SharedQueue {
 public:
  using Job = std::function<void()>;
  /// Rank 0 has the files of each open, so the ranks wait when so many closings are under way.
  static constexpr std::uint64_t most_closings = 16;

  SharedQueue(ranks::Communicator communicator, std::size_t capacity_bytes)
      : communicator_(std::move(communicator)), queue_(capacity_bytes) {}

  /// See WriteQueue::push.
  void push(std::size_t bytes, Job job);
  /// Collective. Among several ranks, rank 0 does this job at once, ahead of those that are queued.
  void push_opening(Job job);
  /// Collective. Among several ranks, rank 0 does this job once keep_up() has found that the others have, and
  /// so perhaps after jobs that are pushed later. Closings keep their order.
  void push_closing(Job job);

  /// Collective, and to be called often. Throws what a job threw.
  void keep_up();
  /// Collective. Waits until this rank has done every job, and throws what one threw.
  void flush();
  /// Waits for the jobs that this rank can do by itself, and drops the others.
  void drain();

 private:
  void wait();

  ranks::Communicator communicator_;
  std::uint64_t closings_ = 0;
  std::uint64_t released_ = 0;              ///< Of those: known to be reached by every queue
  std::atomic<std::uint64_t> reached_ = 0;  ///< Of those: by this rank's
  std::deque<Job> held_back_;               ///< On rank 0
  WriteQueue queue_;                        ///< Last, so that its jobs end before what they use
};

}  // namespace myriad::io
