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

}  // namespace myriad::render
