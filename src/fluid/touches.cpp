#include "fluid/touches.hpp"

#include <algorithm>
#include <ranges>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "solids/solids.hpp"
#include "space/records.hpp"

namespace myriad::fluid {
namespace {

constexpr std::uint32_t facings = 4093;  // A prime, so that rows of blocks do not fall on each other
// See "fluid/each_item.wgsl". These fill a large GPU.
constexpr std::uint64_t most_threads = 1U << 20U;
constexpr std::uint64_t most_threads_for_list = 1U << 16U;

}  // namespace

gpu::Shader touch_shader(const char* name, const geometry::Variant& variant, bool solids,
                         const std::string& more_declarations) {
  std::string declarations = gpu::declare_constant("SOLIDS", solids) + more_declarations;
  if (solids) {
    declarations += solids::declare_solids() + gpu::declare_records<WallProfile>() +
                    gpu::declare_constant("PROFILE_STEPS", WallProfile::steps) +
                    gpu::declare_constant("FACINGS", facings);
  }
  gpu::Shader shader = fluid_shader(name, variant, declarations);
  if (solids) shader.workgroup_size = 64;
  return shader;
}

std::vector<gpu::Shader> Touches::shaders(const geometry::Variant& variant) {
  std::vector<gpu::Shader> all;
  for (const char* name : {"touch_reset", "touch_find", "touch_density", "touch_release", "touch_shield",
                           "touch_force", "touch_sinks", "force_named", "touch_beat"})
    all.push_back(touch_shader(name, variant));
  all.back().workgroup_size = 1;
  return all;
}

Touches::Touches(gpu::Context& context, const Model& model, const ModelBuffers& constants)
    : context_(&context), model_(&model), solids_(constants.solids) {}

void Touches::reserve(std::uint64_t slots) {
  if (!model_->touches) return;
  touched_.reserve(*context_, "touches of solids", slots * space::record_bytes);
  nearest_planes_.reserve(*context_, "touches of solids", slots * space::record_bytes);
  list_.reserve(*context_, "touches of solids", (1 + facings + slots) * sizeof(std::uint32_t));
}

Touches::Work Touches::prepare(const gpu::Bindings& chunk) const {
  Work work;
  if (solids_ == nullptr) return work;
  const gpu::Bindings all =
      chunk +
      gpu::Bindings{{"touched", touched_}, {"nearest_planes", nearest_planes_}, {"touch_list", list_}};
  const auto pass = [&](const char* name, std::uint64_t threads, const gpu::Bindings& more = {}) {
    return context_->kernel(touch_shader(name, model_->variant)).over(threads, all + more);
  };
  const auto any_figure_has = [&](std::uint32_t roles, std::uint32_t but_not) {
    return std::ranges::any_of(solids_->model().parts, [&](const solids::Part& part) {
      return (part.figure.roles & (roles | but_not)) == roles;
    });
  };
  const std::vector<gpu::Bindings>& windows = solids_->surfaces().fluid_loads.windows();
  if (model_->touches) {
    work.reset = pass("touch_reset", facings + 1);
    work.before_density = {pass("touch_find", most_threads), pass("touch_density", most_threads_for_list)};
    work.after_density = {pass("touch_release", most_threads_for_list)};
    work.before_force = {pass("touch_shield", most_threads_for_list)};
    for (const gpu::Bindings& window : std::views::reverse(windows))
      work.after_force.push_back(pass("touch_force", most_threads_for_list, window));
  }
  if (any_figure_has(solids::role::measured, solids::role::wet))
    work.before_force.push_back(pass("force_named", most_threads, windows.front()));
  if (any_figure_has(solids::role::sink, 0)) work.after_force.push_back(pass("touch_sinks", most_threads));
  return work;
}

void Touches::run(std::span<const gpu::Dispatch> kernels, std::uint64_t slots) const {
  gpu::Queue& queue = context_->queue();
  if (!kernels.empty()) queue.stage("touches");
  for (const gpu::Dispatch& kernel : kernels) queue.run(kernel.resized(std::min(slots, kernel.items)));
}

gpu::Dispatch Touches::beat(const gpu::Bindings& bindings) const {
  return solids_ != nullptr ? context_->kernel(shaders({}).back()).over(1, bindings) : gpu::Dispatch{};
}

}  // namespace myriad::fluid
