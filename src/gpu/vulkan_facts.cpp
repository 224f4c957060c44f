#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <span>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include "gpu/adapter.hpp"
#include "platform/process.hpp"

// From the loader that WebGPU has already opened; linking to it would fail on machines without one.
#define VULKAN(name) reinterpret_cast<PFN_##name>(platform::find_vulkan_function(#name))

namespace myriad::gpu {
namespace {

bool has_extension(VkPhysicalDevice device, std::string_view name) {
  std::uint32_t count = 0;
  VULKAN(vkEnumerateDeviceExtensionProperties)(device, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> extensions(count);
  VULKAN(vkEnumerateDeviceExtensionProperties)(device, nullptr, &count, extensions.data());
  return std::ranges::any_of(extensions,
                             [&](const VkExtensionProperties& one) { return one.extensionName == name; });
}

/// Of the largest heap on the device.
platform::GraphicsMemory memory_of(VkPhysicalDevice device) {
  VkPhysicalDeviceMemoryBudgetPropertiesEXT budget{};
  budget.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT;
  const bool has_budget = has_extension(device, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
  VkPhysicalDeviceMemoryProperties2 memory{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, has_budget ? &budget : nullptr, {}};
  VULKAN(vkGetPhysicalDeviceMemoryProperties2)(device, &memory);
  platform::GraphicsMemory largest;
  for (std::uint32_t index = 0; index < memory.memoryProperties.memoryHeapCount; ++index) {
    const VkMemoryHeap& heap = memory.memoryProperties.memoryHeaps[index];
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) == 0 || heap.size <= largest.total_bytes) continue;
    const VkDeviceSize allowed = budget.heapBudget[index];
    largest = {heap.size, has_budget ? allowed - std::min(allowed, budget.heapUsage[index]) : heap.size};
  }
  return largest;
}

std::uint64_t resident_threads_of(VkPhysicalDevice device) {
  constexpr std::uint64_t warp = 32;
  if (!has_extension(device, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME)) return 0;
  VkPhysicalDeviceShaderSMBuiltinsPropertiesNV units{};
  units.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV;
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &units, {}};
  VULKAN(vkGetPhysicalDeviceProperties2)(device, &all);
  return warp * units.shaderSMCount * units.shaderWarpsPerSM;
}

DriverFacts facts_of(VkPhysicalDevice device) {
  VkPhysicalDevicePCIBusInfoPropertiesEXT bus{};
  bus.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT;
  VkPhysicalDeviceIDProperties identity{};
  identity.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES;
  identity.pNext = has_extension(device, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME) ? &bus : nullptr;
  VkPhysicalDeviceSubgroupSizeControlProperties sizes{};
  sizes.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES;
  sizes.pNext = &identity;
  VkPhysicalDeviceMaintenance3Properties pieces{};
  pieces.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES;
  pieces.pNext = &sizes;
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &pieces, {}};
  VULKAN(vkGetPhysicalDeviceProperties2)(device, &all);
  return {.memory = memory_of(device),
          .subgroup_size = sizes.minSubgroupSize == sizes.maxSubgroupSize ? sizes.minSubgroupSize : 0,
          .resident_threads = resident_threads_of(device),
          .largest_allocation = pieces.maxMemoryAllocationSize,
          .uuid = fmt::format("{:02x}", fmt::join(identity.deviceUUID, "")),
          .pci_address = {bus.pciDomain, bus.pciBus, bus.pciDevice}};
}

}  // namespace

FactsByModel vulkan_facts() {
  VkApplicationInfo application{};
  application.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO;
  application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo description{};
  description.pApplicationInfo = &application;
  description.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
  VkInstance instance = nullptr;
  const auto create = VULKAN(vkCreateInstance);
  if (create == nullptr || create(&description, nullptr, &instance) != VK_SUCCESS) return {};
  std::uint32_t count = 0;
  VULKAN(vkEnumeratePhysicalDevices)(instance, &count, nullptr);
  std::vector<VkPhysicalDevice> devices(count);
  VULKAN(vkEnumeratePhysicalDevices)(instance, &count, devices.data());

  FactsByModel facts;
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceProperties model{};
    VULKAN(vkGetPhysicalDeviceProperties)(device, &model);
    facts[{model.vendorID, model.deviceID}].push_back(facts_of(device));
  }
  VULKAN(vkDestroyInstance)(instance, nullptr);
  return facts;
}

}  // namespace myriad::gpu

#undef VULKAN
