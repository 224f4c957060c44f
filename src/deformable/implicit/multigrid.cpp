#include "deformable/implicit/multigrid.hpp"

#include "gpu/context.hpp"

namespace myriad::deformable {

std::vector<gpu::Shader> Multigrid::shaders() {
  return {deformable_shader("implicit/restrict"), deformable_shader("implicit/prolong")};
}

std::uint64_t Multigrid::bytes_for(std::span<const CoarseLevel> levels) {
  using gpu::Table;
  std::uint64_t bytes = Table::bytes_for(0);
  for (const CoarseLevel& level : levels)
    bytes += Table::bytes_for(level.parents.size()) + Table::bytes_for(level.children.size()) +
             Table::bytes_for(3 * std::uint64_t{level.nodes}) + 2 * Table::bytes_for(level.nodes);
  return bytes;
}

Multigrid::Multigrid(gpu::Context& context, std::span<const CoarseLevel> levels,
                     const gpu::Bindings& bindings)
    : nothing_(context, "coarse level", 0), plan_(context) {
  constexpr const char* label = "coarse level of cloths and soft bodies";
  for (const CoarseLevel& level : levels)
    levels_.push_back({{context, label, level.parents},
                       {context, label, level.children},
                       {context, label, 3 * std::uint64_t{level.nodes}},
                       {context, label, level.nodes},
                       {context, label, level.nodes}});
  const auto add = [&](const gpu::Shader& shader, std::size_t index, const gpu::Bindings& more) {
    const Level level{levels[index].nodes, index + 1 == levels.size() ? 1U : 0U};
    const gpu::Bindings own{{"level", plan_.constants(level)},
                            {"shares", levels_[index].shares},
                            {"own_accelerations", levels_[index].own_accelerations}};
    if (level.nodes > 0)
      plan_.add(context.kernel(shader).over(level.nodes, gpu::overridden(bindings, own + more)));
  };
  for (std::size_t index = 0; index < levels.size(); ++index)
    add(shaders()[0], index,
        {{"children", levels_[index].children},
         {"finer_shares", index == 0 ? bindings.at("shares") : levels_[index - 1].shares}});
  for (std::size_t above = levels.size(); above-- > 1;)
    add(shaders()[1], above - 1,
        {{"parents", levels_[above].parents},
         {"coarser_accelerations", accelerations_of(above)},
         {"accelerations", levels_[above - 1].accelerations}});
}

const gpu::Table& Multigrid::accelerations_of(std::size_t level) const {
  return level + 1 == levels_.size() ? levels_[level].own_accelerations : levels_[level].accelerations;
}

gpu::Bindings Multigrid::corrections() const {
  return {{"parents", levels_.empty() ? nothing_ : levels_.front().parents},
          {"coarser_accelerations", levels_.empty() ? nothing_ : accelerations_of(0)}};
}

}  // namespace myriad::deformable
