#include "compute/kernel_state.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <limits>

#include "compute/engine_records.hpp"
#include "gpu/fault_log.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {
namespace {

using gpu::divide_rounding_up;

// With no array to cut it, a run is still cut into dispatches of bounded length.
constexpr std::uint64_t max_window_size = std::uint64_t{1} << 28;
// What an indirect dispatch counts for, at most, towards the bound on a submission.
constexpr std::uint64_t presumed_indirect_items = std::uint64_t{1} << 22;
constexpr std::uint64_t max_word = std::numeric_limits<std::uint32_t>::max();

struct WindowRecord {
  gpu::Vec3u extent;
  std::uint32_t first = 0;
  std::uint32_t first_high = 0;
  std::uint32_t count = 0;
  std::uint32_t first_group = 0;
  std::uint32_t groups = 0;
  std::uint32_t salt = 0;

  void describe(RecordLayout& record) const {
    record.named("MyriadWindow")
        .field("extent", extent)
        .field("first", first)
        .field("first_high", first_high);
    record.field("count", count)
        .field("first_group", first_group)
        .field("groups", groups)
        .field("salt", salt);
  }
};

struct alignas(gpu::offset_alignment) PaddedWindow {
  WindowRecord window;
  void describe(RecordLayout& record) const { record.named("PaddedWindow").field("window", window); }
};

struct IndirectJob {
  gpu::Vec3u extent;  ///< The GPU fills in as many as there are dimensions
  gpu::Vec3u shape;
  std::uint32_t slowest_axis = 0;
  std::uint32_t window_size = 0;
  std::uint32_t max_items = 0;
  std::uint32_t salt = 0;

  void describe(RecordLayout& record) const {
    record.named("IndirectJob")
        .field("extent", extent)
        .field("shape", shape)
        .field("slowest_axis", slowest_axis);
    record.field("window_size", window_size).field("max_items", max_items).field("salt", salt);
  }
};

/// ListState, as a kernel changes it.
struct ListCounters {
  std::uint32_t vertices_per_item = 0;
  gpu::Atomic count;
  std::array<std::uint32_t, 2> firsts{};
  gpu::Atomic overflow;

  void describe(RecordLayout& record) const {
    record.named("MyriadListCounters").field("vertices_per_item", vertices_per_item).field("count", count);
    record.field("firsts", firsts).field("overflow", overflow);
  }
};
static_assert(offsetof(ListCounters, count) == offsetof(ListState, count) &&
              offsetof(ListCounters, overflow) == offsetof(ListState, overflow));

// As near to a square or a cube as powers of two allow, and longest along x.
glm::uvec3 workgroup_shape(std::uint32_t size, std::uint32_t dimensions) {
  glm::uvec3 shape(1);
  for (int bit = 0; bit < std::countr_zero(size); ++bit) shape[bit % static_cast<int>(dimensions)] *= 2;
  return shape;
}

// A window takes in whole layers of workgroups along the slowest axis.
WindowRecord window_record(const Extent& extent, glm::uvec3 shape, std::uint64_t first, std::uint64_t count) {
  const glm::vec<3, std::uint64_t> size(extent.x, extent.y, extent.z);
  const auto slowest = static_cast<int>(extent.dimensions - 1);
  std::uint64_t items_per_layer = 1;
  std::uint64_t groups_per_layer = 1;
  for (int axis = 0; axis < slowest; ++axis) {
    items_per_layer *= size[axis];
    groups_per_layer *= divide_rounding_up(size[axis], shape[axis]);
  }
  const std::uint64_t first_layer = first / items_per_layer / shape[slowest];
  const std::uint64_t end_layer = (first + count - 1) / items_per_layer / shape[slowest] + 1;
  if (slowest > 0 && (end_layer * groups_per_layer > max_word ||
                      items_per_layer * shape[slowest] > max_word / 2 || size[slowest] > max_word / 2)) {
    throw InputError(fmt::format("an extent of {} by {} by {} is too large; run it in one dimension",
                                 extent.x, extent.y, extent.z));
  }
  return {.extent = size,
          .first = static_cast<std::uint32_t>(first),
          .first_high = static_cast<std::uint32_t>(first >> 32U),
          .count = static_cast<std::uint32_t>(count),
          .first_group = static_cast<std::uint32_t>(first_layer * groups_per_layer),
          .groups = static_cast<std::uint32_t>((end_layer - first_layer) * groups_per_layer)};
}

bool is_window(const Parameter& parameter) {
  return parameter.argument->kind == Argument::Kind::window;
}

}  // namespace

