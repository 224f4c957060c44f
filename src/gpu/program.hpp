#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "gpu/buffer.hpp"
#include "gpu/shader.hpp"

namespace myriad::gpu {

/// A buffer, or its first bytes, as a shader sees it.
struct Binding {
  Binding(const Buffer& whole) : Binding(whole, whole.bytes()) {}
  Binding(const Buffer& start, std::uint64_t length) : buffer(start.handle()), bytes(length) {}

  WGPUBufferImpl* buffer;
  std::uint64_t bytes;
};

/// By the name of the shader's variable. Names that a shader lacks are passed over.
using Bindings = std::map<std::string, Binding>;

/// Both sets; of two with one name, the left one.
Bindings operator+(Bindings left, const Bindings& right);

/// A compiled shader and the layout of its bindings: what compute and render pipelines have in common.
class Program {
 public:
  enum class Kind : std::uint8_t { compute, render };

  Program(Context& context, std::string name, const ShaderText& text, Kind kind);

  Handle<WGPUBindGroupImpl> bind(const Bindings& bindings) const;

  const std::string& name() const { return name_; }
  WGPUShaderModuleImpl* module() const { return module_.get(); }
  WGPUPipelineLayoutImpl* layout() const { return layout_.get(); }

 private:
  Context* context_;
  std::string name_;
  std::vector<ShaderSlot> slots_;
  Handle<WGPUShaderModuleImpl> module_;
  Handle<WGPUBindGroupLayoutImpl> group_layout_;
  Handle<WGPUPipelineLayoutImpl> layout_;
};

}  // namespace myriad::gpu
