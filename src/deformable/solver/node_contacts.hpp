#pragma once

#include "collision/bvh.hpp"
#include "deformable/solver/storage.hpp"
#include "gpu/kernel.hpp"

namespace myriad::deformable {

/// The contacts of cloths and soft bodies with themselves and each other, and the promise that they never
/// cross.
class NodeContacts {
 public:
  /// `bindings` are those of the other kernels.
  NodeContacts(gpu::Context& context, const Storage& storage, const gpu::Bindings& bindings);

  /// A dispatch for each window of the inbox, over its part of some nodes.
  std::vector<gpu::Dispatch> over_windows(const Span& nodes, const gpu::Shader& shader,
                                          const gpu::Bindings& bindings);
  /// The dispatches for a kernel that includes "deformable/contacts/anchors.wgsl".
  std::vector<gpu::Dispatch> at_skins(std::uint64_t nodes, const gpu::Shader& shader,
                                      const gpu::Bindings& bindings) const;
  /// Must be queued before the first substep of each interval.
  void begin_interval() const;
  /// Queues the impulses of one substep, after so many of its interval.
  void press(std::uint32_t done) const;
  /// After an interval, queues the move of what is shown, and the search for the next one's contacts. `done`
  /// counts the earlier intervals of the time step.
  void renew(std::uint32_t done) const;

  static std::vector<gpu::Shader> shaders();

 private:
  struct Window {
    Span nodes;
    gpu::Buffer inbox;
  };
  gpu::Bindings bindings_of(const Window& window, const Span& nodes);

  gpu::Context* context_;
  std::vector<Window> windows_;
  std::vector<std::shared_ptr<const gpu::Buffer>> constants_;
  gpu::Buffer rounds_;
  std::optional<collision::BvhFitter> bvh_;
  gpu::Bindings at_skins_;
  gpu::Dispatch place_skins_;
  gpu::Dispatch find_touching_;
  std::vector<gpu::Dispatch> press_;
  std::vector<gpu::Dispatch> sweep_;
  std::array<std::vector<gpu::Dispatch>, 2> round_;  ///< Even and odd
  gpu::Dispatch accept_;
  gpu::Dispatch list_;
};

}  // namespace myriad::deformable
