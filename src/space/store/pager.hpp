#pragma once

#include <memory>

#include "gpu/transfer_queue.hpp"
#include "space/store/encoding.hpp"
#include "space/store/page_table.hpp"

namespace myriad::space {

/// Keeps pages: on the GPU while its pool has room, and otherwise on the host. Both pools grow by slabs and
/// reuse them, since allocating takes longer than stepping.
class Pager {
 public:
  /// `particles` is about how many there will be.
  Pager(gpu::Context& context, const geometry::Grid& grid, const Encoding& encoding, std::uint64_t pool_bytes,
        std::uint64_t particles, int bucket_bits);

  enum class Use : std::uint8_t {
    shared,  ///< Several chunks read it in a step, so it has the first claim on the GPU
    single,
    asleep,
  };
  struct Run {
    CellBox cells;
    std::uint64_t count;
    Use use;
  };
  /// Makes pages of runs that lie one after another in a buffer. Flush the transfer queue before they are
  /// read.
  void keep(const CellBox& chunk, const gpu::Buffer& packed, std::span<const Run> runs);
  /// The same from the host.
  void keep(const CellBox& cells, std::span<const std::uint32_t> words);
  /// The same in two steps.
  std::vector<Page*> make_room(const CellBox& cells, std::uint64_t count);
  void fill(const Page& page, std::uint64_t first_word, std::span<const std::uint32_t> words);
  void release(const Page& page);

  const gpu::Buffer& slab_of(const Page& page) const { return gpu_slabs_[page.range.slab]; }
  gpu::Binding gpu_range(const Page& page) const {
    return {slab_of(page), page.range.count * encoding_.bytes(), page.range.first * encoding_.bytes()};
  }
  std::span<const std::uint32_t> host_words(const Page& page) const;

  PageTable& table() { return table_; }
  gpu::TransferQueue& transfers() { return transfers_; }
  const gpu::TransferQueue& transfers() const { return transfers_; }
  std::uint64_t particles() const { return gpu_pool_.used() + host_pool_.used(); }

 private:
  /// Of `count` particles or fewer.
  Page& allocate(const CellBox& cells, std::uint64_t count, Use use);
  std::uint32_t* host_start(const Page& page) const;

  gpu::Context* context_;
  Encoding encoding_;
  PageTable table_;
  Pool gpu_pool_;
  Pool host_pool_;
  std::uint64_t max_gpu_slabs_;
  std::vector<gpu::Buffer> gpu_slabs_;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would touch a slab's memory before it is used
  std::vector<std::unique_ptr<std::uint32_t[]>> host_slabs_;
  gpu::TransferQueue transfers_;
};

}  // namespace myriad::space
