#include "gpu/fault_log.hpp"

#include <algorithm>

#include "myriad/error.hpp"

namespace myriad::gpu {

std::uint32_t FaultLog::number_of(const std::string& before, const std::string& after) {
  const std::pair message(before, after);
  const auto index = std::ranges::find(messages_, message) - messages_.begin();
  if (index == std::ssize(messages_)) messages_.push_back(message);
  return static_cast<std::uint32_t>(index + 1);
}

const Table& FaultLog::table() {
  if (table_.size() == 0) table_ = Table(*context_, "faults", 1);
  ++runs_;
  return table_;
}

std::function<void()> FaultLog::check_later(const std::shared_ptr<Context>& context) {
  if (sound_runs_ == runs_) return {};
  return [this, runs = runs_, rows = table_.read_later(context, 1)] {
    const Row fault = rows.get().front();
    if (fault.x == 0) {
      sound_runs_ = std::max(sound_runs_, runs);
      return;
    }
    table_.write(std::array{Row(0)});
    const auto& [before, after] = messages_.at(fault.x - 1);
    throw InputError(before + std::to_string(fault.y) + after);
  };
}

}  // namespace myriad::gpu
