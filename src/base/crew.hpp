#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <span>
#include <thread>
#include <vector>

namespace myriad::base {

/// Threads that stay ready, for jobs so short that starting a thread would take as long. One thread at a time
/// may give it work, and joins in.
class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// So many, with the caller's.
  void hire_up_to(std::size_t threads);
  /// Calls `work` with each number below `count`. If some calls throw, it throws what one of them did.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);
  /// One core has only a small part of the memory's bandwidth.
  void copy(std::span<const std::byte> from, std::byte* to);

 private:
  bool work_on_one();
  void serve();

  const std::function<void(std::size_t)>* work_ = nullptr;
  std::atomic<int> unclaimed_ = 0;  ///< Negative once the helpers are to leave
  std::atomic<int> unfinished_ = 0;
  std::atomic_flag has_failed_;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace myriad::base
