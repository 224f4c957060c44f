#pragma once
// What the host and the shaders of cloth and soft bodies share.

#include <string>

#include "collision/records.hpp"
#include "gpu/kernel.hpp"

namespace myriad::deformable {

/// Of all cloths and soft bodies together.
inline constexpr std::uint64_t max_nodes = std::uint64_t{1} << 25U;
inline constexpr std::uint32_t max_materials = 2 * max_scene_objects;

/// The flags of "deformable/nodes.wgsl".
inline constexpr std::uint32_t carried_bit = 32;  ///< Its pin is loose, or on a collider
inline constexpr std::uint32_t sewn_bit = 64;
inline constexpr std::uint32_t pinned_bit = 128;
inline constexpr std::uint32_t links_shift = 8;

/// The marks of "deformable/contacts/stars.wgsl".
inline constexpr std::uint32_t layered_bit = max_materials;  ///< At rest, another part of its cloth is near
/// Two vertices of one piece never meet if both are tangled, nor two of different pieces if both are crossed.
inline constexpr std::uint32_t tangled_bit = 2 * max_materials;
inline constexpr std::uint32_t crossed_bit = 4 * max_materials;
inline constexpr std::uint32_t near_tangle_bit = 8 * max_materials;  ///< Some vertex of its star is either
inline constexpr std::uint32_t rays_shift = 13;

inline constexpr std::uint32_t max_listed = 12;  ///< Contacts that one node lists
inline constexpr std::uint32_t max_planes = 6;   ///< Three of its own, and three of its faces'
/// Four to a row; see "deformable/contacts/crowd_format.wgsl".
inline constexpr std::uint32_t max_noted = 48;
/// Of the continuous test, and the first so many of those; see "deformable/contacts/zones.wgsl".
inline constexpr std::uint32_t zone_rounds = 8;
inline constexpr std::uint32_t nudging_rounds = 3;

/// Of the lists between two levels; see "deformable/implicit/blocks.wgsl".
inline constexpr std::uint32_t weight_shift = 25;
inline constexpr std::uint32_t whole_weight = 127;
/// What a node's own block of the stiffness, and a coarse node's bound on it, are multiplied by to be safe.
inline constexpr double fine_margin = 2.8;
inline constexpr double coarse_margin = 1.3;
/// The same for a bound on all of a node's stiffness, which leaves room for its contacts.
inline constexpr double contact_margin = 1.4;

/// The sum of the squares of a cell's cofactors, 3 at rest, up to which it keeps its whole bulk modulus.
inline constexpr std::uint32_t widest_cofactor = 4;
inline constexpr std::uint32_t absurd_speed = 3000;  ///< m/s
/// In substeps: how far ahead elastic forces are taken.
inline constexpr double lead_share = 0.5;

/// s^2; see stable_square in "deformable/implicit/blocks.wgsl".
inline double stable_square(double substep) {
  return (1 + 2 * lead_share) / 4 * substep * substep;
}

/// One cloth or soft body.
struct Material {
  gpu::Vec3f wind;       ///< m/s
  gpu::Vec3f cell_size;  ///< m
  float size = 0;        ///< m, of the gusts
  float air_density = 0;
  float areal_density = 0;
  float shear_ratio = 0;  ///< Of shear stiffness to stretch stiffness
  float buckling_strain = 0;
  float bend_stiffness = 0;
  float youngs_modulus = 0;
  float shear_modulus = 0;
  float bulk_modulus = 0;  ///< Lame's lambda + mu
  float damping = 0;
  float root_friction = 0;
  float stretch_stiffness = 0;
  float pressure = 0;
  float tear_strain = 0;  ///< 0 if it never tears
  std::uint32_t meets_itself = 0;
  std::uint32_t has_pins = 0;
  std::uint32_t anchor = 0;  ///< One of its nodes, and a pinned one if there is any

