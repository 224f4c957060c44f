#include "space/paged_store.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <format>

#include "myriad/error.hpp"

namespace myriad::space {
namespace {

// The tenth of a cell allows for rounding, and for being pushed off a wall.
constexpr float halo_width = halo_cells + 0.1F;

// About half as wide as a full chunk.
int bucket_bits(const ChunkLimits& limits, int dimensions) {
  return std::max(static_cast<int>(std::log2(static_cast<double>(limits.particles) / 16)) / dimensions - 1,
                  2);
}

}  // namespace

struct PagedStore::Task {
  Job job;
  std::vector<PageImage> pages{};
  std::uint64_t bound = 0;  ///< On the particles that come to the workbench
  ChunkRecord chunk{};
  std::vector<gpu::Readback> outcome{};  ///< The gate and the tally
};

PagedStore::PagedStore(gpu::Context& context, const geometry::Grid& grid, const Encoding& encoding,
                       const ChunkLimits& limits, std::uint64_t pool_bytes, std::uint64_t particles,
                       std::function<void()> unbind)
    : context_(&context),
      grid_(grid),
      encoding_(encoding),
      limits_(limits),
      pager_(context, grid, encoding, pool_bytes, particles, bucket_bits(limits, grid.dimensions())),
      workbench_(context, grid, encoding, pager_),
      unbind_(std::move(unbind)) {}

PagedStore::Task PagedStore::claim(const Job& job, std::span<const PageImage> candidates,
                                   bool has_halo) const {
  Task task{.job = job, .bound = job.newborns};
  const CellBox needed = has_halo && !job.falls_asleep ? job.box.grown(Workbench::rings * grid_.axes())
                                                       : owned_cells(grid_, job.box);
  for (const PageImage& image : candidates) {
    if (!image.cells().overlaps(needed)) continue;
    task.pages.push_back(image);
    task.bound += image.page->range.count;
    ++image.page->readers;
  }
  return task;
}

void PagedStore::fit_workbench(std::uint64_t slots) {
  slots = std::clamp<std::uint64_t>(slots, 1, limits_.particles);
  if (slots <= workbench_.slots()) return;
  unbind_();
  workbench_.resize(std::min(std::max(slots, workbench_.slots() * 3 / 2), limits_.particles));
}

void PagedStore::keep_packed(const Task& task, const PackTally& tally) {
  std::vector<Pager::Run> runs;
  for (std::uint32_t zone = 0; zone < zones; ++zone) {
    const std::uint64_t count = tally.counts.at(zone).value;
    const Pager::Use use = zone == zones / 2 ? Pager::Use::single : Pager::Use::shared;
    if (task.job.falls_asleep) {
      runs.push_back({owned_cells(grid_, task.job.box).clipped(zone_cells(grid_, task.chunk, zone)), count,
                      Pager::Use::asleep});
      asleep_ += count;
    } else {
      runs.push_back({zone_cells(grid_, task.chunk, zone), count, use});
    }
  }
  pager_.keep(task.job.box, workbench_.packed(), runs);
}

bool PagedStore::sweep(const Sweep& sweep) {
  const bool has_halo = sweep.cells_per_speed.has_value();
  const std::uint64_t awake = particles() - asleep_;
  std::deque<Task> tasks;
  std::uint64_t largest = 0;
  for (const Job& job : sweep.jobs) {
    Task task =
        claim(job, pager_.table().overlapping(job.box.grown(Workbench::rings * grid_.axes())), has_halo);
    largest = std::max(largest, task.bound);
    if (task.bound > 0) tasks.push_back(std::move(task));
  }
  fit_workbench(largest);

  gpu::Queue& queue = context_->queue();
  bool was_cut = false;
  bool finished = false;
  std::uint64_t taken = 0;
  std::optional<Task> previous;
  // The host waits for one chunk while the GPU works on the next.
  const auto close_previous = [&] {
    if (!previous) return;
    const bool fitted = previous->outcome[0].record<Gate>().overflowed.value == 0;
    if (!fitted) {
      if (previous->job.box.volume() == 1) throw_crowded_cell(static_cast<double>(previous->bound));
      for (const CellBox& half : previous->job.box.halves())
        tasks.push_front(
            claim({half, previous->job.newborns, previous->job.falls_asleep}, previous->pages, has_halo));
      was_cut = true;
    }
    for (const PageImage& image : previous->pages)
      if (--image.page->readers == 0 && !image.page->asleep && !sweep.only_looks) pager_.release(*image.page);
    if (fitted && !sweep.only_looks) {
      const auto tally = previous->outcome[1].record<PackTally>();
      keep_packed(*previous, tally);
      taken += tally.unpacked.value - tally.guests.value;
    }
    previous.reset();
  };
  while (!tasks.empty()) {
    Task task = std::move(tasks.front());
    tasks.pop_front();
    const bool works = !task.job.falls_asleep;
    const std::uint64_t slots = std::min(task.bound, workbench_.slots());
    task.chunk = workbench_.begin(task.job.box, works);
    workbench_.unpack(task.pages, owned_cells(grid_, task.job.box), has_halo && works ? halo_width : 0,
                      sweep.cells_per_speed.value_or(0));
    if (works) sweep.work(task.job, task.chunk, slots);
    if (previous) queue.submit();
    close_previous();
    if (!sweep.only_looks) workbench_.pack(slots, sweep.salt);
    task.outcome = {queue.read(workbench_.gate()), queue.read(workbench_.tally())};
    finished = tasks.empty() && task.bound == slots;  // It cannot come again.
    if (finished) sweep.finish();
    queue.submit();
    previous = std::move(task);
    if (tasks.empty()) close_previous();
  }
  if (!finished) sweep.finish();
  pager_.conveyor().flush();
  if (taken != awake && !sweep.only_looks)
    throw GpuError(std::format("the GPU found {} of {} particles; it may have been reset", taken, awake));
  return was_cut;
}

void PagedStore::wake(const CellBox& cells) {
  for (const PageImage& image : pager_.table().overlapping(cells))
    if (std::exchange(image.page->asleep, false)) asleep_ -= image.page->range.count;
}

// A block from a world with larger chunks is cut until a chunk here reads little more than it needs.
void PagedStore::add(const Block& block) {
  const std::size_t count = encoding_.count(block);
  CellBox cells;
  for (std::size_t index = 0; index < count; ++index) {
    const glm::ivec3 cell = encoding_.cell(block, index);
    cells = cells.joined({cell, cell + 1});
  }
  const bool is_compact = cells.volume() <= static_cast<double>(limits_.table_entries >> slice_bits);
  if (cells.volume() <= 1 || (count <= limits_.particles / 8 && is_compact)) {
    if (count > limits_.particles) throw_crowded_cell(static_cast<double>(count));
    pager_.keep(cells, block.words);
    return;
  }
  for (const CellBox& half : cells.halves()) add({block.origin, encoding_.select(block, half)});
}

void PagedStore::visit(const Filter& wanted, const std::function<void(const Piece&)>& work) {
  std::uint64_t largest = 0;
  for (const Page& page : pager_.table().all()) largest = std::max(largest, page.range.count);
  fit_workbench(largest);
  for (Page& page : pager_.table().all()) {
    if (!wanted(page.cells)) continue;
    workbench_.begin(page.cells, false);
    workbench_.unpack(std::array{PageImage{&page, glm::ivec3(0)}}, page.cells);
    work({page.cells, workbench_.bindings(), page.range.count});
  }
}

// The pages that a chunk left follow one another.
std::vector<Home> PagedStore::homes() {
  std::vector<Home> homes;
  for (const Page& page : pager_.table().all()) {
    if (homes.empty() || homes.back().cells != page.chunk)
      homes.push_back({page.chunk, Home::Kind::resident});
    if (!page.on_gpu) homes.back().kind = page.asleep ? Home::Kind::asleep : Home::Kind::paged;
  }
  return homes;
}

void PagedStore::read(const BlockSink& receive) {
  gpu::Queue& queue = context_->queue();
  const std::uint64_t block_words = queue.block_bytes() / encoding_.bytes() * encoding_.words();
  for (const Page& page : pager_.table().all()) {
    if (page.on_gpu) {
      const gpu::Binding range(pager_.slab_of(page), page.range.count * encoding_.bytes(),
                               page.range.first * encoding_.bytes());
      queue.stream<std::uint32_t>(range, encoding_.bytes(), [&](std::span<const std::uint32_t> words) {
        receive({page.cells.min, words});
      });
      continue;
    }
    const auto words = pager_.host_words(page);
    for (std::uint64_t first = 0; first < words.size(); first += block_words)
      receive({page.cells.min, words.subspan(first, std::min(block_words, words.size() - first))});
  }
}

}  // namespace myriad::space
