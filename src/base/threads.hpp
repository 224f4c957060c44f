#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace myriad::base {

/// For std::async. With one thread, as in a browser, the work is done when its result is asked for.
inline std::launch launch_policy() {
  return std::thread::hardware_concurrency() > 1 ? std::launch::async : std::launch::deferred;
}

/// Calls `work` with each number below `count`, on up to so many threads, of which this is one. Twelve fill
/// the memory's bandwidth.
template <class Work>
void for_each_in_parallel(std::size_t count, std::size_t most_threads, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  const auto threads = std::min<std::size_t>({most_threads, std::thread::hardware_concurrency(), 12});
  std::vector<std::future<void>> helpers;
  for (std::size_t thread = 1; thread < threads; ++thread)
    helpers.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace myriad::base
