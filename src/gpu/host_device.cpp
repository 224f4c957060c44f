// A device that the caller has opened.
#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "myriad/error.hpp"

namespace myriad {

Device::Device(WGPUAdapterImpl* adapter, WGPUDeviceImpl* device, const DeviceOptions& options) {
  if (adapter == nullptr || device == nullptr)
    throw InputError("a device of your own needs its adapter too, and neither may be null");
  if (!options.adapter.empty() || options.default_limits)
    throw InputError("a device of your own has its adapter and limits already; leave those options out");
  wgpuAdapterAddRef(adapter);
  wgpuDeviceAddRef(device);
  gpu::Handle<WGPUDeviceImpl> opened(device);
  gpu::Adapter described = gpu::describe(adapter);
  std::erase_if(described.info.features, [&](const std::string& name) {
    const gpu::Feature& feature = *std::ranges::find(gpu::optional_features, name, &gpu::Feature::name);
    return wgpuDeviceHasFeature(device, static_cast<WGPUFeatureName>(feature.id)) == 0;
  });
  context_ = std::make_shared<gpu::Context>(options, std::move(described), std::move(opened));
}

}  // namespace myriad
