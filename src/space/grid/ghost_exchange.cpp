#include "space/grid/ghost_exchange.hpp"

#include <bit>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::space {
namespace {

constexpr std::uint32_t lanes = 64;
constexpr std::uint64_t widest_texel = gpu::Volume::texel_bytes(gpu::TexelFormat::rgba32uint);

gpu::Shader copy_shader(int dimensions, gpu::TexelFormat format, bool packs, bool is_halved = false) {
  const auto words = static_cast<std::uint32_t>(gpu::Volume::texel_bytes(format) / sizeof(std::uint32_t));
  return {packs ? "space/grid/pack_ghosts.wgsl" : "space/grid/unpack_ghosts.wgsl",
          declare_tiling(dimensions) + gpu::declare_records<Patch>() + gpu::declare_constant("WORDS", words) +
              gpu::declare_constant("ONE_FLOAT", words == 1) +
              gpu::declare_constant("TWO_WORDS", words == 2) +
              gpu::declare_constant("FOUR_WORDS", words == 4) +
              gpu::declare_constant("HALVES_WIDE_VOLUMES", is_halved),
          lanes};
}

gpu::Shader adopt_shader(int dimensions) {
  return {"space/grid/adopt.wgsl", declare_tiling(dimensions) + gpu::declare_records<ForeignTile>(), lanes};
}

gpu::Shader border_shader() {
  return {"space/grid/mark_border.wgsl", gpu::declare_constant("BORDER", border_bit), lanes};
}

gpu::Buffer upload_for(gpu::Context& context, Tiling tiling, Region region) {
  tiling.region = static_cast<std::uint32_t>(region);
  return context.queue().upload("halos of the grid", tiling);
}

// A byte for each cell of the grid is more than most exchanges take.
std::uint64_t load_bytes_for(gpu::Context& context, const SparseGrid& grid) {
  const std::uint64_t tile_bytes = grid.extent().cells_per_tile() * widest_texel;
  return std::min({std::bit_ceil(std::max<std::uint64_t>(grid.tiling().fine_slots / 16, 8) * tile_bytes),
                   std::bit_floor(context.max_binding_bytes()), context.queue().block_bytes()});
}

// The bytes of the patches in one list.
std::uint64_t list_bytes(std::uint64_t load_bytes) {
  return load_bytes / 16;
}

std::uint64_t aligned(std::uint64_t offset) {
  return gpu::divide_rounding_up(offset, gpu::offset_alignment) * gpu::offset_alignment;
}

}  // namespace

std::vector<gpu::Shader> GhostExchange::shaders(int dimensions) {
  std::vector<gpu::Shader> all{adopt_shader(dimensions), border_shader()};
  for (const auto format :
       {gpu::TexelFormat::r32float, gpu::TexelFormat::rg32uint, gpu::TexelFormat::rgba32uint})
    for (const bool packs : {true, false}) all.push_back(copy_shader(dimensions, format, packs));
  for (const bool packs : {true, false})
    all.push_back(copy_shader(dimensions, gpu::TexelFormat::rgba32uint, packs, true));
  return all;
}

// A binding keeps its size wherever it starts, so both buffers are longer than what they hold.
GhostExchange::GhostExchange(gpu::Context& context, const SparseGrid& grid)
    : context_(&context),
      grid_(&grid),
      load_bytes_(load_bytes_for(context, grid)),
      block_(context, "halos of the grid", 2 * load_bytes_),
      patches_(context, "halos of the grid", 8 * list_bytes(load_bytes_)),
      border_tiling_(upload_for(context, grid.tiling(), Region::border)),
      interior_tiling_(upload_for(context, grid.tiling(), Region::interior)) {
  context.queue().clear(block_);  // wgpu would zero it later, unaware of writes through a dynamic offset.
}

template <class Item>
void GhostExchange::run_over(const gpu::Shader& shader, std::span<const Item> items) const {
  const gpu::Kernel& kernel = context_->kernel(shader);
  while (!items.empty()) {
    const auto some = items.first(std::min<std::size_t>(items.size(), load_bytes_ / sizeof(Item)));
    context_->queue().write(block_, std::as_bytes(some));
    context_->queue().run(
        kernel.over(some.size(), grid_->bindings() + gpu::Bindings{{"items", {block_, some.size_bytes()}}}));
    items = items.subspan(some.size());
  }
}

bool GhostExchange::connect(std::span<const gpu::Dispatch> opening) {
  const ranks::Communicator& communicator = context_->communicator();
  const TileCounts counts = grid_->read_counts();
  if (communicator.any(counts.overflowed.value != 0)) return false;
  const std::vector<HeldTile> own = grid_->read_tiles(counts);
  GhostPlan plan;
  context_->post().traffic().time(
      [&] { plan = {communicator, context_->crew(), grid_->extent(), grid_->tiling(), own, counts}; });
  grid_->write_counts(plan.counts());
  context_->queue().stage("tiles");
  if (plan.counts().overflowed.value == 0) {
    run_over<ForeignTile>(adopt_shader(grid_->extent().dimensions), plan.foreign());
    run_over<std::uint32_t>(border_shader(), plan.border());
    context_->queue().run(opening);
  }
  context_->queue().submit();

  uploaded_.clear();
  uploaded_bytes_ = 0;
  const PatchList::Room room{load_bytes_ / widest_texel, list_bytes(load_bytes_) / sizeof(Patch)};
  context_->crew().for_each(2 * paths_.size(), [&](std::size_t index) {
    Path& path = paths_[index / 2];
    const bool is_sent = index % 2 == 0;
    (is_sent ? path.sent : path.received) =
        list_patches(is_sent ? plan.sent() : plan.received(), grid_->extent(), path.route, path.level, room);
  });
  return !communicator.any(grid_->read_counts().overflowed.value != 0);
}

