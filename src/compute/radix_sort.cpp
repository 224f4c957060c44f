// Least significant digit first. A pass counts digits by tile, scans the counts and scatters. An array of
// several windows has each ordered by itself and then gathered, so the work stays in proportion to the array.

#include <fmt/format.h>
#include <optional>

#include "compute/scan.hpp"
#include "compute/sort_keys.hpp"
#include "myriad/compute/primitives.hpp"

namespace myriad::compute {
namespace {

using gpu::divide_rounding_up;

constexpr std::uint32_t digit_bits = 8;
constexpr std::uint32_t digits = 1U << digit_bits;
constexpr std::uint32_t teams = 8;
static_assert(digits == lanes);

constexpr std::uint32_t max_keys_per_lane = 24;  // In registers

// Workgroup memory holds a tile. One larger still leaves too few workgroups in flight.
std::uint32_t largest_tile(const gpu::Context& context) {
  return context.info().limits.workgroup_memory_bytes >= 32768 ? 4608 : 3072;
}

struct RadixJob {
  std::uint32_t first = 0;  ///< Of the window
  std::uint32_t count = 0;
  std::uint32_t tiles = 0;
  std::uint32_t shift = 0;
  std::uint32_t mask = 0;

  void describe(RecordLayout& record) const {
    record.named("RadixJob").field("first", first).field("count", count).field("tiles", tiles);
    record.field("shift", shift).field("mask", mask);
  }
};

/// The keys of one window that have one digit.
struct Run {
  std::uint32_t start = 0;
  std::uint32_t count = 0;
  std::uint32_t earlier = 0;  ///< Keys with this digit in earlier windows

  void describe(RecordLayout& record) const {
    record.named("Run").field("start", start).field("count", count).field("earlier", earlier);
  }
};

struct Pairs {
  const Chunks* keys;
  const Chunks* values;

  gpu::Bindings bindings(const Window& window, const std::string& prefix) const {
    gpu::Bindings bindings{
        {prefix + "keys", Window{0, 0, keys->binding(window.first, window.count)}.quads()}};
    if (values != nullptr) bindings.emplace(prefix + "values", values->binding(window.first, window.count));
    return bindings;
  }
};

class Passes {
 public:
  explicit Passes(const Pairs& pairs)
      : plan(pairs.keys->context()),
        windows_(pairs.keys->windows()),
        scatter_lanes_(teams * scan_team_size(plan.context())),
        keys_per_lane_(std::min(largest_tile(plan.context()) / scatter_lanes_, max_keys_per_lane)),
        declarations_(declare_sorted(*pairs.keys, pairs.values) + gpu::declare_records<RadixJob, Run>() +
                      gpu::declare_constant("TILE_KEYS", tile_keys())) {}

  std::uint64_t table_size() const { return windows_.empty() ? 0 : digits * tiles(windows_.front()); }

  /// Returns whether the result is in `spare`.
  bool add(const Pairs& pairs, const Pairs& spare, const Chunks& table, std::uint32_t shift,
           std::uint32_t bits) {
    std::vector<gpu::Binding> jobs;
    std::vector<gpu::Binding> runs;
    const Windows digit_counts =
        windows_.size() > 1 ? plan.scratch(type_of<std::uint32_t>(), digits).windows() : Windows{};
    for (const Window& window : windows_) {
      jobs.push_back(plan.constants(
          RadixJob{static_cast<std::uint32_t>(window.first), static_cast<std::uint32_t>(window.count),
                   static_cast<std::uint32_t>(tiles(window)), shift, (1U << bits) - 1}));
      const Windows counts = table.cut(0, digits * tiles(window), table.window_size());
      gpu::Bindings bindings = pairs.bindings(window, "") + spare.bindings(window, "sorted_") +
                               gpu::Bindings{{"job", jobs.back()}, {"table", counts.at(0).binding}};
      plan.add(count_shader(), tiles(window), bindings);
      plan_scan(plan, counts, counts);
      plan.add(scatter_shader(), tiles(window), bindings);
      if (digit_counts.empty()) return true;
      runs.push_back(plan.scratch(type_of<Run>(), digits).binding(0, digits));
      bindings.insert({{"runs", runs.back()}, {"digit_counts", digit_counts[0].binding}});
      plan.add({"compute/radix_runs.wgsl", declarations_, lanes}, 1, bindings);
    }
    plan_scan(plan, digit_counts, digit_counts);
    for (std::size_t from = 0; from < windows_.size(); ++from) {
      for (std::size_t to = 0; to < windows_.size(); ++to) {
        plan.add({"compute/radix_gather.wgsl", declarations_, lanes}, gather_workgroups(),
                 spare.bindings(windows_[from], "") + pairs.bindings(windows_[to], "sorted_") +
                     gpu::Bindings{
                         {"job", jobs[to]}, {"runs", runs[from]}, {"digit_starts", digit_counts[0].binding}});
      }
    }
    return false;
  }

