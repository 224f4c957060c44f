#include "space/store/paged_store.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cmath>

#include "myriad/error.hpp"

namespace myriad::space {
namespace {

// In cells. It allows for rounding, and for being pushed off a wall.
constexpr float halo_slack = 0.1F;

// About half as wide as a full chunk.
int bucket_bits(const ChunkLimits& limits, int dimensions) {
  return std::max(static_cast<int>(std::log2(static_cast<double>(limits.particles) / 16)) / dimensions - 1,
                  2);
}

}  // namespace

struct PagedStore::Task {
  Job job;
  std::vector<PageImage> pages{};
  std::uint64_t bound = 0;  ///< On the particles that come to the scratch list
  bool has_ghosts = false;
  ChunkRecord chunk{};
  std::vector<gpu::Readback> outcome{};  ///< The guard and the tally
};

PagedStore::PagedStore(gpu::Context& context, const geometry::Grid& grid, const Encoding& encoding,
                       const ChunkLimits& limits, std::uint64_t pool_bytes, std::uint64_t particles,
                       std::function<void()> unbind)
    : context_(&context),
      grid_(grid),
      encoding_(encoding),
      limits_(limits),
      pager_(context, grid, encoding, pool_bytes, particles, bucket_bits(limits, grid.dimensions())),
      scratch_(context, grid, limits.table, encoding, pager_),
      earlier_traffic_(context.post().traffic()),
      exchange_(context, encoding, pager_),
      unbind_(std::move(unbind)) {}

CellBox PagedStore::cells_read(const Job& job, bool has_halo) const {
  return has_halo && !job.falls_asleep ? job.box.grown(limits_.table.rings * grid_.axes())
                                       : owned_cells(grid_, job.box);
}

HaloDepth PagedStore::halo_of(const Sweep& sweep) const {
  if (!sweep.cells_per_speed) return {};
  return {limits_.table.reach + halo_slack, *sweep.cells_per_speed};
}

PagedStore::Task PagedStore::claim(const Job& job, std::span<const PageImage> candidates,
                                   bool has_halo) const {
  Task task{.job = job, .bound = job.newborns};
  const CellBox needed = cells_read(job, has_halo);
  for (const PageImage& image : candidates) {
    if (!image.cells().overlaps(needed)) continue;
    task.pages.push_back(image);
    task.bound += image.page->range.count;
    task.has_ghosts = task.has_ghosts || image.page->is_ghost;
    ++image.page->readers;
  }
  return task;
}

void PagedStore::fit_scratch(std::uint64_t slots) {
  slots = std::clamp<std::uint64_t>(slots, 1, limits_.particles);
  if (slots <= scratch_.slots()) return;
  unbind_();
  scratch_.resize(std::min(std::max(slots, scratch_.slots() * 3 / 2), limits_.particles));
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
  pager_.keep(task.job.box, scratch_.packed(), runs);
}

std::deque<PagedStore::Task> PagedStore::prepare(const Sweep& sweep) {
  const bool has_halo = sweep.cells_per_speed.has_value();
  const int rank = context_->communicator().rank();
  std::vector<Exchange::Demand> demands;
  for (const Job& job : sweep.jobs)
    if (job.rank != rank)
      demands.push_back({owned_cells(grid_, job.box), cells_read(job, has_halo), job.rank});
  const std::vector<Page*> sent = exchange_.begin(demands, halo_of(sweep));

  std::deque<Task> tasks;
  std::uint64_t largest = 0;
  for (const Job& job : sweep.jobs) {
    if (job.rank != rank) continue;
    Task task =
        claim(job, pager_.table().overlapping(job.box.grown(limits_.table.rings * grid_.axes())), has_halo);
    largest = std::max(largest, task.bound);
    if (task.bound > 0) tasks.push_back(std::move(task));
  }
  for (const Page* page : sent)
    if (page->readers == 0 && !page->asleep && !sweep.only_looks) pager_.release(*page);
  // Inner chunks go first, while the ghosts are on their way.
  std::ranges::stable_partition(tasks, [](const Task& task) { return !task.has_ghosts; });
  fit_scratch(largest);
  return tasks;
}

PagedStore::Totals PagedStore::totals() const {
  Totals now = totals_;
  now.paged_bytes += pager_.transfers().bytes_moved() - own_paged_bytes_;
  return now;
}

bool PagedStore::settle(const Outcome& own) {
  struct Account {
    Outcome outcome;
    Totals totals;
  };
  const ranks::Communicator& communicator = context_->communicator();
  const ranks::Traffic& traffic = context_->post().traffic();
  const Totals local{held(), asleep_, pager_.transfers().bytes_moved(),
                     traffic.bytes - earlier_traffic_.bytes, traffic.seconds - earlier_traffic_.seconds};
  Outcome all;
  std::uint64_t busiest = 0;
  totals_ = {};
  own_paged_bytes_ = local.paged_bytes;
  for (const auto& [outcome, totals] : communicator.all_gather(Account{own, local})) {
    all = {all.awake + outcome.awake, all.taken + outcome.taken, all.was_cut || outcome.was_cut};
    totals_.particles += totals.particles;
    totals_.asleep += totals.asleep;
    totals_.paged_bytes += totals.paged_bytes;
    totals_.exchanged_bytes += totals.exchanged_bytes;
    totals_.exchange_seconds = std::max(totals_.exchange_seconds, totals.exchange_seconds);
    busiest = std::max(busiest, totals.particles - totals.asleep);
  }
  if (busiest > 0)
    totals_.imbalance = static_cast<double>(busiest * communicator.size()) /
                        static_cast<double>(totals_.particles - totals_.asleep);
  if (all.taken != all.awake)
    throw GpuError(
        fmt::format("the GPU found {} of {} particles; it may have been reset", all.taken, all.awake));
  return all.was_cut;
}

bool PagedStore::sweep(const Sweep& sweep) {
  const bool has_halo = sweep.cells_per_speed.has_value();
  Outcome outcome{.awake = sweep.only_looks ? 0 : held() - asleep_};
  std::deque<Task> tasks = prepare(sweep);
  gpu::Queue& queue = context_->queue();
  const ranks::Communicator& communicator = context_->communicator();
  bool finished = false;
  std::optional<Task> previous;
  // The host waits for one chunk while the GPU works on the next.
  const auto close_previous = [&] {
    if (!previous) return;
    const bool fitted = previous->outcome[0].record<StepGuard>().overflowed.value == 0;
    if (!fitted) {
      if (previous->job.box.volume() == 1) throw_crowded_cell(static_cast<double>(previous->bound));
      for (const CellBox& half : previous->job.box.halves())
        tasks.push_front(claim({half, previous->job.newborns, previous->job.falls_asleep, previous->job.rank},
                               previous->pages, has_halo));
      outcome.was_cut = true;
    }
    for (const PageImage& image : previous->pages)
      if (--image.page->readers == 0 && !image.page->asleep && (image.page->is_ghost || !sweep.only_looks))
        pager_.release(*image.page);
    if (fitted && !sweep.only_looks) {
      const auto tally = previous->outcome[1].record<PackTally>();
      keep_packed(*previous, tally);
      outcome.taken += tally.taken.value;
    }
    previous.reset();
  };
  while (!tasks.empty()) {
    Task task = std::move(tasks.front());
    tasks.pop_front();
    task.has_ghosts ? exchange_.fill(task.pages) : communicator.progress();
    const bool works = !task.job.falls_asleep;
    const std::uint64_t slots = std::min(task.bound, scratch_.slots());
    task.chunk = scratch_.begin(task.job.box, works);
    scratch_.unpack(task.pages, owned_cells(grid_, task.job.box), works ? halo_of(sweep) : HaloDepth{});
    if (works) sweep.work(task.job, task.chunk, slots);
    if (previous) queue.submit();
    close_previous();
    if (!sweep.only_looks) scratch_.pack(slots, sweep.salt);
    task.outcome = {queue.read(scratch_.guard()), queue.read(scratch_.tally())};
    finished = tasks.empty() && task.bound == slots;  // It cannot come again.
    if (finished) sweep.finish();
    queue.submit();
    previous = std::move(task);
    if (tasks.empty()) close_previous();
  }
  if (!finished) sweep.finish();
  pager_.transfers().flush();
  return settle(outcome);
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
  const bool is_compact =
      cells.volume() <= static_cast<double>(limits_.table_entries >> limits_.table.entry_bits);
  if (cells.volume() <= 1 || (count <= limits_.particles / 8 && is_compact)) {
    if (count > limits_.particles) throw_crowded_cell(static_cast<double>(count));
    pager_.keep(cells, block.words);
    return;
  }
  for (const CellBox& half : cells.halves()) add({block.origin, encoding_.select(block, half)});
}

void PagedStore::visit(const Filter& wanted, const std::function<void(const Piece&)>& work) {
  visit_pages([&](const Page& page) { return wanted(page.cells); }, work);
}

void PagedStore::visit_asleep(const Filter& wanted, const std::function<void(const Piece&)>& work) {
  visit_pages([&](const Page& page) { return page.asleep && wanted(page.cells); }, work);
}

// Each piece costs the host time, so the pages that one chunk left are offered together.
void PagedStore::visit_pages(const std::function<bool(const Page&)>& wanted,
                             const std::function<void(const Piece&)>& work) {
  std::uint64_t largest = 0;
  for (const Page& page : pager_.table().all()) largest = std::max(largest, page.range.count);
  fit_scratch(largest);
  std::vector<PageImage> pages;
  CellBox cells;
  std::uint64_t count = 0;
  const auto offer = [&] {
    if (pages.empty()) return;
    scratch_.begin(cells, false);
    scratch_.unpack(std::exchange(pages, {}), cells);
    work({std::exchange(cells, {}), scratch_.bindings(), std::exchange(count, 0)});
  };
  for (Page& page : pager_.table().all()) {
    if (!wanted(page)) continue;
    if (!pages.empty() &&
        (pages.back().page->chunk != page.chunk || count + page.range.count > scratch_.slots()))
      offer();
    pages.push_back({&page, glm::ivec3(0)});
    cells = cells.joined(page.cells);
    count += page.range.count;
  }
  offer();
}

// The pages that a chunk left follow one another.
std::vector<Residency> PagedStore::residencies() {
  std::vector<Residency> residencies;
  for (const Page& page : pager_.table().all()) {
    if (residencies.empty() || residencies.back().cells != page.chunk)
      residencies.push_back({page.chunk, Residency::Kind::resident});
    if (!page.on_gpu)
      residencies.back().kind = page.asleep ? Residency::Kind::asleep : Residency::Kind::paged;
  }
  return context_->communicator().all_gather_lists(std::move(residencies));
}

void PagedStore::read(const BlockSink& receive) {
  gpu::Queue& queue = context_->queue();
  const std::uint64_t block_words = queue.block_bytes() / encoding_.bytes() * encoding_.words();
  for (const Page& page : pager_.table().all()) {
    if (page.on_gpu) {
      queue.stream<std::uint32_t>(
          pager_.gpu_range(page), encoding_.bytes(),
          [&](std::span<const std::uint32_t> words) { receive({page.cells.min, words}); });
      continue;
    }
    const auto words = pager_.host_words(page);
    for (std::uint64_t first = 0; first < words.size(); first += block_words)
      receive({page.cells.min, words.subspan(first, std::min(block_words, words.size() - first))});
  }
}

}  // namespace myriad::space
