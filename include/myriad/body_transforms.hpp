#pragma once

// A world's bodies in a buffer that your own pipelines can draw instances from.

#include "myriad/export.hpp"
#include "myriad/world.hpp"

struct WGPUBufferImpl;

namespace myriad {

/// 32 bytes, which WGSL lays out alike: vec3f, u32, vec4f.
struct BodyTransform {
  std::array<float, 3> position{};     ///< m, of the centre of mass and from the chosen origin
  std::uint32_t exists = 0;            ///< 0 once the body is removed
  std::array<float, 4> orientation{};  ///< The quaternion x, y, z, w of its turn since the start
};

/// One for each of the scene's bodies with their repeats, in that order.
struct TransformBuffer {
  WGPUBufferImpl* transforms = nullptr;  ///< To bind as storage, or as vertices that step by instance
  std::uint32_t count = 0;
};

class MYRIAD_API BodyTransforms {
 public:
  /// The world must outlive this. `origin` (m) should be near the bodies, so that floats hold them well.
  explicit BodyTransforms(const World& world, const Vec3& origin = {});
  BodyTransforms(BodyTransforms&& other) noexcept;
  BodyTransforms& operator=(BodyTransforms&& other) noexcept;
  ~BodyTransforms();

  /// Fills the buffer from the world as it is now, on the GPU, and submits that. It holds until the next call
  /// of either kind.
  TransformBuffer update();
  /// The same in your encoder, after any steps that were recorded there. It needs World::can_record().
  TransformBuffer record(WGPUCommandEncoderImpl* encoder);

  /// A body keeps its place in the buffer for life. Throws an InputError if none has this name.
  std::uint32_t index_of(const std::string& name) const;
  /// What the buffer holds once all that is submitted so far has run.
  Later<std::vector<BodyTransform>> read_later() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace myriad
