#include "space/partition.hpp"

#include <algorithm>
#include <deque>
#include <format>
#include <numeric>
#include <utility>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::space {
namespace {

gpu::Shader deliver_shader() {
  return {"space/deliver.wgsl", declare_space()};
}
gpu::Shader census_shader() {
  return {"space/census.wgsl", declare_space()};
}

}  // namespace

std::vector<gpu::Shader> Partition::shaders() {
  return {deliver_shader(), census_shader()};
}

Partition::Partition(gpu::Context& context, const geometry::Grid& grid, const ChunkLimits& limits,
                     const Plan& plan, Census newborns)
    : context_(&context),
      grid_(grid),
      limits_(limits),
      plan_(plan),
      newborns_(std::move(newborns)),
      gate_(context, "gate", sizeof(Gate)),
      deliver_(&context.kernel(deliver_shader())) {
  for (const PlannedChunk& planned : plan.chunks)
    chunks_.push_back(make_chunk(planned.box, {context, planned.capacity}));
}

Chunk Partition::make_chunk(const CellBox& box, ParticleList particles) const {
  const glm::ivec3 halo = halo_cells * grid_.axes();
  const CellBox table = box.grown(halo);
  CellBox core = box.grown(-halo);
  for (int axis = 0; axis < 3; ++axis) {
    if (grid_.period()[axis] != 0) continue;
    if (box.min[axis] == grid_.cells().min[axis]) core.min[axis] = table.min[axis];
    if (box.max[axis] == grid_.cells().max[axis]) core.max[axis] = table.max[axis];
  }
  const ChunkRecord layout{.origin = table.min,
                           .cells = table.size(),
                           .owned_low = box.min - table.min,
                           .owned_high = box.max - table.min,
                           .core_low = core.min - table.min,
                           .core_high = core.max - table.min,
                           .table_entries = static_cast<std::uint32_t>(table_entries(grid_, box))};
  return {box, layout, context_->queue().upload("chunk", layout), std::move(particles)};
}

void Partition::refit() {
  const Census census = take_census();
  Plan plan = plan_chunks(grid_, limits_, census, newborns_);
  const bool stays_whole =
      plan.chunks.size() == 1 && chunks_.size() == 1 && !grid_.periodic() && newborns_.empty();
  if (stays_whole) {
    plan.chunks[0].capacity = chunks_[0].particles.capacity();
    chunks_[0] = make_chunk(plan.chunks[0].box, std::move(chunks_[0].particles));
  } else {
    move_into(plan);
    std::uint64_t before = 0;
    for (const Tally& tally : census) before += tally.count;
    const std::vector<std::uint32_t> after = counts();
    if (std::accumulate(after.begin(), after.end(), std::uint64_t{0}) != before) {
      throw GpuError("particles were lost on their way between chunks; the device may have been reset");
    }
  }
  plan_ = std::move(plan);
}

// An old chunk is freed as soon as its last heir is filled, so the world is never held twice.
void Partition::move_into(const Plan& plan) {
  std::vector<Chunk> old = std::exchange(chunks_, {});
  const auto shifts = [&](const Chunk& source, const CellBox& heir) {
    return grid_.shifts_onto(source.box.grown(stray_cells * grid_.axes()), heir);
  };
  std::vector<std::size_t> heirs_left;
  heirs_left.reserve(old.size());
  for (const Chunk& source : old) {
    heirs_left.push_back(std::ranges::count_if(
        plan.chunks, [&](const PlannedChunk& heir) { return !shifts(source, heir.box).empty(); }));
  }
  for (const PlannedChunk& planned : plan.chunks) {
    const Chunk& heir = chunks_.emplace_back(make_chunk(planned.box, {*context_, planned.capacity}));
    std::vector<gpu::Buffer> routes;
    std::vector<Chunk> spent;
    for (std::size_t index = 0; index < old.size(); ++index) {
      if (heirs_left[index] == 0) continue;
      const std::vector<glm::ivec3> laps = shifts(old[index], heir.box);
      for (const glm::ivec3& shift : laps) {
        context_->queue().run(delivery(old[index], old[index].particles.bindings("source_"), heir, heir.box,
                                       shift, false, routes));
      }
      if (!laps.empty() && --heirs_left[index] == 0) spent.push_back(std::move(old[index]));
    }
    if (!spent.empty()) context_->queue().finish();
  }
}

