#include "space/store/chunk_scratch.hpp"

namespace myriad::space {
namespace {

constexpr std::uint32_t lanes = 256;
constexpr std::uint32_t max_spans = 128;
constexpr std::size_t uniform_alignment = 256;
constexpr std::size_t batch_bytes = 16U << 10U;  // A batch of jobs is sent once it has this many

/// Consecutive records of a page.
struct PageSpan {
  gpu::Vec3i origin;
  gpu::Vec3i shift;
  std::uint32_t first_word = 0;
  std::uint32_t count = 0;
  std::uint32_t first_group = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("PageSpan").field("origin", origin).field("shift", shift).field("first_word", first_word);
    record.field("count", count).field("first_group", first_group);
  }
};

struct Packing {
  std::uint32_t salt = 0;

  void describe(gpu::RecordLayout& record) const { record.named("Packing").field("salt", salt); }
};

}  // namespace

struct ChunkScratch::Unpacking {
  gpu::Vec3i owned_low;
  gpu::Vec3i owned_high;
  float halo = 0;
  float cells_per_speed = 0;
  std::uint32_t span_count = 0;
  std::uint32_t groups = 0;
  std::array<PageSpan, max_spans> spans{};

  void describe(gpu::RecordLayout& record) const {
    record.named("Unpacking")
        .field("owned_low", owned_low)
        .field("owned_high", owned_high)
        .field("halo", halo);
    record.field("cells_per_speed", cells_per_speed).field("span_count", span_count).field("groups", groups);
    record.field("spans", spans);
  }

  void add(const PageImage& image, std::uint64_t first_word, std::uint64_t count) {
    spans.at(span_count++) = {image.page->cells.min, image.shift, static_cast<std::uint32_t>(first_word),
                              static_cast<std::uint32_t>(count), groups};
    groups += static_cast<std::uint32_t>(gpu::divide_rounding_up(count, lanes));
  }
};

std::vector<gpu::Shader> ChunkScratch::shaders(const Encoding& encoding) {
  const std::string declarations = declare_space() + encoding.declarations() +
                                   gpu::declare_constant("ZONES", zones) +
                                   gpu::declare_constant("MAX_SPANS", max_spans) +
                                   gpu::declare_records<PageSpan, Unpacking, Packing, PackTally>();
  return {{"space/store/unpack.wgsl", declarations, lanes},
          {"space/store/pack.wgsl", declarations + gpu::declare_constant("WRITES", false), lanes},
          {"space/store/pack.wgsl", declarations + gpu::declare_constant("WRITES", true), lanes}};
}

std::uint64_t ChunkScratch::bytes_per_slot(const Encoding& encoding) {
  return encoding.records() * record_bytes + (2 + gpu::TransferQueue::slots) * encoding.bytes();
}

ChunkScratch::ChunkScratch(gpu::Context& context, const geometry::Grid& grid, const TableShape& table,
                           const Encoding& encoding, Pager& pager)
    : context_(&context),
      grid_(grid),
      table_(table),
      encoding_(encoding),
      pager_(&pager),
      chunk_(context, "chunk", sizeof(ChunkRecord)),
      guard_(context, "guard", sizeof(StepGuard)),
      no_outbox_(context, "outbox count", sizeof(ListHeader)),
      tally_(context, "pack tally", sizeof(PackTally)),
      unpacking_(context, "unpacking", batch_bytes + sizeof(Unpacking) + uniform_alignment),
      packing_(context, "packing", sizeof(Packing)) {
  for (const gpu::Shader& shader : shaders(encoding)) kernels_.push_back(&context.kernel(shader));
}

void ChunkScratch::resize(std::uint64_t slots) {
  unpack_.clear();
  pack_.clear();
  list_ = {};
  arrivals_ = {};
  packed_ = {};
  context_->queue().finish();  // The old buffers go before the new ones come.
  slots_ = slots;
  list_ = {*context_, slots, encoding_.has_states};
  packed_ = {*context_, "packed particles", slots * encoding_.bytes()};
  pager_->transfers().set_slot_bytes(slots * encoding_.bytes());
  for (const gpu::Kernel* kernel : {kernels_[1], kernels_[2]})
    pack_.push_back(kernel->over(
        slots, bindings() + gpu::Bindings{{"packing", packing_}, {"tally", tally_}, {"packed", packed_}}));
}

gpu::Bindings ChunkScratch::bindings() const {
  return list_.bindings() +
         gpu::Bindings{{"chunk", chunk_}, {"guard", guard_}, {"source_header", no_outbox_}};
}