GhostExchange::Part GhostExchange::part(GhostRoute route, std::uint32_t level, const gpu::Bindings& field,
                                        gpu::TexelFormat format) {
  const gpu::Bindings bindings =
      grid_->bindings() + field +
      gpu::Bindings{{"block", {block_, load_bytes_}}, {"patches", {patches_, list_bytes(load_bytes_)}}};
  const auto kernel = [&](bool packs) {
    return context_->kernel(copy_shader(grid_->extent().dimensions, format, packs, field.size() > 1))
        .over(0, bindings);
  };
  const std::size_t path =
      std::ranges::find_if(paths_,
                           [&](const Path& one) { return one.route == route && one.level == level; }) -
      paths_.begin();
  if (path == paths_.size()) paths_.push_back({route, level});
  return {path, kernel(true), kernel(false), gpu::Volume::texel_bytes(format)};
}

GhostExchange::Leg GhostExchange::leg_of(std::span<const Part> parts,
                                         std::vector<PatchList> Path::* side) const {
  Leg leg;
  auto& [loads, parcel_bytes] = leg.manifest;
  for (const Part& part : parts) {
    for (const PatchList& list : paths_[part.path].*side) {
      if (loads.empty() || aligned(loads.back().bytes) + list.texels * part.texel_bytes > load_bytes_) {
        loads.emplace_back();
        leg.batches.emplace_back();
      }
      Manifest::Load& load = loads.back();
      load.bytes = aligned(load.bytes);
      leg.batches.back().push_back({&part, &list, load.bytes});
      for (const auto& [rank, texels] : list.runs) {
        const std::uint64_t bytes = texels * part.texel_bytes;
        load.pieces.push_back({rank, load.bytes, parcel_bytes[rank], bytes});
        parcel_bytes[rank] += bytes;
        load.bytes += bytes;
      }
    }
  }
  return leg;
}

// The patches stay on the GPU for the later exchanges of the step, as far as they fit.
void GhostExchange::run(gpu::Dispatch Part::* kernel, std::span<const Batch> batches) {
  for (const auto& [part, list, offset] : batches) {
    if (!uploaded_.contains(list)) {
      if (uploaded_bytes_ + list_bytes(load_bytes_) > patches_.bytes()) {
        uploaded_.clear();
        uploaded_bytes_ = 0;
      }
      const auto patches = std::as_bytes(std::span(list->patches));
      context_->queue().write(patches_, patches, uploaded_bytes_);
      uploaded_[list] = std::exchange(uploaded_bytes_, aligned(uploaded_bytes_ + patches.size()));
    }
    gpu::Dispatch dispatch = (part->*kernel).resized(list->patches.size() * lanes);
    dispatch.dynamic_offsets = {static_cast<std::uint32_t>(uploaded_[list]),
                                static_cast<std::uint32_t>(offset)};
    context_->queue().run(dispatch);
  }
}

void GhostExchange::exchange(std::span<const Part> parts, std::span<const gpu::Dispatch> meanwhile) {
  gpu::Queue& queue = context_->queue();
  Leg out = leg_of(parts, &Path::sent);
  Leg in = leg_of(parts, &Path::received);
  const auto courier = std::make_shared<Courier>(*context_, std::move(out.manifest), std::move(in.manifest));
  for (std::size_t load = 0; load < out.batches.size(); ++load) {
    run(&Part::pack, out.batches[load]);
    queue.read_mapped({block_, courier->out().loads[load].bytes},
                      [courier](std::span<const std::byte> packed) { courier->collect(packed); });
    queue.submit();
  }
  queue.run(meanwhile);
  if (!meanwhile.empty()) queue.submit();
  if (in.batches.empty()) courier->send();
  for (std::size_t load = 0; load < in.batches.size(); ++load) {
    queue.write_later(block_, courier->in().loads[load].bytes,
                      [courier](std::byte* mapped) { courier->hand_over(mapped); });
    run(&Part::unpack, in.batches[load]);
  }
}

// The interior of a coarser level takes less time than a second submission.
void GhostExchange::exchange_behind(const Writer& writer, std::span<const Part> parts) {
  const bool overlaps = std::ranges::any_of(parts, [&](const Part& part) {
    return paths_[part.path].level == 0 && !paths_[part.path].sent.empty();
  });
  context_->queue().run(overlaps ? writer.border : writer.all);
  exchange(parts, {&writer.interior, overlaps ? 1U : 0U});
}

}  // namespace myriad::space
