#include "engine/report.hpp"

#include <ranges>

#include "webgpu/values.hpp"

namespace myriad::web {

val describe_adapter(const AdapterInfo& adapter) {
  const Limits& limits = adapter.limits;
  return record({{"name", adapter.name},
                 {"isCpu", adapter.kind == AdapterKind::cpu},
                 {"bindingBytes", limits.storage_binding_bytes},
                 {"bufferBytes", limits.buffer_bytes},
                 {"storageBuffers", limits.storage_buffers_per_stage},
                 {"workgroupBytes", limits.workgroup_memory_bytes},
                 {"workgroupInvocations", limits.workgroup_invocations}});
}

val describe_state(const Device& device, const World& world) {
  const Statistics statistics = world.statistics();
  const std::vector<std::vector<double>> readings = world.read_probes();
  const auto describe_probe = [&](std::size_t index) {
    return record(
        {{"name", world.scene().probes[index].name}, {"values", list(readings[index], std::identity())}});
  };
  return record({{"time", world.time()},
                 {"steps", world.steps()},
                 {"particles", statistics.particles},
                 {"chunks", statistics.chunks},
                 {"gpuBytes", device.memory().bytes},
                 {"pagedBytes", statistics.paged_bytes},
                 {"probes", list(std::views::iota(std::size_t{0}, readings.size()), describe_probe)}});
}

}  // namespace myriad::web
