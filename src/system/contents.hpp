#pragma once
// What systems show to the renderer, the writers and the callers of a world.

#include "myriad/renderer.hpp"
#include "myriad/sampler.hpp"
#include "space/store/store.hpp"
#include "system/integrals.hpp"

namespace myriad::system {

/// Particles that shaders can read where they lie.
class ParticleSet {
 public:
  struct Appearance {
    Sight::Kind kind = Sight::Kind::particles;  ///< `fluid`, `particles` or `whitewater`
    const geometry::Grid* grid = nullptr;
    /// WGSL that declares the batches' bindings, has what declare_grid() gives, and defines
    /// `fn particle_in(slot: u32) -> ShownParticle`; see "system/shown_particle.wgsl".
    std::string wgsl{};
    double radius = 0;   ///< m, as a sphere
    double spacing = 0;  ///< m, between those of a liquid at rest
    /// What a particle tells besides its speed, and the most to be expected of each.
    Colouring quantity = Colouring::age;
    double top_quantity = 0;
    double top_speed = 0;  ///< m/s
  };
  struct Batch {
    space::Piece piece;
    /// The quantity is offset + scale x ShownParticle.value.
    double offset = 0;
    double scale = 1;
    /// The id is first_id + id_step x ShownParticle.number.
    std::uint32_t first_id = 0;
    std::uint32_t id_step = 1;
  };

  virtual ~ParticleSet() = default;

  virtual Appearance appearance() const = 0;
  /// Offers each of this rank's particles once, unless its cells are not `wanted`. Work on a batch must be
  /// queued in the call.
  virtual void each_batch(const space::Store::Filter& wanted,
                          const std::function<void(const Batch&)>& work) = 0;
  /// The chunks of all ranks, if it has any.
  virtual std::vector<space::Residency> residencies() { return {}; }
  /// See World::read_particles.
  virtual void read_plain(const std::function<void(std::span<const PlainParticle>)>& /*receive*/,
                          std::uint64_t /*first_id*/) {}
  /// See World::read_whitewater.
  virtual void read_whitewater(const std::function<void(std::span<const WhitewaterParticle>)>& /*receive*/) {}
};

/// See the calls of World with these names.
class Liquid {
 public:
  using Readings = std::vector<std::vector<double>>;
  /// Some particles as they are stored, which takes less time and room than decoding them.
  struct Copy {
    std::size_t bytes = 0;
    /// May be called on any thread, while the world steps, for as long as the liquid exists.
    std::function<std::vector<FluidParticle>()> decode;
  };

  virtual ~Liquid() = default;

  /// The particles of read_fluid().
  virtual void copy_fluid(const std::function<void(Copy)>& receive) = 0;
  virtual void read_fluid(const std::function<void(std::span<const FluidParticle>)>& receive) = 0;
  virtual Readings read_probes() = 0;
  virtual Later<Readings> read_probes_later() = 0;
  virtual double mean_neighbours() = 0;
  virtual void set_region_of_interest(const std::optional<Box>& region) = 0;

  /// What the steps have added since the last call, for each pressure probe; see Goal::integrates.
  virtual std::vector<Integral> take_integrals() = 0;
  /// s. The last step's pressures and forces act until then, which may be before the step's end.
  virtual double acted_until() const = 0;
  /// s. Pressures that change faster than this belong to the method, and not to the water.
  virtual double acoustic_time() const = 0;
};

/// The most that the table of a collider which is steered may have.
inline constexpr std::uint32_t max_steering_keyframes = 64;

/// Solids, as meshes whose points shaders can read where they lie.
class SolidSet {
 public:
  struct Mesh {
    std::span<const Triangle> faces;
    std::size_t points;
    /// What the functions of wgsl() take: the mesh's tag, and first_point + a corner of a face.
    std::uint32_t tag;
    std::uint32_t first_point;
    const FileLayout* layout = nullptr;  ///< Of a cloth's or a soft body's frames
  };
  struct Instance {
    std::uint32_t mesh;
    std::uint32_t tag;
    Sight::Kind kind;
    std::size_t index;  ///< Among the scene's solids of that kind
  };

  virtual ~SolidSet() = default;

  /// Those that the renderer does not draw from the scene alone.
  virtual std::vector<Mesh> meshes() { return {}; }
  /// After meshes(). They change when a body is spawned or removed, but the meshes do not.
  virtual std::vector<Instance> instances() const { return {}; }
  /// WGSL that declares the bindings below and defines what "render/mesh_vertices.wgsl" asks for.
  virtual std::string wgsl() const { return {}; }
  /// Queues what a picture needs, whose points count from `anchor` (m).
  virtual gpu::Bindings show(const glm::dvec3& /*anchor*/) { return {}; }

  /// See the calls of World with these names.
  virtual std::vector<SurfaceState> read_rigid_surfaces() = 0;
  virtual std::vector<SurfaceState> read_surfaces() { return {}; }
  virtual Later<std::vector<SurfaceState>> read_surfaces_later() { return Later(read_surfaces()); }
  virtual Later<std::vector<BodyState>> read_bodies_later() { return Later(std::vector<BodyState>{}); }
  virtual std::vector<JointState> read_joints() { return {}; }
  virtual std::vector<RopeState> read_ropes() { return {}; }
  /// The same without their nodes.
  virtual std::vector<RopeLoads> read_rope_loads() { return {}; }
  /// As for a Liquid: the force and the torque of each BodyState, then those and the power of each
  /// JointState, and then the numbers of each RopeLoads. There may be none if no step has added to them.
  virtual std::vector<Integral> take_integrals() { return {}; }
  virtual std::vector<Contact> contacts() { return {}; }
  /// `direction` has a length of 1.
  virtual Later<std::optional<RayHit>> raycast(const Vec3& origin, const Vec3& direction) = 0;
  /// On one body, or on all.
  virtual void end_forces(std::optional<std::uint32_t> /*body*/) {}
  /// Queues the filling of a buffer with BodyTransform, which it makes long enough. Returns their count.
  virtual std::uint32_t write_transforms(gpu::Buffer& /*transforms*/, const Vec3& /*origin*/) { return 0; }
  /// The indices are those of the scene's lists, in which bodies count with their repeats.
  virtual void apply_force(std::uint32_t /*index*/, const Vec3& /*force*/,
                           const std::optional<Vec3>& /*at*/) {}
  virtual void steer_collider(std::uint32_t /*index*/, const Motion& /*motion*/) {}
  virtual void place_body(std::uint32_t /*index*/, const BodyState& /*state*/) {}
  virtual bool has_body(std::uint32_t /*index*/) const { return false; }
  /// Into a slot that has none. Returns false, and changes nothing, if the world must be laid out anew for
  /// it.
  virtual bool spawn_body(std::uint32_t /*index*/, const Body& /*body*/) { return false; }
  virtual void remove_body(std::uint32_t /*index*/) {}
  virtual void set_grip(const std::optional<Grip>& /*grip*/, std::optional<std::uint32_t> /*body*/) {}
};

struct Contents {
  std::vector<ParticleSet*> particles;
  Liquid* liquid = nullptr;
  SolidSet* solids = nullptr;  ///< Every world has these, if only its fixed boxes and spheres
};

}  // namespace myriad::system
