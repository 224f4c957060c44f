#include "space/grid/ghost_exchange.hpp"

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

std::uint32_t in_bytes(glm::ivec3 cell, bool flag = false) {
  return static_cast<std::uint32_t>(cell.x + 0x100 * cell.y + 0x10000 * cell.z + (flag ? 0x1000000 : 0));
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

GhostExchange::GhostExchange(gpu::Context& context, const SparseGrid& grid, ranks::Traffic& traffic)
    : context_(&context),
      grid_(&grid),
      traffic_(&traffic),
      block_(context, "halos of the grid",
             std::min(context.max_binding_bytes(), context.queue().block_bytes())),
      patches_(context, "halos of the grid", block_.bytes() / 16),
      border_tiling_(upload_for(context, grid.tiling(), Region::border)),
      interior_tiling_(upload_for(context, grid.tiling(), Region::interior)) {}

template <class Item>
void GhostExchange::run_over(const gpu::Shader& shader, std::span<const Item> items) const {
  const gpu::Kernel& kernel = context_->kernel(shader);
  while (!items.empty()) {
    const auto some = items.first(std::min<std::size_t>(items.size(), block_.bytes() / sizeof(Item)));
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
  traffic_->time([&] { plan_ = {communicator, grid_->extent(), grid_->tiling(), own, counts}; });
  batches_.clear();
  grid_->write_counts(plan_.counts());
  context_->queue().stage("tiles");
  if (plan_.counts().overflowed.value == 0) {
    run_over<ForeignTile>(adopt_shader(grid_->extent().dimensions), plan_.foreign());
    run_over<std::uint32_t>(border_shader(), plan_.border());
    context_->queue().run(opening);
  }
  return !communicator.any(grid_->read_counts().overflowed.value != 0);
}

GhostExchange::Part GhostExchange::part(GhostRoute route, std::uint32_t level, const gpu::Bindings& field,
                                        gpu::TexelFormat format) const {
  const gpu::Bindings bindings =
      grid_->bindings() + field + gpu::Bindings{{"block", block_}, {"patches", patches_}};
  const auto kernel = [&](bool packs) {
    return context_->kernel(copy_shader(grid_->extent().dimensions, format, packs, field.size() > 1))
        .over(0, bindings);
  };
  return {route, level, kernel(true), kernel(false), gpu::Volume::texel_bytes(format)};
}

std::vector<GhostExchange::Batch> GhostExchange::batch(const GhostPlan::Links& links,
                                                       const Part& part) const {
  std::vector<Batch> batches;
  std::vector<geometry::CellBox> boxes;
  std::uint32_t used = 0;
  for (int rank = 0; std::cmp_less(rank, links.size()); ++rank) {
    for (const auto& [contact, slot] : links[rank]) {
      if (contact.name.level != part.level) continue;
      boxes.clear();
      part.route(contact, grid_->extent().size_of(contact.name.tile, part.level), boxes);
      for (const geometry::CellBox& box : boxes) {
        const auto count = static_cast<std::uint32_t>(box.volume());
        if (batches.empty() || (used + count) * widest_texel > block_.bytes() ||
            (batches.back().patches.size() + 1) * sizeof(Patch) > patches_.bytes()) {
          batches.emplace_back();
          used = 0;
        }
        Batch& last = batches.back();
        if (last.runs.empty() || last.runs.back().rank != rank) last.runs.push_back({rank, used, 0});
        last.patches.push_back({slot, in_bytes(box.min, contact.is_shared), in_bytes(box.size()), used});
        last.runs.back().count += count;
        used += count;
      }
    }
  }
  return batches;
}

const GhostExchange::Batches& GhostExchange::batches_of(const Part& part) {
  const auto [found, is_new] = batches_[part.level].try_emplace(part.route);
  if (is_new) found->second = {batch(plan_.sent(), part), batch(plan_.received(), part)};
  return found->second;
}

void GhostExchange::run(const gpu::Dispatch& kernel, const Batch& batch) const {
  context_->queue().write(patches_, std::as_bytes(std::span(batch.patches)));
  context_->queue().run(kernel.resized(batch.patches.size() * lanes));
}

bool GhostExchange::sends_any(std::span<const Part> parts) {
  return std::ranges::any_of(parts, [this](const Part& part) { return !batches_of(part).sent.empty(); });
}

void GhostExchange::send(std::span<const Part> parts, std::span<const gpu::Dispatch> meanwhile) {
  gpu::Queue& queue = context_->queue();
  const ranks::Communicator& communicator = context_->communicator();
  std::map<int, std::uint64_t> sizes;
  for (const Part& part : parts)
    for (const Batch& batch : batches_of(part).sent)
      for (const Batch::Run& cells : batch.runs) sizes[cells.rank] += cells.count * part.texel_bytes;

  std::map<int, gpu::Readback> messages;
  for (const auto& [rank, bytes] : sizes) {
    messages.emplace(rank, queue.read_into(communicator.spare().take(bytes)));
    traffic_->bytes += bytes;
  }
  for (const Part& part : parts) {
    for (const Batch& batch : batches_of(part).sent) {
      run(part.pack, batch);
      for (const auto& [rank, first, count] : batch.runs)
        queue.read_more(messages.at(rank), {block_, count * part.texel_bytes, first * part.texel_bytes});
    }
  }
  const std::uint64_t packed = queue.submit_for_index();
  queue.run(meanwhile);
  queue.submit();
  queue.wait_for(packed);  // The wait for the kernels before is no part of the traffic.
  traffic_->time([&] {
    for (auto& [rank, message] : messages) communicator.send(rank, std::move(message).bytes());
  });
}

void GhostExchange::receive(std::span<const Part> parts) {
  const ranks::Communicator& communicator = context_->communicator();
  struct Arrival {
    Ranks::Message message;
    std::size_t used = 0;
  };
  std::map<int, Arrival> arrivals;
  for (const Part& part : parts) {
    for (const Batch& batch : batches_of(part).received) {
      for (const auto& [rank, first, count] : batch.runs) {
        if (!arrivals.contains(rank)) arrivals[rank].message = communicator.receive(rank);
        auto& [message, used] = arrivals[rank];
        context_->queue().write(block_, std::span(message).subspan(used, count * part.texel_bytes),
                                first * part.texel_bytes);
        used += count * part.texel_bytes;
      }
      run(part.unpack, batch);
    }
  }
  for (auto& [rank, arrival] : arrivals) communicator.spare().give_back(std::move(arrival.message));
}

void GhostExchange::exchange(std::span<const Part> parts) {
  if (sends_any(parts)) send(parts);
  traffic_->time([&] { receive(parts); });
}

void GhostExchange::exchange_behind(const Writer& writer, std::span<const Part> parts) {
  if (sends_any(parts)) {
    context_->queue().run(writer.border);
    send(parts, {&writer.interior, 1});
  } else {
    context_->queue().run(writer.all);
  }
  traffic_->time([&] { receive(parts); });
}

}  // namespace myriad::space