gpu::Dispatch Partition::delivery(const Chunk& from, const gpu::Bindings& source, const Chunk& to,
                                  const CellBox& region, glm::ivec3 shift, bool as_guests,
                                  std::vector<gpu::Buffer>& routes) const {
  const Route route{from.layout.origin, shift, region.min, region.max, as_guests ? 1U : 0U};
  routes.push_back(context_->queue().upload("route", route));
  // Only the GPU knows the source's length; the kernel strides over whatever this does not cover.
  return deliver_->over(gpu::divide_rounding_up(from.particles.capacity(), 16),
                        source + to.bindings() + gpu::Bindings{{"route", routes.back()}, {"gate", gate_}});
}

Census Partition::take_census() const {
  gpu::Queue& queue = context_->queue();
  const glm::ivec3 brick(1 << limits_.brick_bits);
  const auto held_by = [&](const Chunk& chunk) { return chunk.box.grown(stray_cells * grid_.axes()); };
  const auto bricks_of = [&](const Chunk& chunk) {
    return CellBox{geometry::floor_divide(held_by(chunk).min, brick),
                   geometry::floor_divide(held_by(chunk).max - 1, brick) + 1};
  };
  const auto bytes_of = [&](const Chunk& chunk) {
    return static_cast<std::uint64_t>(bricks_of(chunk).volume()) * sizeof(std::uint32_t);
  };
  std::uint64_t largest = 0;
  for (const Chunk& chunk : chunks_) largest = std::max(largest, bytes_of(chunk));
  const gpu::Buffer tallies(*context_, "census", largest);
  const gpu::Buffer table(*context_, "census", sizeof(BrickTable));
  const gpu::Kernel& kernel = context_->kernel(census_shader());

  std::vector<gpu::Readback> readbacks;
  for (const Chunk& chunk : chunks_) {
    queue.clear(tallies);
    queue.write_record(table, BrickTable{bricks_of(chunk).min, bricks_of(chunk).size(), limits_.brick_bits});
    queue.run(kernel.over(chunk.particles.capacity(),
                          chunk.bindings() + gpu::Bindings{{"table", table}, {"tallies", tallies}}));
    readbacks.push_back(queue.read(tallies, 0, bytes_of(chunk)));
  }
  Census census;
  for (std::size_t index = 0; index < chunks_.size(); ++index) {
    const std::vector<std::uint32_t> counts = readbacks[index].items<std::uint32_t>();
    auto count = counts.begin();
    bricks_of(chunks_[index]).for_each([&](glm::ivec3 at) {
      if (*count != 0)
        census.push_back({CellBox{at * brick, (at + 1) * brick}.clipped(held_by(chunks_[index])), *count});
      ++count;
    });
  }
  return census;
}

std::vector<std::uint32_t> Partition::counts() const {
  std::vector<gpu::Readback> headers;
  headers.reserve(chunks_.size());
  for (const Chunk& chunk : chunks_) headers.push_back(context_->queue().read(chunk.particles.header));
  std::vector<std::uint32_t> counts;
  counts.reserve(headers.size());
  for (const gpu::Readback& header : headers) counts.push_back(header.record<ListHeader>().count.value);
  return counts;
}

void Partition::read(const std::function<void(std::span<const StoredParticle>)>& receive) const {
  struct Block {
    glm::ivec3 origin;
    gpu::Readback positions;
    gpu::Readback payloads;
  };
  std::deque<Block> on_their_way;
  std::vector<StoredParticle> particles;
  const auto receive_oldest = [&] {
    const Block& block = on_their_way.front();
    const auto positions = block.positions.items<glm::uvec4>();
    const auto payloads = block.payloads.items<glm::vec4>();
    particles.clear();
    for (std::size_t slot = 0; slot < positions.size(); ++slot) {
      if (positions[slot].w == dead_id) continue;
      particles.push_back({grid_.unwrap(positions[slot], block.origin), positions[slot].w, payloads[slot]});
    }
    on_their_way.pop_front();
    if (!particles.empty()) receive(particles);
  };

  constexpr std::uint64_t block_bytes = gpu::StagingRing::max_slot_bytes;
  const std::vector<std::uint32_t> used = counts();
  gpu::Queue& queue = context_->queue();
  for (std::size_t index = 0; index < chunks_.size(); ++index) {
    const Chunk& chunk = chunks_[index];
    for (std::uint64_t offset = 0; offset < used[index] * record_bytes; offset += block_bytes) {
      const std::uint64_t bytes = std::min(block_bytes, used[index] * record_bytes - offset);
      on_their_way.push_back({chunk.layout.origin, queue.read(chunk.particles.positions, offset, bytes),
                              queue.read(chunk.particles.payloads, offset, bytes)});
      if (on_their_way.size() > 1) receive_oldest();
    }
  }
  if (!on_their_way.empty()) receive_oldest();
}

}  // namespace myriad::space
