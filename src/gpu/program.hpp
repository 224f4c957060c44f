#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "gpu/buffer.hpp"
#include "gpu/shader.hpp"

namespace myriad::gpu {

inline constexpr std::uint64_t offset_alignment = 256;

class Table;
class Texture;
class Volume;

/// A buffer, a part of one, a table, a plane or a volume, as a shader sees it.
struct Binding {
  Binding(const Buffer& whole) : Binding(whole, whole.bytes()) {}
  Binding(const Buffer& whole, std::uint64_t length, std::uint64_t start = 0)
      : buffer(whole.handle()), bytes(length), offset(start) {}
  Binding(const Table& table);
  Binding(const Texture& plane);
  Binding(const Volume& volume);
  bool operator==(const Binding&) const = default;

  WGPUBufferImpl* buffer;
  std::uint64_t bytes;
  std::uint64_t offset;  ///< A multiple of offset_alignment
  WGPUTextureViewImpl* view = nullptr;
};

/// By the name of the shader's variable. Names that a shader lacks are passed over.
using Bindings = std::map<std::string, Binding>;

/// Both sets. A name that they bind to different things is a GpuError.
Bindings operator+(Bindings left, const Bindings& right);
/// Both sets, where `overrides` is meant to take the place of any binding in `base` with the same name.
Bindings overridden(const Bindings& base, Bindings overrides);

/// A compiled shader and the layout of its bindings: what compute and render pipelines have in common.
class Program {
 public:
  enum class Kind : std::uint8_t { compute, render };

  /// A mistake in the shader's `user` part is an InputError.
  Program(Context& context, const Shader& shader, Kind kind, const ShaderFiles& files = embedded_shaders());

  /// The offsets of dynamic slots are left out of the group, and given with each use of it.
  Handle<WGPUBindGroupImpl> bind(const Bindings& bindings) const;
  std::vector<std::uint32_t> dynamic_offsets(const Bindings& bindings) const;
  /// Whether the two differ in dynamic offsets at most.
  bool can_share_group(const Bindings& one, const Bindings& other) const;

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
