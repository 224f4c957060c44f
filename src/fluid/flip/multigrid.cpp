#include "fluid/flip/multigrid.hpp"

namespace myriad::fluid::flip {
namespace {

// See "fluid/flip/restrict.wgsl". Of a tile that is only beside a child, the one layer that faces it.
template <int dimensions>
void restricted_sums(const space::Contact& contact, glm::ivec3 /*size*/,
                     std::vector<geometry::CellBox>& boxes) {
  constexpr int coarse_cells = 4;
  const auto up_to = [](int end) { return glm::ivec3(end, dimensions == 2 ? 1 : end, end); };
  if (contact.is_child) {
    boxes.push_back({glm::ivec3(0), up_to(coarse_cells + 2)});
    return;
  }
  for (const glm::ivec3& side : space::faces_of_a_tile) {
    if ((contact.beside & space::bit_of(side)) == 0) continue;
    const glm::ivec3 first = coarse_cells * glm::abs(side) + glm::max(side, 0);
    boxes.push_back({first, glm::max(first + 1, up_to(coarse_cells))});
  }
}

}  // namespace

Tasks v_cycle(GridKernels& kernels, const char* sources, const char* solution, Coarser coarser) {
  const auto smooth = [&](std::string_view name, std::uint32_t level, const GridKernels::Halos& halos) {
    return kernels.over_tiles_and_exchange(name, level, halos,
                                           {{"stencils", kernels[Fields::stencils(level)]},
                                            {"sources", kernels[sources]},
                                            {"solution", kernels[solution]}});
  };
  const space::GhostRoute sums = kernels.variant().dimensions == 2 ? restricted_sums<2> : restricted_sums<3>;
  Tasks all;
  const std::uint32_t coarsest = kernels.fields().grid().levels() - 1;
  for (std::uint32_t level = 0; level < coarsest; ++level) {
    const char* finer = Fields::stencils(level);
    GridKernels::Halos halos{{sums, {solution}, level}, {space::route::faces, {"smoothed"}, level}};
    if (coarser == Coarser::to_make) halos.push_back({space::route::children, {finer}, level});
    all.push_back(smooth("smooth falling", level, halos));
    if (coarser == Coarser::to_make)
      all.emplace_back(kernels.over_tiles(
          "coarsen", level + 1,
          {{"finer_stencils", kernels[finer]}, {"stencils", kernels[Fields::stencils(level + 1)]}}));
  }
  for (std::uint32_t above = coarsest + 1; above > 0; --above)
    all.push_back(smooth(above > coarsest ? "smooth coarsest" : "smooth rising", above - 1,
                         {{space::route::faces, {solution}, above - 1}}));
  return all;
}

}  // namespace myriad::fluid::flip
