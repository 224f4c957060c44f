#pragma once

#include <memory>

#include "myriad/export.hpp"

// WebGPU's objects by name only, so that no other layer sees webgpu.h.
struct WGPUAdapterImpl;
struct WGPUBindGroupImpl;
struct WGPUBindGroupLayoutImpl;
struct WGPUBufferImpl;
struct WGPUCommandBufferImpl;
struct WGPUCommandEncoderImpl;
struct WGPUComputePassEncoderImpl;
struct WGPUComputePipelineImpl;
struct WGPUDeviceImpl;
struct WGPUPipelineLayoutImpl;
struct WGPUQuerySetImpl;
struct WGPUQueueImpl;
struct WGPURenderPassEncoderImpl;
struct WGPURenderPipelineImpl;
struct WGPUShaderModuleImpl;
struct WGPUTextureImpl;
struct WGPUTextureViewImpl;

namespace myriad::gpu {

struct MYRIAD_INTERNAL_API Release {
  void operator()(WGPUAdapterImpl* object) const;
  void operator()(WGPUBindGroupImpl* object) const;
  void operator()(WGPUBindGroupLayoutImpl* object) const;
  void operator()(WGPUBufferImpl* object) const;
  void operator()(WGPUCommandBufferImpl* object) const;
  void operator()(WGPUCommandEncoderImpl* object) const;
  void operator()(WGPUComputePassEncoderImpl* object) const;
  void operator()(WGPUComputePipelineImpl* object) const;
  void operator()(WGPUDeviceImpl* object) const;
  void operator()(WGPUPipelineLayoutImpl* object) const;
  void operator()(WGPUQuerySetImpl* object) const;
  void operator()(WGPUQueueImpl* object) const;
  void operator()(WGPURenderPassEncoderImpl* object) const;
  void operator()(WGPURenderPipelineImpl* object) const;
  void operator()(WGPUShaderModuleImpl* object) const;
  void operator()(WGPUTextureImpl* object) const;
  void operator()(WGPUTextureViewImpl* object) const;
};

/// Owns one reference to a WebGPU object.
template <class Object>
using Handle = std::unique_ptr<Object, Release>;

}  // namespace myriad::gpu
