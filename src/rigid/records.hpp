#pragma once

#include "collision/records.hpp"

namespace myriad::rigid {

/// How contacts see a solid.
enum class Form : std::uint8_t { box, sphere, hull, triangles, cylinder, capsule };

inline constexpr std::uint32_t part_rows = 10;
inline constexpr std::uint32_t bounds_rows = 5;
/// See "rigid/manifold.wgsl".
inline constexpr std::uint32_t manifold_points = 4;
inline constexpr std::uint32_t force_rows = manifold_points + 1;
inline constexpr std::uint32_t manifold_rows = 3 + 2 * manifold_points + force_rows;
inline constexpr std::uint32_t most_manifolds = 8;  ///< Of one pair
/// See "rigid/joint_table.wgsl".
inline constexpr std::uint32_t joint_rows = 8;
inline constexpr std::uint32_t joint_state_rows = 8;
/// See "rigid/rope_node.wgsl".
inline constexpr std::uint32_t rope_node_rows = 4;
/// See "rigid/colour.wgsl". The batches before the shared one are the colours.
inline constexpr std::uint32_t shared_batch = 12;
inline constexpr std::uint32_t asleep_batch = shared_batch + 1;
inline constexpr std::uint32_t bid_rounds = 6;
inline constexpr std::uint32_t colouring_passes = 5 + 2 * bid_rounds;
/// In each substep; see "rigid/solve.wgsl".
inline constexpr std::uint32_t solving_passes = 2 * (shared_batch + 2);

/// The loads that are kept for each collider and body. Checkpoints hold these as they are.
struct BodyLoads {
  gpu::Vec3f added_momentum;  ///< m/s; see "collision/loads.wgsl"
  gpu::Vec3f force;           ///< N, of the fluid
  gpu::Vec3f torque;          ///< N m, about the pose's position

  void describe(gpu::RecordLayout& record) const {
    record.named("BodyLoads").field("added_momentum", added_momentum).field("force", force);
    record.field("torque", torque);
  }
};

/// What a fluid on a grid expects of a body's step; see "fluid/flip/forecast.wgsl". Checkpoints hold these as
/// they are.
struct Forecast {
  gpu::Vec3f velocity;  ///< As the step began
  gpu::Vec3f spin;
  gpu::Vec3f force;  ///< N, that acts through it
  gpu::Vec3f torque;
  gpu::Vec3f held_force;  ///< N, that constraints have borne of late
  gpu::Vec3f held_torque;
  float added_mass = 0;  ///< kg
  float seconds = 0;     ///< Over which the water kicked; 0 if it has not

  void describe(gpu::RecordLayout& record) const {
    record.named("Forecast").field("velocity", velocity).field("spin", spin).field("force", force);
    record.field("torque", torque).field("held_force", held_force).field("held_torque", held_torque);
    record.field("added_mass", added_mass).field("seconds", seconds);
  }
};
inline constexpr std::uint32_t forecast_rows = sizeof(Forecast) / sizeof(gpu::Row);

struct Settings {
  float substep = 0;         ///< s, the longest
  float push_speed = 0;      ///< m/s, at which overlaps part at most
  float impact_speed = 0;    ///< m/s, below which nothing bounces
  float sticking_speed = 0;  ///< m/s, below which friction is static
  float sleep_speed = 0;     ///< m/s
  float sleep_time = 0;      ///< s; 0 if nothing sleeps
  float steps_in_a_fluid_step = 1;
  float particle_step = 0;            ///< s, if there are plain particles
  float water_density = 0;            ///< kg/m^3
  float spacing = 0;                  ///< m, of the fluid
  float rope_reach = 0;               ///< m, within which a rope's node looks for a solid
  std::uint32_t is_in_sph = 0;        ///< A fluid on a grid solves for the bodies' answer itself
  std::uint32_t lanes_for_pairs = 1;  ///< That share a body's search
  std::uint32_t most_substeps = 1;
  std::uint32_t joints = 0;
  std::uint32_t ropes = 0;  ///< They follow the joints in their tables
  std::uint32_t meets_nodes = 0;
  std::uint32_t capacity = 0;  ///< Of manifolds
  std::uint32_t pair_capacity = 0;
  std::uint32_t directory_mask = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("RigidSettings").field("substep", substep).field("push_speed", push_speed);
    record.field("impact_speed", impact_speed).field("sticking_speed", sticking_speed);
    record.field("sleep_speed", sleep_speed).field("sleep_time", sleep_time);
    record.field("steps_in_a_fluid_step", steps_in_a_fluid_step).field("particle_step", particle_step);
    record.field("water_density", water_density).field("spacing", spacing).field("rope_reach", rope_reach);
    record.field("is_in_sph", is_in_sph).field("lanes_for_pairs", lanes_for_pairs);
    record.field("most_substeps", most_substeps).field("joints", joints);
    record.field("ropes", ropes).field("meets_nodes", meets_nodes);
    record.field("capacity", capacity)
        .field("pair_capacity", pair_capacity)
        .field("directory_mask", directory_mask);
  }
};

/// Where each batch begins.
using BatchStarts = std::array<std::uint32_t, asleep_batch + 1>;

/// The first three count on when their lists are full.
struct Status {
  gpu::Atomic pairs;
  gpu::Atomic mesh_pairs;
  gpu::Atomic found;
  gpu::Atomic skipped;  ///< Steps that were not taken, since a list was full
  std::uint32_t kept = 0;
  std::uint32_t substeps = 0;
  std::uint32_t blown_up = 0;
  std::array<gpu::Atomic, asleep_batch + 1> counts{};
  BatchStarts starts{};
  BatchStarts joint_starts{};

  void describe(gpu::RecordLayout& record) const {
    record.named("RigidStatus").field("pairs", pairs).field("mesh_pairs", mesh_pairs).field("found", found);
    record.field("skipped", skipped).field("kept", kept).field("substeps", substeps);
    record.field("blown_up", blown_up)
        .field("counts", counts)
        .field("starts", starts)
        .field("joint_starts", joint_starts);
  }
};

/// What "rigid/parts.wgsl" needs.
std::string declare_parts();
/// What the solver has besides contacts.
enum class Links : std::uint8_t { none, joints, ropes };
/// The shader "rigid/NAME.wgsl".
gpu::Shader rigid_shader(const std::string& name, Links links = Links::none);

}  // namespace myriad::rigid
