#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace myriad::io {

/// Does jobs in order on a thread of its own. After a job has thrown, the rest are dropped.
class WriteQueue {
 public:
  explicit WriteQueue(std::size_t capacity_bytes);
  WriteQueue(const WriteQueue&) = delete;
  WriteQueue& operator=(const WriteQueue&) = delete;
  /// Lets the waiting jobs finish.
  ~WriteQueue();

  /// Waits until there is room for a job that holds `bytes`. Throws what an earlier job threw.
  void push(std::size_t bytes, std::function<void()> work);
  /// Waits until a job ends. Returns false if there was none.
  bool wait_for_one();
  /// Throws what a job threw.
  void check();

 private:
  struct Job {
    std::size_t bytes = 0;
    std::function<void()> work;
  };

  void serve();

  std::size_t capacity_bytes_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  std::size_t held_bytes_ = 0;  ///< Of the waiting jobs and the running one; 0 only if there is none
  std::exception_ptr error_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace myriad::io
