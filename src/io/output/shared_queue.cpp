#include "io/output/shared_queue.hpp"

#include <utility>

namespace myriad::io {

// Here and in wait(), progress() tells the other ranks that this one is slow, and not stuck.
void SharedQueue::push(std::size_t bytes, Job job) {
  queue_.push(bytes, std::move(job));
  communicator_.progress();
}

void SharedQueue::wait() {
  while (queue_.wait_for_one()) communicator_.progress();
}

void SharedQueue::push_opening(Job job) {
  const bool goes_first = communicator_.is_spread() && communicator_.is_root();
  if (goes_first) job();
  communicator_.barrier();
  if (!goes_first) push(0, std::move(job));
}

void SharedQueue::push_closing(Job job) {
  if (!communicator_.is_spread()) {
    push(0, std::move(job));
    return;
  }
  if (communicator_.is_root()) {
    held_back_.push_back(std::move(job));
  } else {
    push(0, std::move(job));
  }
  push(0, [this] { ++reached_; });
  ++closings_;
  keep_up();
  if (closings_ - released_ >= most_closings) flush();
}

void SharedQueue::keep_up() {
  queue_.check();
  if (released_ == closings_) return;
  released_ = communicator_.min(reached_.load());
  for (; held_back_.size() > closings_ - released_; held_back_.pop_front())
    push(0, std::move(held_back_.front()));
}

void SharedQueue::flush() {
  wait();
  keep_up();
  wait();
  queue_.check();
}

void SharedQueue::drain() {
  wait();
  held_back_.clear();
}

}  // namespace myriad::io
