#include "fluid/flip/multigrid.hpp"

namespace myriad::fluid::flip {

Dispatches coarsening(GridKernels& kernels) {
  const Fields& fields = kernels.fields();
  Dispatches all;
  for (std::uint32_t level = 1; level < fields.grid().levels(); ++level)
    all.push_back(kernels.over_tiles(
        "coarsen", level,
        {{"finer_stencils", fields.stencils(level - 1)}, {"stencils", fields.stencils(level)}}));
  return all;
}

Dispatches v_cycle(GridKernels& kernels, const std::string& sources, const std::string& solution) {
  Dispatches all;
  const auto add = [&](std::string_view name, std::uint32_t level) {
    all.push_back(kernels.over_tiles(name, level,
                                     {{"stencils", kernels.fields().stencils(level)},
                                      {"sources", kernels[sources]},
                                      {"solution", kernels[solution]}}));
  };
  const std::uint32_t coarsest = kernels.fields().grid().levels() - 1;
  for (std::uint32_t level = 0; level < coarsest; ++level) add("smooth falling", level);
  add("smooth coarsest", coarsest);
  for (std::uint32_t level = coarsest; level > 0; --level) add("smooth rising", level - 1);
  return all;
}

}  // namespace myriad::fluid::flip