gpu::Shader Kernel::State::plan_shader() {
  return {"compute/plan_windows.wgsl", gpu::declare_records<WindowRecord, PaddedWindow, IndirectJob>()};
}

gpu::Shader Kernel::State::shader(std::span<const Parameter> parameters, std::uint32_t dimensions) const {
  if (window_size(parameters) < options.workgroup_size) {
    throw InputError(fmt::format("a workgroup of {} is larger than a window of {} items",
                                 options.workgroup_size, window_size(parameters)));
  }
  const glm::uvec3 shape = workgroup_shape(options.workgroup_size, dimensions);
  return {"compute/kernel.wgsl",
          declare_interface(parameters, context().has_feature("shader-f16")) +
              gpu::declare_records<WindowRecord, ListCounters>() +
              gpu::declare_constant("MYRIAD_WINDOWS", std::ranges::any_of(parameters, is_window)) +
              gpu::declare_constant("MYRIAD_LINEAR", dimensions == 1) +
              gpu::declare_constant("MYRIAD_WHOLE_WORKGROUPS", options.whole_workgroups) +
              fmt::format("const WORKGROUP_SHAPE = vec3u({}, {}, {});\n", shape.x, shape.y, shape.z),
          options.workgroup_size, source, role};
}

std::uint64_t Kernel::State::window_size(std::span<const Parameter> parameters) {
  std::uint64_t size = max_window_size;
  for (const Parameter& parameter : parameters)
    if (is_window(parameter)) size = std::min(size, parameter.items->window_size());
  return size;
}

std::uint32_t Kernel::State::next_salt() {
  return options.seed * 0x85EBCA6BU + ++runs * 0x9E3779B9U;
}

void Kernel::State::run(const Extent& extent, std::span<const Parameter> parameters) {
  const std::uint64_t items = extent.items();
  for (const Parameter& parameter : parameters) {
    if (is_window(parameter) && parameter.items->size() < items) {
      throw InputError(fmt::format("argument \"{}\" has {} items, and the kernel is run for {}",
                                   parameter.argument->name, parameter.items->size(), items));
    }
  }
  const gpu::Kernel& kernel = context().kernel(shader(parameters, extent.dimensions));
  const std::uint64_t size = window_size(parameters);
  const std::uint32_t salt = next_salt();
  std::vector<PaddedWindow> records;
  std::vector<std::uint64_t> groups;
  for (std::uint64_t first = 0; first < items; first += size) {
    records.push_back({window_record(extent, workgroup_shape(options.workgroup_size, extent.dimensions),
                                     first, std::min(size, items - first))});
    records.back().window.salt = salt + records.back().window.first_high;
    groups.push_back(records.back().window.groups);
  }
  windows.reserve(context(), "windows", records.size() * sizeof(PaddedWindow));
  context().queue().write(windows, std::as_bytes(std::span(records)));
  dispatch(kernel, parameters, items, groups);
}

