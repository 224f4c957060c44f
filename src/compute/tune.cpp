#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <deque>
#include <fstream>

#include "base/wall_clock.hpp"
#include "compute/kernel_state.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {
namespace {

constexpr std::uint32_t smallest_size = 32;
constexpr int trials = 3;
// A trial repeats a short kernel for this long, so that waiting for the GPU is a small part of it.
constexpr double least_trial_seconds = 0.003;
constexpr double max_runs_per_trial = 64;

/// The arguments, with a copy in place of whatever the kernel may change.
class Stage {
 public:
  explicit Stage(std::vector<Parameter> originals) : parameters(std::move(originals)) {
    for (Parameter& parameter : parameters) {
      if (parameter.items != nullptr && parameter.argument->access != Access::read) replace(parameter.items);
      if (parameter.list_state != nullptr) replace(parameter.list_state);
    }
  }

  void restore() const {
    for (const auto& [original, copy] : copies_) copy.copy_from(*original, copy.size());
  }

  std::vector<Parameter> parameters;

 private:
  void replace(const Chunks*& array) {
    copies_.emplace_back(array, Chunks(array->context(), array->type(), array->size()));
    array = &copies_.back().second;
  }

  std::deque<std::pair<const Chunks*, Chunks>> copies_;
};

double time_runs(Kernel::State& kernel, const Extent& extent, const Stage& stage, int runs) {
  stage.restore();
  kernel.device.finish();
  const double start = base::seconds_now();
  for (int run = 0; run < runs; ++run) kernel.run(extent, stage.parameters);
  kernel.device.finish();
  return (base::seconds_now() - start) / runs;
}

WorkgroupTime time_size(Kernel::State& kernel, const Extent& extent, const Stage& stage) {
  time_runs(kernel, extent, stage, 1);  // Compiles it
  WorkgroupTime time{kernel.options.workgroup_size, time_runs(kernel, extent, stage, 1)};
  const auto runs = static_cast<int>(std::clamp(least_trial_seconds / time.seconds, 1.0, max_runs_per_trial));
  for (int trial = 0; trial < trials; ++trial)
    time.seconds = std::min(time.seconds, time_runs(kernel, extent, stage, runs));
  return time;
}

std::string cache_name(const Kernel::State& kernel, std::span<const Parameter> parameters,
                       const Extent& extent) {
  const AdapterInfo& adapter = kernel.device.info();
  const std::string key =
      fmt::format("{}\n{}\n{} {}\n{}{}", adapter.name, adapter.driver, extent.dimensions,
                  kernel.options.whole_workgroups, declare_interface(parameters, false), kernel.source.text);
  return fmt::format("{:016x}.workgroup", std::hash<std::string>{}(key));
}

}  // namespace

std::vector<WorkgroupTime> Kernel::tune(const Extent& extent, const Arguments& arguments,
                                        const std::filesystem::path& cache) {
  const std::vector<Parameter> parameters = check_arguments(state_->context(), arguments);
  const std::uint64_t largest_size = std::min<std::uint64_t>(
      state_->device.info().limits.workgroup_invocations, State::window_size(parameters));
  const std::filesystem::path file = cache / cache_name(*state_, parameters, extent);
  if (std::uint32_t size = 0; !cache.empty() && std::ifstream(file) >> size && std::has_single_bit(size) &&
                              size >= smallest_size && size <= largest_size) {
    state_->options.workgroup_size = size;
    return {};
  }

  const Stage stage(parameters);
  State trial{state_->device, state_->source, state_->options};
  std::vector<WorkgroupTime> times;
  for (std::uint32_t size = smallest_size; size <= largest_size; size *= 2) {
    trial.options.workgroup_size = size;
    times.push_back(time_size(trial, extent, stage));
  }
  state_->options.workgroup_size = std::ranges::min(times, {}, &WorkgroupTime::seconds).workgroup_size;
  if (cache.empty()) return times;
  std::error_code seen_on_writing;
  std::filesystem::create_directories(cache, seen_on_writing);
  if (!(std::ofstream(file) << workgroup_size() << '\n' << std::flush))
    throw OutputError(
        fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(errno)));
  return times;
}

}  // namespace myriad::compute