ChunkRecord ChunkScratch::begin(const CellBox& box, bool has_borders) {
  ChunkRecord chunk = describe_chunk(grid_, box, table_);
  if (!has_borders) {
    chunk.core_low = glm::ivec3(0);
    chunk.core_high = chunk.cells;
  }
  chunk.core_high = glm::max(glm::ivec3(chunk.core_low), glm::ivec3(chunk.core_high));
  gpu::Queue& queue = context_->queue();
  queue.write_record(chunk_, chunk);
  queue.write_record(guard_, StepGuard{.open = {1}, .overflowed = {0}});
  queue.clear(list_.header);
  queue.clear(tally_);
  return chunk;
}

CellBox zone_cells(const geometry::Grid& grid, const ChunkRecord& chunk, std::uint32_t zone) {
  const CellBox held = CellBox{chunk.owned_low, chunk.owned_high}.grown(grid.stray());
  CellBox cells;
  for (int axis = 0; axis < 3; ++axis, zone /= 3) {
    const std::array edges{held.min[axis], chunk.core_low[axis], chunk.core_high[axis], held.max[axis]};
    cells.min[axis] = edges.at(zone % 3);
    cells.max[axis] = edges.at(zone % 3 + 1);
  }
  return cells.clipped(held).shifted(chunk.origin);
}

void ChunkScratch::add_to_batch(const gpu::Buffer& words, Unpacking& job) {
  auto found = unpack_.find(words.handle());
  if (found == unpack_.end()) {
    const gpu::Bindings own{{"job", {unpacking_, sizeof(Unpacking)}}, {"words", words}, {"tally", tally_}};
    found = unpack_.emplace(words.handle(), kernels_[0]->over(0, bindings() + own)).first;
  }
  batch_.push_back(found->second.resized(std::uint64_t{job.groups} * lanes));
  batch_.back().dynamic_offsets = {static_cast<std::uint32_t>(jobs_.size())};
  const std::size_t used = offsetof(Unpacking, spans) + job.span_count * sizeof(PageSpan);
  std::ranges::copy(std::as_bytes(std::span(&job, 1)).first(used), std::back_inserter(jobs_));
  jobs_.resize(gpu::divide_rounding_up(jobs_.size(), uniform_alignment) * uniform_alignment);
  job.span_count = job.groups = 0;
  if (jobs_.size() >= batch_bytes) run_batch();
}

// A write ends the pass, so the jobs of a batch are written together.
void ChunkScratch::run_batch() {
  context_->queue().write(unpacking_, std::exchange(jobs_, {}));
  context_->queue().run(std::exchange(batch_, {}));
}

void ChunkScratch::unpack(std::span<const PageImage> pages, const CellBox& owned, const HaloDepth& halo) {
  context_->queue().stage("unpack");
  Unpacking job{owned.min, owned.max, halo.cells, halo.cells_per_speed};
  std::vector<std::span<const std::byte>> parts;
  std::uint64_t arrived = 0;
  const auto send = [&] {
    if (parts.empty()) return;
    arrivals_.reserve(*context_, "arriving pages", slots_ * encoding_.bytes());
    pager_->transfers().upload(std::exchange(parts, {}), arrivals_);
    add_to_batch(arrivals_, job);
    run_batch();
    arrived = 0;
  };
  std::map<std::uint64_t, std::vector<PageImage>> by_slab;
  for (const PageImage& image : pages) {
    if (image.page->on_gpu) {
      by_slab[image.page->range.slab].push_back(image);
      continue;
    }
    for (auto words = pager_->host_words(*image.page); !words.empty();) {
      const std::uint64_t count = std::min<std::uint64_t>(words.size() / encoding_.words(), slots_ - arrived);
      job.add(image, arrived * encoding_.words(), count);
      parts.push_back(std::as_bytes(words.first(count * encoding_.words())));
      words = words.subspan(count * encoding_.words());
      arrived += count;
      if (arrived == slots_ || job.span_count == max_spans) send();
    }
  }
  send();
  for (const auto& [slab, images] : by_slab) {
    for (const PageImage& image : images) {
      job.add(image, image.page->range.first * encoding_.words(), image.page->range.count);
      if (job.span_count == max_spans || &image == &images.back())
        add_to_batch(pager_->slab_of(*image.page), job);
    }
  }
  run_batch();
}

void ChunkScratch::pack(std::uint64_t slots, std::uint32_t salt) {
  gpu::Queue& queue = context_->queue();
  queue.stage("pack");
  queue.write_record(packing_, Packing{salt});
  for (const gpu::Dispatch& pass : pack_) queue.run(pass.resized(slots));
}

}  // namespace myriad::space
