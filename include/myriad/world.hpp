#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "myriad/device.hpp"
#include "myriad/export.hpp"
#include "myriad/grip.hpp"
#include "myriad/later.hpp"
#include "myriad/scene.hpp"
#include "myriad/stirrer.hpp"

struct WGPUCommandEncoderImpl;

namespace myriad {

struct FluidParticle {
  Vec3 position{};                  ///< m; y is 0 in two dimensions
  std::array<float, 3> velocity{};  ///< m/s
  float density = 0;                ///< kg/m^3
  float pressure = 0;               ///< Pa, above the air's
  std::uint64_t id =
      0;  ///< Unique, and the particle's for life; some numbers go unused. 0 if compact without output.ids
  std::uint32_t material = 0;  ///< Its place in materials_of
};

struct PlainParticle {
  Vec3 position{};                  ///< m; y is 0 in two dimensions
  std::array<float, 3> velocity{};  ///< m/s
  /// n sources + source, for a source's nth particle. The scene's `particles` count first, then its emitters
  /// of them.
  std::uint64_t id = 0;
};

enum class WhitewaterKind : std::uint8_t { foam, spray, bubble };

struct WhitewaterParticle {
  Vec3 position{};                  ///< m; y is 0 in two dimensions
  std::array<float, 3> velocity{};  ///< m/s
  float age = 0;                    ///< s
  WhitewaterKind kind = WhitewaterKind::foam;
  std::uint64_t id = 0;  ///< Unique, and the particle's for life
};

/// particles = seeded + emitted - removed. Counts are of all ranks together.
struct Statistics {
  std::uint64_t particles = 0;
  std::uint64_t seeded = 0;
  std::uint64_t emitted = 0;
  std::uint64_t removed = 0;
  std::uint64_t chunks = 0;
  std::uint64_t peak_chunks = 0;
  double sound_speed = 0;   ///< m/s; 0 for an incompressible fluid
  double wall_seconds = 0;  ///< Spent stepping, until the GPU had finished
  std::uint64_t fluid_particles = 0;
  std::uint64_t plain_particles = 0;
  std::uint64_t asleep = 0;               ///< Of the fluid's
  std::uint64_t paged_bytes = 0;          ///< Moved between the host and the GPU by paging
  std::uint64_t own_fluid_particles = 0;  ///< On this rank
  std::uint64_t own_plain_particles = 0;
  double peak_imbalance = 1;              ///< The most awake fluid that a rank ever held, over the mean
  std::uint64_t exchanged_bytes = 0;      ///< Of fluid, sent between ranks
  double exchange_seconds = 0;            ///< That the slowest rank spent on them, waiting included
  std::uint64_t pressure_iterations = 0;  ///< Of the FLIP solver, since this world was made or resumed
  std::uint64_t whitewater = 0;           ///< Alive, and not among `particles`
  std::uint64_t own_whitewater = 0;
};

struct StageTime {
  std::string name;
  double seconds = 0;  ///< Of GPU time per step
};

/// What a scene would start with on a device.
struct Estimate {
  std::uint64_t particles = 0;
  std::uint64_t chunks = 0;
  std::uint64_t gpu_bytes = 0;
  double time_step = 0;          ///< s
  double sound_speed = 0;        ///< m/s
  std::uint64_t host_bytes = 0;  ///< Of what is paged out
  std::uint64_t emitted_fluid =
      0;  ///< About the most particles that emitters and inlets add in the scene's duration
  std::string step_material{};  ///< The one whose surface tension sets the time step, if any does
  /// The cloths and soft bodies that start through themselves or each other, each with its count of such
  /// faces.
  std::vector<std::pair<std::string, std::uint64_t>> tangles{};
};

/// What may join a world while it runs. Times count from the world's start.
struct Additions {
  std::vector<FluidVolume> volumes{};  ///< Less what would lie in the water that is there
  std::vector<Collider> colliders{};   ///< These and the bodies remove the water that is in their way
  std::vector<Body> bodies{};
  std::vector<Emitter> emitters{};  ///< None starts before now
  std::vector<Sink> sinks{};
  std::vector<Cloth> cloths{};  ///< No collider that moves may carry the pins of these or the soft bodies
  std::vector<SoftBody> soft_bodies{};
};

/// A world at one time; see World::snapshot. Copies share their memory.
struct Snapshot {
  struct Records;
  std::shared_ptr<const Records> records;
};

/// Sizes a scene without allocating it. Refuses what World's constructor would refuse.
MYRIAD_API Estimate estimate(const Device& device, const Scene& scene);

/// A scene in motion. On one device and driver its state depends only on the scene and on the times
/// given to advance_to, never on how space is cut into chunks, on what is paged to the host or on the number
/// of ranks.
class MYRIAD_API World {
 public:
  static constexpr std::uint64_t no_step_limit = std::numeric_limits<std::uint64_t>::max();

  /// Seeds the scene. Throws a SceneError for a bad value, and an InputError, before it allocates
  /// anything, for a scene too large for the device and the host together.
  World(const Device& device, const Scene& scene);
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Steps until time() is exactly `time` (s) or steps() is `last_step`, and returns whether `time` was
  /// reached. Pausing at a step and going on to the same time does not change the result.
  /// After a blow-up this throws a SimulationError, as does any later use of the particles.
  bool advance_to(double time, std::uint64_t last_step = no_step_limit);

