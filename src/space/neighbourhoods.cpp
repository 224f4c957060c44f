#include "space/neighbourhoods.hpp"

#include <numeric>
#include <utility>

#include "gpu/queue.hpp"

namespace myriad::space {
namespace {

constexpr std::uint64_t word_bytes = sizeof(std::uint32_t);

gpu::Shader shader(const char* name) {
  return {std::string("space/") + name + ".wgsl", declare_space()};
}
gpu::Shader vacate_shader() {
  return {"space/vacate.wgsl", declare_space(), 1};
}
gpu::Shader count_shader(const geometry::Variant& variant) {
  return {"space/count_neighbours.wgsl", declare_space() + variant.declarations()};
}

// The table ends with the total.
std::uint64_t table_bytes(std::uint64_t entries) {
  return (entries + 1) * word_bytes;
}

}  // namespace

std::vector<gpu::Shader> Neighbourhoods::shaders(const geometry::Variant& variant) {
  return {shader("pack_border"),  shader("sort_count"), shader("sort_scatter"),
          shader("sort_arrange"), vacate_shader(),      count_shader(variant)};
}

std::uint64_t Neighbourhoods::bytes_needed(const Plan& plan, const geometry::Grid& grid) {
  return plan.largest_capacity() * 2 * (record_bytes + word_bytes) +
         2 * table_bytes(plan.largest_table(grid));
}

Neighbourhoods::Neighbourhoods(gpu::Context& context, const Partition& partition)
    : context_(&context), partition_(&partition) {}

void Neighbourhoods::forget() {
  exchange_.clear();
  routes_.clear();
  work_.clear();
}

void Neighbourhoods::reserve(std::uint64_t particles, std::uint64_t entries) {
  sorted_positions_.reserve(*context_, "sorted positions", particles * record_bytes);
  sorted_payloads_.reserve(*context_, "sorted payloads", particles * record_bytes);
  coarse_codes_.reserve(*context_, "coarse positions", (particles + 8) * word_bytes);  // Read eight at a time
  members_.reserve(*context_, "cell members", particles * word_bytes);
  entry_counts_.reserve(*context_, "cell table", table_bytes(entries));
  entry_starts_.reserve(*context_, "cell table", table_bytes(entries));
}

void Neighbourhoods::prepare() {
  reserve(partition_->plan().largest_capacity(), partition_->plan().largest_table(partition_->grid()));
  const gpu::Kernel& count = context_->kernel(shader("sort_count"));
  const gpu::Kernel& scatter = context_->kernel(shader("sort_scatter"));
  const gpu::Kernel& arrange = context_->kernel(shader("sort_arrange"));
  const gpu::Kernel& vacate = context_->kernel(vacate_shader());

  for (std::size_t index = 0; index < partition_->chunks().size(); ++index) {
    const Chunk& chunk = partition_->chunks()[index];
    ChunkWork& work = work_.emplace_back(ChunkWork{.sort = compute::Plan(*context_)});
    work.outbox_header = gpu::Buffer(*context_, "outbox count", sizeof(ListHeader));
    // No chunk is sorted during the exchange, so the sorted buffers serve as each chunk's outbox in turn.
    const gpu::Bindings outbox{{"source_header", work.outbox_header},
                               {"source_positions", sorted_positions_},
                               {"source_payloads", sorted_payloads_}};
    prepare_exchange(index, outbox);

    const gpu::Bindings all =
        bindings(index) + outbox + gpu::Bindings{{"entry_counts", entry_counts_}, {"members", members_}};
    const std::uint64_t slots = chunk.particles.capacity();
    const auto table = [&](const gpu::Buffer& buffer) {
      return compute::Windows{
          {0, chunk.layout.table_entries + 1, {buffer, table_bytes(chunk.layout.table_entries)}}};
    };
    work.sort.add(count.over(slots, all));
    compute::plan_scan(work.sort, table(entry_counts_), table(entry_starts_));
    work.sort.add(scatter.over(slots, all));
    work.sort.add(arrange.over(slots, all));
    work.vacate = vacate.over(1, all);
  }
}

void Neighbourhoods::prepare_exchange(std::size_t chunk, const gpu::Bindings& outbox) {
  const geometry::Grid& grid = partition_->grid();
  const Chunk& from = partition_->chunks()[chunk];
  bool packed = false;
  for (const Chunk& to : partition_->chunks()) {
    const CellBox region = to.box.grown(halo_cells * grid.axes());
    for (const glm::ivec3& shift : grid.shifts_onto(from.box.grown(stray_cells * grid.axes()), region)) {
      if (&to == &from && shift == glm::ivec3(0)) continue;
      if (!std::exchange(packed, true)) {
        exchange_.push_back(context_->kernel(shader("pack_border"))
                                .over(from.particles.capacity(), bindings(chunk) + outbox));
      }
      exchange_.push_back(partition_->delivery(from, outbox, to, region, shift, true, routes_));
    }
  }
}

gpu::Bindings Neighbourhoods::bindings(std::size_t chunk) const {
  return partition_->chunks()[chunk].bindings() + gpu::Bindings{{"gate", partition_->gate()},
                                                                {"sorted_positions", sorted_positions_},
                                                                {"sorted_payloads", sorted_payloads_},
                                                                {"coarse_codes", coarse_codes_},
                                                                {"entry_starts", entry_starts_}};
}

void Neighbourhoods::exchange() const {
  context_->queue().stage("halos");
  context_->queue().run(exchange_);
}

void Neighbourhoods::sort(std::size_t chunk) const {
  context_->queue().stage("sort");
  work_[chunk].sort.run();
}

void Neighbourhoods::vacate(std::size_t chunk) const {
  context_->queue().run(work_[chunk].vacate);
}

std::optional<std::uint64_t> Neighbourhoods::count_neighbours(const geometry::Variant& variant,
                                                              const gpu::Buffer& grid) const {
  gpu::Queue& queue = context_->queue();
  const gpu::Buffer sums(*context_, "neighbour counts", 4096 * word_bytes);
  const gpu::Kernel& kernel = context_->kernel(count_shader(variant));
  queue.write_record(partition_->gate(), Gate{.open = {1}, .overflowed = {0}});
  exchange();
  for (std::size_t index = 0; index < work_.size(); ++index) {
    const ParticleList& particles = partition_->chunks()[index].particles;
    sort(index);
    queue.run(kernel.over(particles.capacity(),
                          bindings(index) + gpu::Bindings{{"grid", grid}, {"partial_sums", sums}}));
    queue.write_record(particles.header, gpu::Atomic{0}, offsetof(ListHeader, guests));
    queue.clear(work_[index].outbox_header);
  }
  const gpu::Readback gate = queue.read(partition_->gate());
  queue.clear(partition_->gate());
  const auto partial_sums = queue.read(sums).items<std::uint32_t>();
  if (gate.record<Gate>().overflowed.value != 0) return std::nullopt;
  return std::accumulate(partial_sums.begin(), partial_sums.end(), std::uint64_t{0});
}

}  // namespace myriad::space
