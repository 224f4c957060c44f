#pragma once

#include "deformable/solver/deformables.hpp"
#include "geometry/acceleration.hpp"
#include "myriad/later.hpp"
#include "myriad/sampler.hpp"
#include "rigid/bodies.hpp"
#include "rigid/kinematics.hpp"
#include "rigid/load_integrals.hpp"
#include "rigid/pistons.hpp"
#include "solids/model.hpp"

namespace myriad::solids {

/// A scene's solids on the GPU. They are never paged, and keep no time: whoever steps them writes the time
/// step. Every rank has them all, and steps them alike.
class Solids {
 public:
  Solids(const Device& device, const Model& model);
  Solids(const Solids&) = delete;
  Solids& operator=(const Solids&) = delete;
  ~Solids() = default;

  enum class Shares : std::uint8_t { by_rank, whole };
  /// Makes the impulses that the fluid has added those of each following step. Either each rank has added its
  /// share of them, or each has added them all.
  void take_fluid_loads(Shares shares);
  /// Queues one time step.
  void step();
  /// After a step. `duration` is the same each time; see rigid::LoadIntegrals.
  void integrate_loads(const gpu::Buffer& duration);
  /// See SolidSet.
  std::vector<system::Integral> take_integrals() const;
  /// See rigid::Bodies::make_room.
  std::uint32_t make_room() { return bodies_.make_room(); }
  /// `body` is the number of the one that it names.
  void grip_with(const std::optional<Grip>& grip, std::optional<std::uint32_t> body);
  void steer(std::uint32_t collider, const Motion& motion);
  void place(std::uint32_t body, const BodyState& state);
  /// Describes a body that the model has admitted. It stays absent until it is placed.
  void admit(const collision::Part& part);
  void place(std::uint32_t shape, const collision::Pose& pose);
  void remove(std::uint32_t body);
  bool is_absent(std::uint32_t shape) const { return absent_.at(shape); }
  void apply_force(std::uint32_t body, const Vec3& force, const std::optional<Vec3>& at);
  /// On one body, or on all.
  void end_forces(std::optional<std::uint32_t> body);
  /// Waits for the GPU, and throws a SimulationError if a solid has blown up.
  void require_sound_state() const;
  void request_status(system::StatusRequests& requests) const;

  const Model& model() const { return *model_; }
  const collision::Surfaces& surfaces() const { return surfaces_; }
  const rigid::Pistons& pistons() const { return pistons_; }
  const rigid::Bodies& bodies() const { return bodies_; }
  const std::optional<deformable::Deformables>& deformables() const { return deformables_; }

  /// Hands over all that one step leaves for the next, as numbered parts in runs of rows.
  using RowSink = std::function<void(std::uint64_t part, std::uint64_t first, std::span<const gpu::Row>)>;
  void save(const RowSink& sink) const;
  /// Takes back the runs that `saved` hands over.
  void restore(const std::function<void(const RowSink&)>& saved);
  /// Brings everything that follows from the state up to date.
  void settle();
  /// Goes on at `time` (s) from the solids, if any, of a scene that had only the first of these colliders,
  /// bodies, cloths and soft bodies.
  void take_over(const Solids* previous, double time);

  /// See SolidSet.
  std::uint32_t write_transforms(gpu::Buffer& transforms, const Vec3& origin) const;

  /// These wait for the GPU. The first has the colliders' and the bodies'.
  std::vector<collision::Pose> read_poses() const;
  std::vector<SurfaceState> read_rigid_surfaces() const;
  std::vector<RopeState> read_ropes() const {
    return bodies_.ropes().read(bodies_.joints().read_rope_forces());
  }
  std::vector<RopeLoads> read_rope_loads() const;
  std::vector<Contact> contacts() const;
  Later<std::optional<RayHit>> raycast(const std::shared_ptr<gpu::Context>& context, const Vec3& origin,
                                       const Vec3& direction) const;
  /// A box around each shape that moves.
  std::vector<Box> read_moving_boxes() const;
  Later<std::vector<BodyState>> read_bodies(const std::shared_ptr<gpu::Context>& context) const;

  static std::vector<gpu::Shader> shaders();

 private:
  static gpu::Shader raycast_shader();
  static gpu::Shader transforms_shader();
  void move_colliders() const;
  /// Those that have a BodyState, in its order.
  std::vector<std::uint32_t> measured_shapes() const;
  std::vector<const gpu::Table*> tables() const;
  glm::dvec3 read_position(std::uint32_t shape) const;
  void note_absent(std::span<const collision::Pose> poses, std::uint32_t first_shape);

  gpu::Context* context_;
  const Model* model_;
  collision::Surfaces surfaces_;
  rigid::Kinematics kinematics_;
  rigid::FittedPoses fitted_poses_;
  rigid::Pistons pistons_;
  rigid::Bodies bodies_;
  std::optional<geometry::AccelerationTable> acceleration_;
  gpu::Dispatch accelerate_;
  std::optional<deformable::Deformables> deformables_;
  std::optional<rigid::LoadIntegrals> load_integrals_;  ///< Once they are wanted
  std::vector<bool> absent_;                            ///< By shape
  struct Hold {
    std::uint32_t shape;
    Vec3 center;        ///< Of the grip
    glm::dvec3 offset;  ///< m, from there to the body
  };
  std::optional<Hold> hold_;
};

}  // namespace myriad::solids
