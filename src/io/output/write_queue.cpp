#include "io/output/write_queue.hpp"

namespace myriad::io {

WriteQueue::WriteQueue(std::size_t capacity_bytes)
    : capacity_bytes_(capacity_bytes), thread_(&WriteQueue::serve, this) {}

WriteQueue::~WriteQueue() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void WriteQueue::push(std::size_t bytes, std::function<void()> work) {
  bytes += sizeof(Job);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return held_bytes_ == 0 || held_bytes_ + bytes <= capacity_bytes_; });
  if (error_) std::rethrow_exception(error_);
  jobs_.push_back({bytes, std::move(work)});
  held_bytes_ += bytes;
  changed_.notify_all();
}

bool WriteQueue::wait_for_one() {
  std::unique_lock lock(mutex_);
  const std::size_t before = held_bytes_;
  if (before == 0) return false;
  changed_.wait(lock, [&] { return held_bytes_ != before; });
  return true;
}

void WriteQueue::check() {
  const std::scoped_lock lock(mutex_);
  if (error_) std::rethrow_exception(error_);
}

void WriteQueue::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    try {
      job.work();
      lock.lock();
      held_bytes_ -= job.bytes;
    } catch (...) {
      lock.lock();
      error_ = std::current_exception();
      jobs_.clear();
      held_bytes_ = 0;
    }
    changed_.notify_all();
  }
}

}  // namespace myriad::io
