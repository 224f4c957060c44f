#include "render/film.hpp"

#include <algorithm>

#include "gpu/queue.hpp"

namespace myriad::render {

Film make_film(gpu::Context& context, glm::uvec2 size) {
  const std::uint64_t row_bytes = std::uint64_t{8} * size.x;
  const std::uint64_t most_rows = context.max_binding_bytes() / 16 * 16 / row_bytes;
  Film film;
  for (std::uint64_t first = 0; first < size.y; first += most_rows) {
    const std::uint64_t count = std::min(most_rows, size.y - first);
    const StripRecord rows{static_cast<std::int32_t>(first), static_cast<std::int32_t>(first + count)};
    film.push_back({rows, context.queue().upload("strip", rows), {context, "picture", count * row_bytes}});
  }
  return film;
}

// Up a binary tree.
void pool_film(gpu::Context& context, const Film& film, bool sums) {
  const ranks::Team& team = context.team();
  if (!team.is_spread()) return;
  for (const Strip& strip : film) {
    auto pixels = context.queue().read(strip.pixels).items<glm::uvec2>();
    int span = 1;
    for (; span < team.size() && team.rank() % (2 * span) == 0; span *= 2) {
      if (team.rank() + span >= team.size()) continue;
      const Ranks::Message theirs = team.receive(team.rank() + span);
      std::ranges::transform(pixels, ranks::items_in<glm::uvec2>(theirs), pixels.begin(),
                             [sums](glm::uvec2 own, glm::uvec2 other) {
                               return glm::uvec2(std::max(own.x, other.x),
                                                 sums ? own.y + other.y : std::max(own.y, other.y));
                             });
    }
    team.leads() ? context.queue().write(strip.pixels, std::as_bytes(std::span(pixels)))
                 : team.send(team.rank() - span, ranks::to_message<glm::uvec2>(pixels));
  }
  team.meet();  // A message moves only while its sender tends it.
}

}  // namespace myriad::render
