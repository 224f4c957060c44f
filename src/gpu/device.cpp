#include "myriad/device.hpp"

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad {

std::vector<AdapterInfo> list_adapters() {
  std::vector<AdapterInfo> infos;
  for (const gpu::Adapter& adapter : gpu::find_adapters()) infos.push_back(adapter.info);
  return infos;
}

Device::Device(const DeviceOptions& options) : context_(std::make_shared<gpu::Context>(options)) {}

const AdapterInfo& Device::info() const {
  return context_->info();
}

MemoryUse Device::memory() const {
  return context_->memory().use();
}

void Device::submit() const {
  context_->queue().submit();
}

void Device::finish() const {
  context_->queue().finish();
}

WGPUDeviceImpl* Device::handle() const {
  return context_->device();
}

}  // namespace myriad
