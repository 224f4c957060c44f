#include "meshing/reconstruction.hpp"

#include <fmt/format.h>

#include "base/assert.hpp"
#include "myriad/error.hpp"
#include "scene/meshing.hpp"
#include "world/mesh_room.hpp"

namespace myriad::meshing {
namespace {

Meshing checked(const Scene& scene, const Meshing& options) {
  scene::check_meshing(scene, options);
  return options;
}

Capacity capacity_for(gpu::Context& context, const Scene& scene, const Meshing& options) {
  const double room = std::min(world::meshing_bytes(context, scene, options),
                               0.9 * static_cast<double>(context.memory().left()));
  const ranks::Communicator& communicator = context.communicator();
  const Capacity capacity(communicator.min(static_cast<std::uint64_t>(room)),
                          communicator.min(context.max_binding_bytes()));
  const double nodes = Lattice(scene, options).most_nodes_for_a_tile();
  const auto is_enough = [&](const Capacity& given) {
    return static_cast<double>(given.nodes) >= nodes && given.slots >= 27;
  };
  if (!is_enough(Capacity(std::uint64_t{1} << 40U, communicator.min(context.max_binding_bytes()))))
    throw InputError(
        fmt::format("there is too little room to mesh the liquid in bindings of {}; allow 512 KiB",
                    gpu::format_bytes(static_cast<double>(context.max_binding_bytes()))));
  if (!is_enough(capacity))
    throw InputError(
        fmt::format("there is too little room to mesh the liquid, with {} of GPU memory free; allow more, or "
                    "set output.surface before the world is made, so that it leaves room",
                    gpu::format_bytes(room)));
  return capacity;
}

}  // namespace

Reconstruction::Reconstruction(gpu::Context& context, const Scene& scene, const Meshing& options)
    : context_(&context),
      lattice_(scene, checked(scene, options)),
      capacity_(capacity_for(context, scene, options)),
      contour_(context, lattice_, capacity_) {}

void Reconstruction::mesh(system::ParticleSet& particles, MaterialSet materials,
                          const collision::Surfaces* solids, SurfaceState& surface) {
  Sources sources(*context_, lattice_, particles, materials, solids);
  const CellBox all = lattice_.tiles();
  const Census census = take_census(sources, all);
  sources.set_top_speed(census.top_speed);
  contour_.begin(surface);
  const auto side =
      static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max({all.max.x, all.max.y, all.max.z}))));
  try {
    mesh_cube(sources, {glm::ivec3(0), glm::ivec3(side)}, census);
    contour_.finish();
  } catch (...) {
    contour_.abandon();
    throw;
  }
}

// Descends an octree, until the tiles that may have some surface fit in one block.
void Reconstruction::mesh_cube(const Sources& sources, const CellBox& cube, const Census& outer) {
  Census census{.width = outer.width, .occupied = {}};
  CellBox owned;
  for (const CellBox& row : outer.occupied) {
    if (!row.overlaps(cube)) continue;
    census.occupied.push_back(row);
    owned = owned.joined(row.clipped(cube));
  }
  owned = owned.clipped(lattice_.tiles());
  if (owned.empty()) return;
  if (capacity_.holds(lattice_, owned) && field_.fill(sources, capacity_, owned)) {
    if (context_->communicator().is_root()) contour_.add(sources, capacity_, field_, owned);
    return;
  }
  const int half = cube.size().x / 2;
  MYRIAD_ASSERT(half > 0);
  if (census.width > 2 && 2 * census.width > half) census = take_census(sources, owned);
  CellBox{glm::ivec3(0), glm::ivec3(2)}.for_each([&](const glm::ivec3& child) {
    mesh_cube(sources, {cube.min + child * half, cube.min + (child + 1) * half}, census);
  });
}

}  // namespace myriad::meshing
