#include <dlfcn.h>

#include <algorithm>
#include <span>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include "gpu/adapter.hpp"

namespace myriad::gpu {

std::optional<std::uint64_t> vulkan_memory_bytes(std::uint32_t vendor_id, std::uint32_t device_id) {
  // The loader that WebGPU has already opened; linking to it would fail on machines without one.
  const auto close = [](void* library) { dlclose(library); };
  const std::unique_ptr<void, decltype(close)> loader(dlopen("libvulkan.so.1", RTLD_NOW | RTLD_NOLOAD),
                                                      close);
  if (!loader) return std::nullopt;
  const auto find = [&]<class Function>(const char* name) {
    return reinterpret_cast<Function>(dlsym(loader.get(), name));
  };
  const auto create = find.operator()<PFN_vkCreateInstance>("vkCreateInstance");
  const auto destroy = find.operator()<PFN_vkDestroyInstance>("vkDestroyInstance");
  const auto enumerate = find.operator()<PFN_vkEnumeratePhysicalDevices>("vkEnumeratePhysicalDevices");
  const auto identify = find.operator()<PFN_vkGetPhysicalDeviceProperties>("vkGetPhysicalDeviceProperties");
  const auto measure =
      find.operator()<PFN_vkGetPhysicalDeviceMemoryProperties>("vkGetPhysicalDeviceMemoryProperties");

  VkInstanceCreateInfo description{};
  description.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
  VkInstance instance = nullptr;
  if (create(&description, nullptr, &instance) != VK_SUCCESS) return std::nullopt;
  std::uint32_t count = 0;
  enumerate(instance, &count, nullptr);
  std::vector<VkPhysicalDevice> devices(count);
  enumerate(instance, &count, devices.data());

  std::optional<std::uint64_t> bytes;
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceProperties identity{};
    identify(device, &identity);
    if (identity.vendorID != vendor_id || identity.deviceID != device_id) continue;
    VkPhysicalDeviceMemoryProperties memory{};
    measure(device, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps).first(memory.memoryHeapCount)) {
      if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) bytes = std::max(bytes.value_or(0), heap.size);
    }
  }
  destroy(instance, nullptr);
  return bytes;
}

}  // namespace myriad::gpu
