// A Vulkan layer that stands between wgpu and the driver. These variables of the environment steer it:
//   LAYER_LOSE_AT_SUBMIT, LAYER_LOSE_AT_WAIT  The first device is lost at that call, counted from 1.
//   LAYER_FREE_BYTES                          What the driver says is free.
//   LAYER_LARGEST_ALLOCATION                  What it says is the most that it gives in one piece.
//   LAYER_IS_DISCRETE                         Whether it claims to be a graphics card.
//   LAYER_MEMORY_LOG                          A file that gets a line for each change of the bytes held.
#define VK_NO_PROTOTYPES
#include <vulkan/vk_layer.h>

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>

namespace {

PFN_vkGetInstanceProcAddr next_instance_function;
PFN_vkGetDeviceProcAddr next_device_function;
std::map<void*, VkInstance> instances;
VkDevice first_device;
VkDevice latest_device;
bool is_lost = false;
std::map<VkDeviceMemory, VkDeviceSize> allocations;

#define NEXT(name) reinterpret_cast<PFN_##name>(next_device_function(latest_device, #name))

std::uint64_t setting(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : 0;
}

/// An instance and its adapters start with the same pointer.
void* key_of(const void* handle) {
  return *static_cast<void* const*>(handle);
}

/// Takes this layer off the loader's chain.
template <class Link>
decltype(Link::u.pLayerInfo) take_link(const void* chain, VkStructureType type) {
  auto* link = static_cast<Link*>(const_cast<void*>(chain));
  if (link->sType != type || link->function != VK_LAYER_LINK_INFO) return take_link<Link>(link->pNext, type);
  auto* own = link->u.pLayerInfo;
  link->u.pLayerInfo = own->pNext;
  return own;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
  next_instance_function =
      take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
          ->pfnNextGetInstanceProcAddr;
  const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(
      next_instance_function(nullptr, "vkCreateInstance"))(info, allocator, instance);
  if (result == VK_SUCCESS) instances[key_of(*instance)] = *instance;
  return result;
}

VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
  next_device_function =
      take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  const VkResult result = reinterpret_cast<PFN_vkCreateDevice>(next_instance_function(
      instances.at(key_of(adapter)), "vkCreateDevice"))(adapter, info, allocator, device);
  latest_device = *device;
  if (first_device == nullptr) first_device = *device;
  return result;
}

void get_memory(VkPhysicalDevice adapter, VkPhysicalDeviceMemoryProperties2* memory) {
  reinterpret_cast<PFN_vkGetPhysicalDeviceMemoryProperties2>(next_instance_function(
      instances.at(key_of(adapter)), "vkGetPhysicalDeviceMemoryProperties2"))(adapter, memory);
  auto* budget = static_cast<VkPhysicalDeviceMemoryBudgetPropertiesEXT*>(memory->pNext);
  if (budget != nullptr && setting("LAYER_FREE_BYTES") > 0)
    budget->heapBudget[0] = budget->heapUsage[0] + setting("LAYER_FREE_BYTES");
}

void get_basic_properties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties* properties) {
  reinterpret_cast<PFN_vkGetPhysicalDeviceProperties>(next_instance_function(
      instances.at(key_of(adapter)), "vkGetPhysicalDeviceProperties"))(adapter, properties);
  if (setting("LAYER_IS_DISCRETE") > 0) properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

void get_properties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties2* properties) {
  reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(next_instance_function(
      instances.at(key_of(adapter)), "vkGetPhysicalDeviceProperties2"))(adapter, properties);
  const std::uint64_t largest = setting("LAYER_LARGEST_ALLOCATION");
  for (auto* link = static_cast<VkBaseOutStructure*>(properties->pNext); link != nullptr; link = link->pNext)
    if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES && largest > 0)
      reinterpret_cast<VkPhysicalDeviceMaintenance3Properties*>(link)->maxMemoryAllocationSize = largest;
}

// The work itself goes on, so that the real driver can be shut down in good order.
VkResult outcome(VkResult real, bool loses_now = false) {
  is_lost = is_lost || loses_now;
  return is_lost && latest_device == first_device ? VK_ERROR_DEVICE_LOST : real;
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* submissions, VkFence fence) {
  static std::uint64_t calls = 0;
  const VkResult result = outcome(NEXT(vkQueueSubmit)(queue, count, submissions, fence),
                                  ++calls == setting("LAYER_LOSE_AT_SUBMIT"));
  if (result == VK_ERROR_DEVICE_LOST) NEXT(vkQueueWaitIdle)(queue);
  return result;
}

VkResult wait(VkDevice device, const VkSemaphoreWaitInfo* info, std::uint64_t timeout) {
  static std::uint64_t calls = 0;
  const VkResult result =
      outcome(NEXT(vkWaitSemaphores)(device, info, timeout), ++calls == setting("LAYER_LOSE_AT_WAIT"));
  if (result == VK_ERROR_DEVICE_LOST) NEXT(vkDeviceWaitIdle)(device);
  return result;
}

VkResult get_counter(VkDevice device, VkSemaphore semaphore, std::uint64_t* value) {
  return outcome(NEXT(vkGetSemaphoreCounterValue)(device, semaphore, value));
}

void log_memory() {
  VkDeviceSize held = 0;
  for (const auto& [memory, bytes] : allocations) held += bytes;
  if (const char* file = std::getenv("LAYER_MEMORY_LOG")) std::ofstream(file, std::ios::app) << held << '\n';
}

VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo* info,
                         const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
  const VkResult result = NEXT(vkAllocateMemory)(device, info, allocator, memory);
  allocations[*memory] = info->allocationSize;
  log_memory();
  return result;
}

void free_memory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
  NEXT(vkFreeMemory)(device, memory, allocator);
  allocations.erase(memory);
  log_memory();
}

PFN_vkVoidFunction own_function(const std::string& name) {
  const auto erased = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
  const std::map<std::string, PFN_vkVoidFunction> functions{
      {"vkCreateInstance", erased(create_instance)},
      {"vkCreateDevice", erased(create_device)},
      {"vkGetPhysicalDeviceMemoryProperties2", erased(get_memory)},
      {"vkGetPhysicalDeviceProperties", erased(get_basic_properties)},
      {"vkGetPhysicalDeviceProperties2", erased(get_properties)},
      {"vkGetPhysicalDeviceProperties2KHR", erased(get_properties)},
      {"vkQueueSubmit", erased(submit)},
      {"vkWaitSemaphores", erased(wait)},
      {"vkGetSemaphoreCounterValue", erased(get_counter)},
      {"vkAllocateMemory", erased(allocate_memory)},
      {"vkFreeMemory", erased(free_memory)}};
  return functions.contains(name) ? functions.at(name) : nullptr;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] PFN_vkVoidFunction myriad_instance_function(VkInstance instance,
                                                                                      const char* name) {
  const PFN_vkVoidFunction own = own_function(name);
  return own != nullptr ? own : next_instance_function(instance, name);
}

extern "C" [[gnu::visibility("default")]] PFN_vkVoidFunction myriad_device_function(VkDevice device,
                                                                                    const char* name) {
  const PFN_vkVoidFunction own = own_function(name);
  return own != nullptr ? own : next_device_function(device, name);
}
