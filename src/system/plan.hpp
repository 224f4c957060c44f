#pragma once

#include "system/system.hpp"

namespace myriad::system {

/// Bytes.
struct Room {
  double gpu = 0;
  double host = 0;
};

/// What a world is made from. The device and the scene, which is valid, outlive the plans and the systems.
struct Setting {
  const Device* device = nullptr;
  const Scene* scene = nullptr;
  /// These last only until the systems have started. At most one is given, and without either the scene is
  /// seeded.
  const RecordSource* saved = nullptr;
  const Systems* elders = nullptr;  ///< Of a world under way, whose scene had only the first of each list
  std::span<const Body> spawned{};  ///< Since the saved world was laid out, in the order of their slots
  bool clears_water = true;         ///< Whether the elders' water is left out where solids are

  gpu::Context& context() const { return *device->context(); }
};

class Plan;
using Plans = std::vector<std::unique_ptr<Plan>>;

/// A system fitted to a device, worked out on the host before anything is allocated. The world makes each of
/// these calls on all its plans in turn. A plan outlives its system.
class Plan {
 public:
  struct Needs {
    double gpu_bytes = 0;  ///< That cannot be paged
    std::size_t drawn_faces = 0;
    std::size_t drawn_points = 0;
    std::uint64_t extra_stack_bytes = 0;  ///< For each thread, if its kernels need more than most
  };

  Plan() = default;
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  virtual ~Plan() = default;

  virtual Needs lay_out(const Plans& /*all*/) { return {}; }
  /// Returns what it takes of the room that is left. Throws an InputError if that is too little.
  virtual Room fit(const Room& /*room*/) { return {}; }

  /// One of these two comes last. The clock already stands where the system is to start.
  virtual void add_to(Estimate& /*estimate*/) const {}
  virtual std::unique_ptr<System> start(const Systems& earlier, Clock& clock) = 0;
};

/// Gives a scene's plan for one system, or null if the scene has no use for it.
using Method = std::unique_ptr<Plan> (*)(const Setting& setting);

}  // namespace myriad::system