  Plan plan;

 private:
  std::uint32_t tile_keys() const { return scatter_lanes_ * keys_per_lane_; }
  std::uint64_t tiles(const Window& window) const { return divide_rounding_up(window.count, tile_keys()); }
  std::uint64_t gather_workgroups() const {
    return striding_workgroups(windows_.front().count / windows_.size());
  }

  gpu::Shader count_shader() const {
    const auto quads = static_cast<std::uint32_t>(divide_rounding_up(tile_keys() / 4, lanes));
    return {
        "compute/radix_count.wgsl",
        declarations_ + gpu::declare_constant("QUADS_PER_LANE", quads) + gpu::declare_constant("FOUR", 4U),
        lanes};
  }

  gpu::Shader scatter_shader() const {
    return {"compute/radix_scatter.wgsl",
            declarations_ + declare_workgroup_scan(plan.context(), scatter_lanes_) +
                gpu::declare_constant("KEYS_PER_LANE", keys_per_lane_) +
                gpu::declare_constant("DIGIT_BITS", digit_bits) +
                gpu::declare_constant("DIGITS_PER_LANE", digits / scatter_lanes_),
            scatter_lanes_};
  }

  Windows windows_;
  std::uint32_t scatter_lanes_;
  std::uint32_t keys_per_lane_;
  std::string declarations_;
};

}  // namespace

struct Sorter::State {
  Device device;
  std::optional<Chunks> keys{};
  std::optional<Chunks> values{};
  std::optional<Chunks> table{};

  const Chunks& sized(std::optional<Chunks>& scratch, std::uint64_t size) const {
    if (!scratch || scratch->size() != size)
      scratch.emplace(*device.context(), type_of<std::uint32_t>(), size);
    return *scratch;
  }
};

Sorter::Sorter(const Device& device) : state_(new State{device}) {}
Sorter::Sorter(Sorter&& other) noexcept = default;
Sorter& Sorter::operator=(Sorter&& other) noexcept = default;
Sorter::~Sorter() = default;

void Sorter::sort_any(AnyArray& keys, AnyArray* values, std::uint32_t bits) {
  const Pairs given{&keys.chunks(), values != nullptr ? &values->chunks() : nullptr};
  given.keys->require_narrow_indices("sort");
  if (keys.device().context() != state_->device.context())
    throw InputError("sort: the keys are on another device");
  if (bits > 32 || (bits < 32 && given.keys->type().name != "u32"))
    throw InputError(fmt::format("sort: cannot sort {} keys by {} bits", given.keys->type().name, bits));
  Passes passes(given);
  if (keys.size() < 2) return;

  Pairs sorted = given;
  Pairs spare{&state_->sized(state_->keys, keys.size()),
              values != nullptr ? &state_->sized(state_->values, keys.size()) : nullptr};
  const Chunks& table = state_->sized(state_->table, passes.table_size());
  for (std::uint32_t shift = 0; shift < bits; shift += digit_bits)
    if (passes.add(sorted, spare, table, shift, std::min(bits - shift, digit_bits))) std::swap(sorted, spare);
  passes.plan.run();
  if (sorted.keys == given.keys) return;
  given.keys->copy_from(*sorted.keys, keys.size());
  if (values != nullptr) given.values->copy_from(*sorted.values, keys.size());
}

}  // namespace myriad::compute
