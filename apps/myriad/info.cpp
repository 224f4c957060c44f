#include <fmt/format.h>
#include <iostream>

#include "commands.hpp"
#include "myriad/error.hpp"
#include "units.hpp"

namespace myriad::app {
namespace {

const char* describe(AdapterKind kind) {
  switch (kind) {
    case AdapterKind::discrete:
      return "discrete GPU";
    case AdapterKind::integrated:
      return "integrated GPU";
    case AdapterKind::cpu:
      return "CPU driver";
    default:
      return "other";
  }
}

void print(const AdapterInfo& adapter, std::ptrdiff_t index) {
  const auto row = [](const char* label, const auto& value) {
    std::cout << fmt::format("  {:<27}{}\n", label, value);
  };
  std::string features;
  for (const std::string& feature : adapter.features)
    features.append(features.empty() ? "" : ", ").append(feature);
  const Limits& limits = adapter.limits;
  row("kind", describe(adapter.kind));
  row("index", index);
  row("backend", adapter.backend);
  row("driver", adapter.driver);
  row("memory", adapter.memory_bytes ? format_size(*adapter.memory_bytes) : "unknown");
  if (adapter.free_memory_bytes) row("free memory", format_size(*adapter.free_memory_bytes));
  row("largest storage binding", format_size(limits.storage_binding_bytes));
  row("largest buffer", format_size(limits.buffer_bytes));
  row("storage buffers per stage", limits.storage_buffers_per_stage);
  row("workgroup memory", format_size(limits.workgroup_memory_bytes));
  row("workgroup invocations", limits.workgroup_invocations);
  row("workgroups per dimension", limits.workgroups_per_dimension);
  row("features", features.empty() ? "none" : features);
}

}  // namespace

void info_command() {
  const std::vector<AdapterInfo> adapters = list_adapters();
  if (adapters.empty()) throw GpuError("there is no WebGPU adapter; install a graphics driver");
  for (const AdapterInfo& adapter : adapters) {
    const bool first = &adapter == &adapters.front();
    std::cout << (first ? "" : "\n") << adapter.name << (first ? " (default)\n" : "\n");
    print(adapter, &adapter - adapters.data());
  }
}

}  // namespace myriad::app
