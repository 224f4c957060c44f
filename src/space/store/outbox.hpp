#pragma once

#include <map>

#include "gpu/queue.hpp"
#include "space/store/pager.hpp"

namespace myriad::space {

/// Picks, on the GPU, the particles that other ranks need from pages that lie there, and packs them into
/// messages.
class Outbox {
 public:
  Outbox(gpu::Context& context, const Encoding& encoding, const Pager& pager);

  /// What one rank needs of one page.
  struct Order {
    const Page* page;
    int rank;
    CellBox owned;            ///< By its chunks
    CellBox read;             ///< None lies outside these
    std::uint64_t count = 0;  ///< Of the particles
  };
  /// Waits for the GPU, and fills in the counts. The orders of one rank follow one another.
  void count(std::span<Order> orders, const HaloDepth& halo);
  /// Sends the particles of those orders in their order, each block while the next are on their way.
  void send();

  static gpu::Shader shader(const Encoding& encoding);

 private:
  /// A part of an order's page that fits the buffer.
  struct Span {
    Order* order;
    std::uint64_t first;
    std::uint64_t count;
    std::uint32_t picked = 0;
    std::uint32_t first_record = 0;  ///< In the buffer
  };
  /// Returns, for each span, where in `counts_` its count will be.
  std::vector<std::size_t> select(std::span<const Span> spans, bool copies);
  void reserve(gpu::Buffer& buffer, std::uint64_t bytes);

  gpu::Context* context_;
  Encoding encoding_;
  const Pager* pager_;
  std::uint64_t block_bytes_;
  gpu::Buffer jobs_;
  gpu::Buffer counts_;
  gpu::Buffer records_;
  std::map<std::uint64_t, gpu::Dispatch> kernels_;  ///< By slab, for these three
  HaloDepth halo_;
  std::vector<Span> spans_;
};

}  // namespace myriad::space
