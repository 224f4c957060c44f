#pragma once

// A world's particles in buffers that your own pipelines can draw.

#include "myriad/export.hpp"
#include "myriad/world.hpp"

struct WGPUBufferImpl;

namespace myriad {

/// 32 bytes, which WGSL lays out alike: vec3f, f32, vec3f, u32.
struct ParticleVertex {
  std::array<float, 3> position{};  ///< m, from VertexOptions::origin
  float pressure = 0;               ///< Pa, above the air's; 0 for a plain particle
  std::array<float, 3> velocity{};  ///< m/s
  std::uint32_t id = 0;             ///< Modulo 2^32
};

struct VertexOptions {
  bool plain = false;  ///< Whether of the plain particles, and not of the fluid
  Vec3 origin{};       ///< m; near the particles, so that floats hold them well
  std::uint32_t vertices_each =
      1;  ///< Of each instance in the draw arguments: 4 for a strip that makes a quad
};

/// Particles in no set order. Only the GPU knows how many.
struct VertexPart {
  WGPUBufferImpl* vertices = nullptr;   ///< To bind as storage, or as vertices that step by instance
  WGPUBufferImpl* arguments = nullptr;  ///< For drawIndirect, with an instance for each particle
  std::uint64_t capacity = 0;           ///< In particles
};

/// Takes 32 bytes of GPU memory for each particle, however the world stores or pages them.
class MYRIAD_API ParticleVertices {
 public:
  /// The world must outlive this.
  explicit ParticleVertices(const World& world, const VertexOptions& options = {});
  ParticleVertices(ParticleVertices&& other) noexcept;
  ParticleVertices& operator=(ParticleVertices&& other) noexcept;
  ~ParticleVertices();

  /// Fills the buffers from the world as it is now, on the GPU, and submits that. The parts hold until the
  /// next call of either kind.
  std::vector<VertexPart> update();
  /// The same in your encoder, after any steps that were recorded there. It needs World::can_record().
  std::vector<VertexPart> record(WGPUCommandEncoderImpl* encoder);

  /// What the buffers hold once all that is submitted so far has run.
  Later<std::vector<ParticleVertex>> read_later() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace myriad
