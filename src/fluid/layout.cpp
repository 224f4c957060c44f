#include "fluid/layout.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "fluid/sleep.hpp"
#include "myriad/error.hpp"
#include "space/store/cell_table.hpp"
#include "space/store/chunk_scratch.hpp"

namespace myriad::fluid {
namespace {

constexpr double entry_bytes = space::CellTable::bytes_per_entry;
// A scratch list has this many table entries for each slot, and at most this share of the GPU's room.
constexpr double entries_per_slot = 2;
constexpr double scratch_share = 0.7;
// Each chunk costs the host time, so a huge world spends 2 bytes a particle on a longer scratch list.
constexpr double ample_chunks = 64;
// Old pages outlive the new ones beside them for a while.
constexpr double page_overlap = 1.1;
// Particles. Smaller chunks would be mostly halo.
constexpr double least_share = 1 << 17;

double list_bytes(const Model& model) {
  return static_cast<double>(model.encoding.records() * space::record_bytes);
}

double scratch_bytes_per_slot(const Model& model) {
  return static_cast<double>(space::ChunkScratch::bytes_per_slot(model.encoding) + model.bytes_per_slot()) +
         entries_per_slot * entry_bytes;
}

void require_memory(const gpu::Context& context, const space::Encoding& encoding, double particles,
                    const system::Room& room) {
  const double bytes =
      page_overlap * particles * static_cast<double>(encoding.bytes()) / context.communicator().size();
  if (bytes <= room.host + room.gpu * (1 - scratch_share) || bytes * page_overlap <= room.gpu) return;
  throw SceneError("fluid.spacing",
                   fmt::format("about {:.3g} particles need at least {} of memory{}; {} has {} to give, and "
                               "the host {}. Use a larger spacing{}",
                               particles, gpu::format_bytes(bytes),
                               context.communicator().is_spread() ? " on each rank" : "", context.info().name,
                               gpu::format_bytes(room.gpu), gpu::format_bytes(room.host),
                               encoding.compact ? "" : ", or simulation.precision = \"compact\""));
}

// Its mask has a bit for each site, and must fit one binding.
void require_room(const gpu::Context& context, const std::string& key, const ShapeLattice& lattice,
                  double bytes_left) {
  const auto most = 8 * static_cast<double>(context.max_binding_bytes());
  if (lattice.births.most > most)
    throw SceneError(key, fmt::format("the box around its shape holds {:.3g} particles, and bindings of {} "
                                      "allow {:.3g}; use a larger fluid.spacing",
                                      lattice.births.most, gpu::format_bytes(most / 8), most));
  if (bytes_left <= 0)
    throw SceneError(key, fmt::format("the box around its shape needs {} of GPU memory, which {} does not "
                                      "have; use a larger fluid.spacing",
                                      gpu::format_bytes(lattice.gpu_bytes()), context.info().name));
}

}  // namespace

// However the water spreads: halos and room to grow double the lists, and a table is cut up only when it is
// large.
double Layout::most_resident_bytes() const {
  const double slots = std::min(1.2 * most_particles + (1 << 15), static_cast<double>(limits.particles));
  const double entries = std::min({space::table_entries(model->grid, model->grid.cells(), model->table),
                                   static_cast<double>(limits.table_entries), std::max(0x1p22, 16 * slots)});
  const bool is_whole = slots < static_cast<double>(limits.particles) &&
                        space::table_entries(model->grid, model->grid.cells(), model->table) <= entries &&
                        !model->grid.periodic() && emitters.empty() &&
                        limits.allow(model->grid, model->grid.cells());
  // Small chunks are mostly halo.
  const double copies = limits.brick_bits == 0 && slots == static_cast<double>(limits.particles) ? 12 : 3;
  const double lists = is_whole ? most_particles : copies * most_particles + 4 * std::min(slots, 0x1p16);
  return lists * list_bytes(*model) +
         (is_whole ? most_particles : slots) * static_cast<double>(model->bytes_per_slot()) +
         entries * entry_bytes;
}

// Water that splashes spreads over several times the room that it takes at rest.
system::Room Layout::set_aside_for_solver(const gpu::Context& context, double emitted, system::Room room) {
  wet.loose_particles = sites;
  wet.ranks = context.communicator().size();
  for (const Lattice& lattice : lattices) {
    const geometry::Bounds box = lattice.shape.enclosure(model->grid);
    wet.boxes.push_back(
        {glm::floor(glm::max(box.low, 0.0)), glm::ceil(glm::min(box.high, model->grid.far_corner()))});
    wet.loose_particles -= lattice.count();
  }
  const double least = model->solver_bytes(wet);
  if (least > room.gpu) {
    throw SceneError("fluid.spacing",
                     fmt::format("the solver's grid needs at least {} of GPU memory{}, and {} has {} to "
                                 "give. Use a larger spacing",
                                 gpu::format_bytes(least), wet.ranks > 1 ? " on each rank" : "",
                                 context.info().name, gpu::format_bytes(room.gpu)));
  }
  room.gpu -= std::clamp(room.gpu / 2, least,
                         4 * model->solver_bytes({wet.boxes, wet.loose_particles + emitted, wet.ranks}));
  return room;
}

void Layout::choose_limits(const gpu::Context& context, const Scene& scene, const system::Room& room) {
  const space::Encoding& encoding = model->encoding;
  const std::uint64_t binding = context.max_binding_bytes();
  const auto limits_for = [&](std::uint64_t particles) {
    return space::ChunkLimits::from(binding, model->table, model->particles_per_cell(),
                                    model->grid.dimensions(), particles);
  };
  limits = limits_for(binding);
  paged = encoding.compact || scene.simulation.sleep || context.communicator().is_spread() ||
          most_resident_bytes() > room.gpu;
  if (!paged) return;

  const double spare = room.gpu - (scene.simulation.sleep ? double{Sleep::gpu_bytes} : 0);
  const double per_slot = scratch_bytes_per_slot(*model);
  // One cell with its halo, and some to spare.
  const double least_slots =
      1.25 * std::pow(2 * model->table.halo + 1, model->grid.dimensions()) * model->particles_per_cell() +
      1024;
  const double ample_slots =
      std::max(static_cast<double>(model->ample_slots_in_pages), most_particles / ample_chunks);
  double slots = std::min(scratch_share * spare / per_slot, ample_slots);
  // With a few chunks, a rank needs a small scratch list and has work to overlap with its messages.
  if (context.communicator().is_spread())
    slots = std::min(slots, std::max(most_particles / context.communicator().size() / 2, least_share));
  slots = std::max(slots, least_slots);
  if (slots * per_slot > spare) {
    throw InputError(fmt::format("the fluid needs at least {} more GPU memory, even in pages",
                                 gpu::format_bytes(slots * per_slot - spare)));
  }
  limits = limits_for(std::min((binding - 16) / encoding.bytes(), static_cast<std::uint64_t>(slots)));
  limits.table_entries =
      std::min(limits.table_entries,
               static_cast<std::uint64_t>(entries_per_slot * static_cast<double>(limits.particles)));
  limits.table.rings =
      model->table.halo + model->grid.stray().x;  // Pages are read before their particles move.
  limits.max_cells = encoding.max_cells() - 8;
  pool_bytes = static_cast<std::uint64_t>(spare - static_cast<double>(limits.particles) * per_slot);
}

Layout::Layout(gpu::Context& context, const Scene& scene, const Model& fluid, system::Room room,
               const SeedSource& seed_source)
    : model(&fluid), lattices(lay_lattices(scene, fluid)), is_under_way(seed_source != nullptr) {
  // A histogram takes time in proportion to the scene, so a hopeless one is refused on its largest volume
  // alone.
  double at_least = 0;
  for (const Lattice& lattice : lattices) {
    sites += lattice.count();
    at_least = std::max(at_least, lattice.count() * (lattice.shape.radius > 0 ? 0.5 : 1));
  }
  require_memory(context, model->encoding, at_least, room);
  for (const FluidVolume& volume : scene.fluid.volumes) {
    if (!volume.points) continue;
    if (!seed_source) add_seeds(*model, volume, static_cast<std::uint64_t>(sites), seeds);
    sites += static_cast<double>(volume.points->positions.size());
  }
  if (model->encoding.has_ids && sites >= space::dead_id) {
    throw SceneError(
        "fluid.spacing",
        fmt::format("the boxes around the volumes hold {:.3g} sites, and ids can number {}; use a larger "
                    "spacing, or compact precision without output.ids",
                    sites, space::dead_id));
  }
  emitters = lay_emitters(scene, *model, model->encoding.has_ids ? static_cast<std::uint32_t>(sites) : 0);
  const double emitted = count_emitted(emitters, *model, scene.simulation.duration);
  double lattice_bytes = 0;
  for (const FluidEmitter& emitter : emitters) {
    if (!emitter.lattice) continue;
    lattice_bytes += emitter.lattice->gpu_bytes();
    require_room(context, emitter.key, *emitter.lattice, room.gpu - lattice_bytes);
  }
  room.gpu -= lattice_bytes;
  most_particles = sites + std::min(emitted, model->grid.cells().volume() * model->particles_per_cell());
  room = set_aside_for_solver(context, most_particles - sites, room);
  choose_limits(context, scene, room);
  space::refuse_too_many_chunks(limits, at_least);

  if (seed_source) {
    inheritance = seed_source(*this);
    seeds = std::move(inheritance.added);
    lattices.clear();
  }
  arrange(seeds);
  if (!seed_source) {
    drop_repeats(seeds);
    refuse_crowding(*model, seeds);
  }

  const space::Histogram histogram = predict_histogram();
  double particles = 0;
  for (const space::Bin& bin : histogram) particles += static_cast<double>(bin.count);
  require_memory(context, model->encoding, particles, room);
  newborns = predict_newborns(emitters, *model, limits.brick_bits);
  plan = space::plan_chunks(model->grid, limits, histogram, newborns);

  const auto slots = static_cast<double>(plan.largest_capacity());
  if (paged) {
    const double pages = page_overlap * particles * static_cast<double>(model->encoding.bytes()) /
                         context.communicator().size();
    needed.host = std::max(pages - static_cast<double>(pool_bytes), 0.0);
    const double staging =
        needed.host > 0 || scene.simulation.sleep
            ? 0
            : static_cast<double>((gpu::TransferQueue::slots + 1) * model->encoding.bytes());
    needed.gpu = lattice_bytes + model->solver_bytes(wet) + pages - needed.host +
                 (plan.chunks.size() > 1 ? static_cast<double>(limits.particles) : slots) *
                     (scratch_bytes_per_slot(*model) - staging);
    return;
  }
  needed.gpu = lattice_bytes + model->solver_bytes(wet) +
               slots * static_cast<double>(model->bytes_per_slot()) +
               static_cast<double>(plan.largest_table(model->grid, limits.table)) * entry_bytes;
  for (const space::PlannedChunk& chunk : plan.chunks)
    needed.gpu += static_cast<double>(chunk.capacity) * list_bytes(*model);
}

space::Histogram Layout::predict_histogram() const {
  space::Histogram histogram = fluid::predict_histogram(lattices, model->grid, limits.brick_bits);
  std::ranges::copy(take_histogram(seeds, limits.brick_bits), std::back_inserter(histogram));
  std::ranges::copy(inheritance.histogram, std::back_inserter(histogram));
  return histogram;
}

void require_particles(const Scene& scene, std::uint64_t seeded) {
  if (seeded == 0 && !scene.fluid.volumes.empty()) {
    throw SceneError("fluid.volumes",
                     "no particle fits: every volume is thinner than half the spacing, or lies inside a "
                     "collider. For a vessel, give the collider hollow = true");
  }
}

}  // namespace myriad::fluid
