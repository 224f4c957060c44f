#include <dlfcn.h>

#include <algorithm>
#include <span>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include "gpu/adapter.hpp"

namespace myriad::gpu {

void add_vulkan_facts(std::uint32_t vendor_id, std::uint32_t device_id, Adapter& adapter) {
  // The loader that WebGPU has already opened; linking to it would fail on machines without one.
  const auto close = [](void* library) { dlclose(library); };
  const std::unique_ptr<void, decltype(close)> loader(dlopen("libvulkan.so.1", RTLD_NOW | RTLD_NOLOAD),
                                                      close);
  if (!loader) return;
  const auto find = [&]<class Function>(const char* name) {
    return reinterpret_cast<Function>(dlsym(loader.get(), name));
  };
  const auto create = find.operator()<PFN_vkCreateInstance>("vkCreateInstance");
  const auto destroy = find.operator()<PFN_vkDestroyInstance>("vkDestroyInstance");
  const auto enumerate = find.operator()<PFN_vkEnumeratePhysicalDevices>("vkEnumeratePhysicalDevices");
  const auto identify = find.operator()<PFN_vkGetPhysicalDeviceProperties2>("vkGetPhysicalDeviceProperties2");
  const auto measure =
      find.operator()<PFN_vkGetPhysicalDeviceMemoryProperties>("vkGetPhysicalDeviceMemoryProperties");

  VkApplicationInfo application{};
  application.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO;
  application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo description{};
  description.pApplicationInfo = &application;
  description.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
  VkInstance instance = nullptr;
  if (create(&description, nullptr, &instance) != VK_SUCCESS) return;
  std::uint32_t count = 0;
  enumerate(instance, &count, nullptr);
  std::vector<VkPhysicalDevice> devices(count);
  enumerate(instance, &count, devices.data());

  std::optional<std::uint64_t>& bytes = adapter.info.memory_bytes;
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceSubgroupSizeControlProperties sizes{};
    sizes.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES;
    VkPhysicalDeviceProperties2 identity{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &sizes, {}};
    identify(device, &identity);
    if (identity.properties.vendorID != vendor_id || identity.properties.deviceID != device_id) continue;
    if (sizes.minSubgroupSize == sizes.maxSubgroupSize) adapter.subgroup_size = sizes.minSubgroupSize;
    VkPhysicalDeviceMemoryProperties memory{};
    measure(device, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps).first(memory.memoryHeapCount)) {
      if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) bytes = std::max(bytes.value_or(0), heap.size);
    }
  }
  destroy(instance, nullptr);
}

}  // namespace myriad::gpu
