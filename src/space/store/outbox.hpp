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
  /// Hands over the particles of those orders in their order, each message while the next are on their way.
  void pack(const std::function<void(int rank, Ranks::Message)>& send);

  static gpu::Shader shader(const Encoding& encoding);

 private:
  /// A part of an order's page that fits the buffer.
  struct Span {
    Order* order;
    std::uint64_t first;
    std::uint64_t count;
    std::uint32_t picked = 0;
  };
  /// Queues the first of the spans, as many as one dispatch takes, and returns their number. It copies them
  /// if it is told where to.
  std::size_t select(std::span<const Span> spans, std::optional<std::uint32_t> first_record);

  gpu::Context* context_;
  Encoding encoding_;
  const Pager* pager_;
  gpu::Buffer job_;
  gpu::Buffer counts_;
  gpu::Buffer records_;
  std::map<std::uint64_t, gpu::Dispatch> kernels_;  ///< By slab
  HaloDepth halo_;
  std::vector<Span> spans_;
};

}  // namespace myriad::space
