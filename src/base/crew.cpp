#include "base/crew.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/wall_clock.hpp"

namespace myriad::base {

void Crew::hire_up_to(std::size_t threads) {
  while (helpers_.size() + 1 < threads) helpers_.emplace_back([this] { serve(); });
}

Crew::~Crew() {
  unclaimed_ = -1;
  unclaimed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

// A claim keeps `work_` alive, since for_each waits for it.
bool Crew::work_on_one() {
  int left = unclaimed_;
  while (left > 0 && !unclaimed_.compare_exchange_weak(left, left - 1)) {
  }
  if (left <= 0) return false;
  try {
    (*work_)(left - 1);
  } catch (...) {
    if (!has_failed_.test_and_set()) failure_ = std::current_exception();
  }
  --unfinished_;
  return true;
}

// Jobs come in bursts, and waking a thread takes about as long as one of them.
void Crew::serve() {
  constexpr double seconds_awake = 1e-3;
  for (double idle_since = 0; unclaimed_ >= 0;) {
    if (work_on_one()) {
      idle_since = seconds_now();
    } else if (seconds_now() < idle_since + seconds_awake) {
      std::this_thread::yield();
    } else {
      unclaimed_.wait(0);
      idle_since = seconds_now();
    }
  }
}

void Crew::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  work_ = &work;
  unfinished_ = static_cast<int>(count);
  unclaimed_ = static_cast<int>(count);
  if (count > 1) unclaimed_.notify_all();
  while (unfinished_ > 0)
    if (!work_on_one()) std::this_thread::yield();
  has_failed_.clear();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::copy(std::span<const std::byte> from, std::byte* to) {
  const std::size_t piece = helpers_.empty() ? from.size() + 1 : std::size_t{32} << 10U;
  for_each((from.size() + piece - 1) / piece, [&](std::size_t number) {
    const std::size_t first = number * piece;
    std::memcpy(to + first, &from[first], std::min(piece, from.size() - first));
  });
}

}  // namespace myriad::base
