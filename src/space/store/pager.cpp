#include "space/store/pager.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::space {
namespace {

constexpr std::uint64_t max_slab_bytes = std::uint64_t{1} << 29;

// A multiple of four records, and so of 16 bytes.
std::uint64_t slab_size(const Encoding& encoding, std::uint64_t particles, std::uint64_t most_bytes) {
  const std::uint64_t bytes =
      std::min({std::max(particles * encoding.bytes() / 16, min_binding_bytes), max_slab_bytes, most_bytes});
  // wgpu's allocator rounds a small buffer up to a power of two.
  constexpr std::uint64_t least_unrounded = 32U << 20U;
  return std::max<std::uint64_t>(
      (bytes < least_unrounded ? std::bit_floor(bytes) : bytes) / encoding.bytes() / 4 * 4, 64);
}

}  // namespace

Pager::Pager(gpu::Context& context, const geometry::Grid& grid, const Encoding& encoding,
             std::uint64_t pool_bytes, std::uint64_t particles, int bucket_bits)
    : context_(&context),
      encoding_(encoding),
      table_(grid, bucket_bits),
      gpu_pool_(slab_size(encoding, particles, std::min(context.max_binding_bytes(), pool_bytes / 8))),
      host_pool_(slab_size(encoding, particles, max_slab_bytes)),
      max_gpu_slabs_(pool_bytes / (gpu_pool_.slab_size() * encoding.bytes())),
      transfers_(context) {}

Page& Pager::allocate(const CellBox& cells, std::uint64_t count, Use use) {
  const std::uint64_t pool_size = max_gpu_slabs_ * gpu_pool_.slab_size();
  const bool is_scarce = particles() > pool_size && gpu_pool_.used() + count > pool_size / 2;
  if (use == Use::shared || (use == Use::single && !is_scarce)) {
    std::optional<Pool::Range> range = gpu_pool_.take(count);
    const std::uint64_t slab_bytes = gpu_pool_.slab_size() * encoding_.bytes();
    if (!range && gpu_slabs_.size() < max_gpu_slabs_ && context_->memory().available() >= slab_bytes) {
      gpu_slabs_.emplace_back(*context_, "pages", slab_bytes);
      gpu_pool_.add_slab();
      range = gpu_pool_.take(count);
    }
    if (range) return table_.add({cells, *range, true});
  }
  for (;; host_pool_.add_slab()) {
    if (const auto range = host_pool_.take(count))
      return table_.add({cells, *range, false, use == Use::asleep});
    const std::uint64_t words = host_pool_.slab_size() * encoding_.words();
    const auto bytes = static_cast<double>((host_slabs_.size() + 1) * words * sizeof(std::uint32_t));
    if (bytes > context_->host_bytes())
      throw Error(fmt::format("out of host memory: the pages need {}", gpu::format_bytes(bytes)));
    host_slabs_.push_back(
        std::make_unique_for_overwrite<std::uint32_t[]>(words));  // NOLINT(modernize-avoid-c-arrays)
  }
}

std::uint32_t* Pager::host_start(const Page& page) const {
  return &host_slabs_[page.range.slab][page.range.first * encoding_.words()];
}

std::span<const std::uint32_t> Pager::host_words(const Page& page) const {
  return {host_start(page), page.range.count * encoding_.words()};
}

void Pager::keep(const CellBox& chunk, const gpu::Buffer& packed, std::span<const Run> runs) {
  std::vector<gpu::TransferQueue::Parcel> parcels;
  std::uint64_t offset = 0;
  for (const Run& run : runs) {
    for (std::uint64_t left = run.count; left > 0;) {
      Page& page = allocate(run.cells, left, run.use);
      page.chunk = chunk;
      const gpu::Binding from(packed, page.range.count * encoding_.bytes(), offset);
      if (page.on_gpu) {
        context_->queue().copy(from, slab_of(page), page.range.first * encoding_.bytes());
      } else {
        parcels.push_back({from, reinterpret_cast<std::byte*>(host_start(page))});
      }
      offset += from.bytes;
      left -= page.range.count;
    }
  }
  transfers_.download(std::move(parcels));
}

void Pager::keep(const CellBox& cells, std::span<const std::uint32_t> words) {
  for (const Page* page : make_room(cells, words.size() / encoding_.words())) {
    fill(*page, 0, words.first(page->range.count * encoding_.words()));
    words = words.subspan(page->range.count * encoding_.words());
  }
}

std::vector<Page*> Pager::make_room(const CellBox& cells, std::uint64_t count) {
  std::vector<Page*> pages;
  for (; count > 0; count -= pages.back()->range.count)
    pages.emplace_back(&allocate(cells, count, Use::shared))->chunk = cells;
  return pages;
}

void Pager::fill(const Page& page, std::uint64_t first_word, std::span<const std::uint32_t> words) {
  if (page.on_gpu) {
    context_->queue().write(slab_of(page), std::as_bytes(words),
                            gpu_range(page).offset + first_word * sizeof(std::uint32_t));
  } else {
    std::ranges::copy(words, host_start(page) + first_word);
  }
}

void Pager::release(const Page& page) {
  (page.on_gpu ? gpu_pool_ : host_pool_).give_back(page.range);
  table_.remove(page);
}

}  // namespace myriad::space
