#include "gpu/handle.hpp"

#include "gpu/api.hpp"
#include "gpu/panic.hpp"

namespace myriad::gpu {

void Release::operator()(WGPUAdapter object) const {
  release_by([=] { wgpuAdapterRelease(object); });
}
void Release::operator()(WGPUBindGroup object) const {
  release_by([=] { wgpuBindGroupRelease(object); });
}
void Release::operator()(WGPUBindGroupLayout object) const {
  release_by([=] { wgpuBindGroupLayoutRelease(object); });
}
void Release::operator()(WGPUBuffer object) const {
  release_by([=] { wgpuBufferRelease(object); });
}
void Release::operator()(WGPUCommandBuffer object) const {
  release_by([=] { wgpuCommandBufferRelease(object); });
}
void Release::operator()(WGPUCommandEncoder object) const {
  release_by([=] { wgpuCommandEncoderRelease(object); });
}
void Release::operator()(WGPUComputePassEncoder object) const {
  release_by([=] { wgpuComputePassEncoderRelease(object); });
}
void Release::operator()(WGPUComputePipeline object) const {
  release_by([=] { wgpuComputePipelineRelease(object); });
}
void Release::operator()(WGPUDevice object) const {
  release_by([=] { wgpuDeviceRelease(object); });
}
void Release::operator()(WGPUPipelineLayout object) const {
  release_by([=] { wgpuPipelineLayoutRelease(object); });
}
void Release::operator()(WGPUQuerySet object) const {
  release_by([=] { wgpuQuerySetRelease(object); });
}
void Release::operator()(WGPUQueue object) const {
  release_by([=] { wgpuQueueRelease(object); });
}
void Release::operator()(WGPURenderPassEncoder object) const {
  release_by([=] { wgpuRenderPassEncoderRelease(object); });
}
void Release::operator()(WGPURenderPipeline object) const {
  release_by([=] { wgpuRenderPipelineRelease(object); });
}
void Release::operator()(WGPUShaderModule object) const {
  release_by([=] { wgpuShaderModuleRelease(object); });
}
void Release::operator()(WGPUTexture object) const {
  release_by([=] { wgpuTextureRelease(object); });
}
void Release::operator()(WGPUTextureView object) const {
  release_by([=] { wgpuTextureViewRelease(object); });
}

}  // namespace myriad::gpu
