#include "render/splat_buffer.hpp"

#include <algorithm>

#include "gpu/queue.hpp"

namespace myriad::render {

SplatBuffer make_splat_buffer(gpu::Context& context, glm::uvec2 size) {
  const std::uint64_t row_bytes = std::uint64_t{8} * size.x;
  const std::uint64_t most_rows = context.max_binding_bytes() / 16 * 16 / row_bytes;
  SplatBuffer splats;
  for (std::uint64_t first = 0; first < size.y; first += most_rows) {
    const std::uint64_t count = std::min(most_rows, size.y - first);
    const StripRecord rows{static_cast<std::int32_t>(first), static_cast<std::int32_t>(first + count)};
    splats.push_back({rows, context.queue().upload("strip", rows), {context, "picture", count * row_bytes}});
  }
  return splats;
}

// Up a binary tree.
void merge_splats(gpu::Context& context, const SplatBuffer& splats, bool sums) {
  const ranks::Communicator& communicator = context.communicator();
  if (!communicator.is_spread()) return;
  for (const Strip& strip : splats) {
    auto pixels = context.queue().read(strip.pixels).items<glm::uvec2>();
    int span = 1;
    for (; span < communicator.size() && communicator.rank() % (2 * span) == 0; span *= 2) {
      if (communicator.rank() + span >= communicator.size()) continue;
      const Ranks::Message theirs = communicator.receive(communicator.rank() + span);
      std::ranges::transform(pixels, ranks::items_in<glm::uvec2>(theirs), pixels.begin(),
                             [sums](glm::uvec2 own, glm::uvec2 other) {
                               return glm::uvec2(std::max(own.x, other.x),
                                                 sums ? own.y + other.y : std::max(own.y, other.y));
                             });
    }
    communicator.is_root()
        ? context.queue().write(strip.pixels, std::as_bytes(std::span(pixels)))
        : communicator.send(communicator.rank() - span, ranks::to_message<glm::uvec2>(pixels));
  }
  communicator.barrier();  // A message moves only while its sender tends it.
}

}  // namespace myriad::render