void Kernel::State::run_indirect(const gpu::Binding& extent, std::uint64_t max_items,
                                 std::span<const Parameter> parameters) {
  const auto dimensions = static_cast<std::uint32_t>(extent.bytes / sizeof(std::uint32_t));
  const gpu::Kernel& kernel = context().kernel(shader(parameters, dimensions));
  for (const Parameter& parameter : parameters)
    if (is_window(parameter)) max_items = std::min(max_items, parameter.items->size());
  const std::uint64_t count = divide_rounding_up(max_items, window_size(parameters));
  if (count == 0) return;

  gpu::Queue& queue = context().queue();
  indirect_job.reserve(context(), "indirect job", sizeof(IndirectJob));
  windows.reserve(context(), "windows", count * sizeof(PaddedWindow));
  workgroups.reserve(context(), "workgroups", count * sizeof(Vec4u), gpu::BufferUse::indirect);
  queue.write_record(indirect_job,
                     IndirectJob{glm::uvec3(1), workgroup_shape(options.workgroup_size, dimensions),
                                 dimensions - 1, static_cast<std::uint32_t>(window_size(parameters)),
                                 static_cast<std::uint32_t>(max_items), next_salt()});
  queue.copy(extent, indirect_job, offsetof(IndirectJob, extent));
  queue.run(context()
                .kernel(plan_shader())
                .over(count, {{"job", indirect_job},
                              {"windows", {windows, count * sizeof(PaddedWindow)}},
                              {"workgroups", {workgroups, count * sizeof(Vec4u)}}}));
  dispatch(kernel, parameters, max_items, {});
}

gpu::Bindings Kernel::State::bind_fault_log(std::span<const Parameter> parameters) {
  if (std::ranges::none_of(parameters, is_window)) return {};
  gpu::FaultLog& log = context().faults();
  std::vector<gpu::Row> rows(2 * parameters.size());
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (!is_window(parameters[index])) continue;
    const std::uint64_t size = parameters[index].items->size();
    rows[2 * index] = {
        size, size >> 32U,
        log.number_of(fmt::format("{}:{}: the kernel touched item ", source.file, source.first_line),
                      fmt::format(" of \"{}\", which is outside its window; pass that argument with routed()",
                                  parameters[index].argument->name)),
        0};
  }
  if (rows != array_rows) arrays = gpu::Table(context(), "array sizes", rows);
  array_rows = std::move(rows);
  return {{"myriad_arrays", arrays}, {"myriad_fault", log.table()}};
}

// With no `groups`, the GPU has them.
void Kernel::State::dispatch(const gpu::Kernel& kernel, std::span<const Parameter> parameters,
                             std::uint64_t items, std::span<const std::uint64_t> groups) {
  gpu::Queue& queue = context().queue();
  gpu::Bindings shared = bind_fault_log(parameters);
  values.resize(std::max(values.size(), parameters.size()));
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Parameter& parameter = parameters[index];
    if (parameter.items == nullptr) {
      std::vector<std::byte> bytes = parameter.argument->bytes;
      bytes.resize(divide_rounding_up(bytes.size(), 4) * 4);
      values[index].reserve(context(), "value", bytes.size());
      queue.write(values[index], bytes);
      shared.emplace(parameter.binding_name(), values[index]);
    } else if (!is_window(parameter)) {
      std::uint64_t slot = 0;
      for (const Window& window : parameter.items->windows())
        shared.emplace(parameter.binding_name(slot++), window.binding);
    }
    if (parameter.list_state != nullptr)
      shared.emplace(parameter.state_binding_name(), parameter.list_state->binding(0, 1));
  }

  const std::uint64_t size = window_size(parameters);
  gpu::Bindings previous;
  std::shared_ptr<WGPUBindGroupImpl> group;
  for (std::uint64_t number = 0; number * size < items; ++number) {
    const std::uint64_t count = std::min(size, items - number * size);
    gpu::Bindings bindings = shared;
    bindings.emplace("myriad_window",
                     gpu::Binding(windows, sizeof(WindowRecord), number * sizeof(PaddedWindow)));
    for (const Parameter& parameter : parameters)
      if (is_window(parameter))
        bindings.emplace(parameter.binding_name(), parameter.items->binding(number * size, count));
    if (!group || !kernel.program().can_share_group(previous, bindings))
      group = kernel.program().bind(bindings);
    gpu::Dispatch work = kernel.over(
        groups.empty() ? std::min(count, presumed_indirect_items) : groups[number] * options.workgroup_size,
        bindings, group);
    if (groups.empty()) work.indirect = gpu::Binding(workgroups, sizeof(Vec3u), number * sizeof(Vec4u));
    queue.run(work);
    previous = std::move(bindings);
  }
}

}  // namespace myriad::compute