  /// Whether the world stays on one GPU and steps without the host, as record_to needs.
  bool can_record() const;
  /// As advance_to and with the same result, but the steps go into your encoder, and nothing waits for them.
  /// Submit it before any other use of the world but time(), scene() and ParticleVertices::record. The next
  /// use waits for the steps, takes any that the GPU had to leave to the host, and throws after a blow-up.
  void record_to(double time, WGPUCommandEncoderImpl* encoder);
  /// As record_to, but it does not wait for earlier frames either, nor does steering after it. The host hears
  /// of each frame later, in less than a kilobyte. Steps that did not fit a frame join the next, so the
  /// result may depend on when that news comes. If the GPU needs the host, or is 60 frames behind, this
  /// records nothing and returns false: call catch_up() then. A frame spans at most 1 s.
  bool try_record_to(double time, WGPUCommandEncoderImpl* encoder);
  /// Waits for the recorded steps, takes any that the GPU had to leave, and throws after a blow-up.
  void catch_up();

  /// Lays the world out anew, which takes about as long as making it and holds it twice meanwhile. scene()
  /// grows to match. The sound speed stays, ids of emitted particles change, and a stirrer, grip or region of
  /// interest is dropped. After an InputError the world is as it was.
  void add(const Additions& more);
  /// Adds a body, which displaces the water in its way, and returns its name. That takes only a small upload
  /// if the world has a slot for it and bodies much like it. Otherwise the world is laid out anew as by
  /// add(), with twice the slots. In scene(), it takes the place of one that was spawned and removed, or else
  /// comes last.
  std::string spawn(Body body);
  /// Takes the named body out, with its joints, and frees the ends of its ropes. scene() keeps an entry for
  /// it.
  void remove(const std::string& name);
  /// Takes a collider from where it is to a keyframe, along a straight line. Its motion must be empty or a
  /// table, which this replaces in scene().
  void move_collider(const std::string& name, const Keyframe& to);
  /// Gives the named body that position, orientation, velocity and angular velocity at once.
  void place_body(const BodyState& body);
  /// Pushes the named body with `force` (N) until the next time that it is advanced to. The torque is that
  /// which the force has now at the point `at` (m); default: the centre of mass. Forces add up.
  void apply_force(const std::string& name, const Vec3& force, const std::optional<Vec3>& at = std::nullopt);

  /// Keeps what a checkpoint would, in the host's memory.
  Snapshot snapshot() const;
  /// Goes back to a snapshot, from where the world goes on as it did then. Like add(), it holds the world
  /// twice meanwhile, and drops a stirrer, a grip or a region of interest.
  void restore(const Snapshot& snapshot);

  /// Freezes the fluid outside a box, to whole tiles, until another or none is given. Frozen fluid keeps its
  /// state and acts as a wall. Throws an InputError unless the scene has simulation.sleep.
  void set_region_of_interest(const std::optional<Box>& region);

  /// Stirs in every step until another stirrer or none is given, and wakes the water that sleeps near it.
  /// A checkpoint does not keep it. Throws an InputError for a bad value.
  void set_stirrer(const std::optional<Stirrer>& stirrer);

  /// Pulls in every step until another grip or none is given. It keeps its hold for as long as only the
  /// target changes. A checkpoint does not keep it. Throws an InputError for a bad value.
  void set_grip(const std::optional<Grip>& grip);

  double time() const;  ///< s
  /// Those of the fluid; without any, those of the solids that move; else those of the plain particles.
  std::uint64_t steps() const;
  const Scene& scene() const;
  Statistics statistics() const;

  /// The values of each of the scene's probes, in its order: three for a velocity, otherwise one.
  std::vector<std::vector<double>> read_probes() const;

  /// Hands over every fluid particle of this rank once, a block at a time and in no set order.
  void read_fluid(const std::function<void(std::span<const FluidParticle>)>& receive) const;

  /// The same for plain particles. Those with an id below `first_id` are skipped at no cost.
  void read_particles(const std::function<void(std::span<const PlainParticle>)>& receive,
                      std::uint64_t first_id = 0) const;

  /// The same for foam, spray and bubbles.
  void read_whitewater(const std::function<void(std::span<const WhitewaterParticle>)>& receive) const;

  /// The scene's bodies with their repeats but for those removed, and then its colliders that have names.
  std::vector<BodyState> read_bodies() const;
  std::vector<JointState> read_joints() const;
  std::vector<RopeState> read_ropes() const;
  /// Those that bore a force at the end of the last step.
  std::vector<Contact> contacts() const;
  /// A ray that starts inside a box or a sphere meets it at once.
  std::optional<RayHit> raycast(const Vec3& origin, const Vec3& direction) const;
  /// The scene's cloths, and then its soft bodies.
  std::vector<SurfaceState> read_surfaces() const;
  /// The scene's colliders, the pistons of its waves and then its bodies, as the solver sees them.
  std::vector<SurfaceState> read_rigid_surfaces() const;

  /// The same once all that is submitted so far has run, without waiting for it. A result may outlive the
  /// world.
  Later<std::vector<BodyState>> read_bodies_later() const;
  Later<std::vector<SurfaceState>> read_surfaces_later() const;
  Later<std::optional<RayHit>> raycast_later(const Vec3& origin, const Vec3& direction) const;
  /// This does wait for pages and other ranks.
  Later<std::vector<std::vector<double>>> read_probes_later() const;

  /// 32 hexadecimal digits that stand for the whole state but the whitewater, in whatever order it is stored.
  std::string state_hash() const;

  /// Takes `steps` more steps and times their stages. Empty if the device has no timestamps.
  std::vector<StageTime> profile(std::uint64_t steps);

  /// How many other particles lie within the kernel's reach of a particle, on average.
  double mean_neighbours() const;

  /// For Myriad's own layers; not a stable interface.
  struct State;
  explicit World(std::unique_ptr<State> state);
  State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace myriad