  void describe(gpu::RecordLayout& record) const {
    record.named("Material").field("wind", wind).field("cell_size", cell_size).field("size", size);
    record.field("air_density", air_density).field("areal_density", areal_density);
    record.field("shear_ratio", shear_ratio).field("buckling_strain", buckling_strain);
    record.field("bend_stiffness", bend_stiffness).field("youngs_modulus", youngs_modulus);
    record.field("shear_modulus", shear_modulus).field("bulk_modulus", bulk_modulus);
    record.field("damping", damping)
        .field("root_friction", root_friction)
        .field("stretch_stiffness", stretch_stiffness);
    record.field("pressure", pressure).field("tear_strain", tear_strain).field("meets_itself", meets_itself);
    record.field("has_pins", has_pins).field("anchor", anchor);
  }
};

/// A time step is cut into intervals, each with one search for contacts; those into bending steps,
/// each with one reckoning of bending and air; and those into substeps. The times are those of the longest
/// time step.
struct alignas(16) SubstepSchedule {
  float intervals = 1;     ///< In a time step
  float substeps = 1;      ///< In an interval
  float interval = 0;      ///< s
  float bending_step = 0;  ///< s
  float substep = 0;       ///< s
  float lead = 0;          ///< s
  float speed = 0;         ///< m/s, the highest to be expected
  float firmness = 1;      ///< See "deformable/contacts/solve_planes.wgsl"
  float blur = 0;  ///< m^2; between nodes whose covers add up to its root, a round of diffusion is whole

  void describe(gpu::RecordLayout& record) const {
    record.named("SubstepSchedule").field("intervals", intervals).field("substeps", substeps);
    record.field("interval", interval).field("bending_step", bending_step).field("substep", substep);
    record.field("lead", lead).field("speed", speed).field("firmness", firmness).field("blur", blur);
  }
};

/// Nodes are the cloths' vertices, then the proxies, and then the lattices' points.
struct alignas(16) Counts {
  std::uint32_t cloth_end = 0;
  std::uint32_t surface_end = 0;
  std::uint32_t nodes = 0;
  std::uint32_t wet_end = 0;       ///< surface_end if there is fluid, else 0
  std::uint32_t paired_end = 0;    ///< Likewise, if nodes can meet
  std::uint32_t reacting_end = 0;  ///< Likewise, if there are bodies
  std::uint32_t faces = 0;         ///< Of cloth
  std::uint32_t cells = 0;
  std::uint32_t carried = 0;  ///< Nodes whose pins are loose, or on a collider
  std::uint32_t levels = 0;   ///< Coarse ones

  void describe(gpu::RecordLayout& record) const {
    record.named("Counts").field("cloth_end", cloth_end).field("surface_end", surface_end);
    record.field("nodes", nodes).field("wet_end", wet_end).field("paired_end", paired_end);
    record.field("reacting_end", reacting_end).field("faces", faces).field("cells", cells);
    record.field("carried", carried).field("levels", levels);
  }
};

struct alignas(16) Level {
  std::uint32_t nodes = 0;
  std::uint32_t is_top = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("Level").field("nodes", nodes).field("is_top", is_top);
  }
};

/// See "deformable/contacts/zones.wgsl".
struct alignas(16) Rounds {
  gpu::Atomic failures;  ///< A bit for each round
  gpu::Atomic crowd;     ///< See "deformable/contacts/crowd_format.wgsl"
  gpu::Atomic straying;  ///< Units
  gpu::Atomic touching;  ///< See "deformable/contacts/find_touching.wgsl"

  void describe(gpu::RecordLayout& record) const {
    record.named("Rounds").field("failures", failures).field("crowd", crowd).field("straying", straying);
    record.field("touching", touching);
  }
};

/// The complements of the bits of the first blow-up's time and node; 0 for none.
struct alignas(16) Fault {
  gpu::Atomic time;
  gpu::Atomic node;

  void describe(gpu::RecordLayout& record) const {
    record.named("Fault").field("time", time).field("node", node);
  }
};

/// A dispatch that binds a count of what is done, such as `substeps_done`, with that set.
gpu::Dispatch after(std::uint32_t done, gpu::Dispatch dispatch);

/// The shader "deformable/NAME.wgsl".
gpu::Shader deformable_shader(const std::string& name, const std::string& more_declarations = "");

}  // namespace myriad::deformable
