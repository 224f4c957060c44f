#include "solids/deformable/kernels.hpp"

#include <fmt/format.h>
#include <cmath>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::solids {
namespace {

constexpr std::uint32_t max_intervals = 1U << 14U;
constexpr std::uint32_t threads_to_fill_gpu = 1U << 18U;
constexpr double max_spreads = 64;

std::uint32_t parts_of(double whole, double longest_part) {
  return static_cast<std::uint32_t>(std::clamp(std::ceil(whole / longest_part * (1 - 1e-5)), 1.0, 1e9));
}

// m^2, for all rounds together. It gives a deviation of half the fluid's spacing.
double whole_blur(const Scene& scene) {
  return 0.9 * scene.fluid.spacing * scene.fluid.spacing;
}

std::uint32_t spreads_for(const Model& model) {
  if (!has_fluid(*model.scene)) return 0;
  double rounds = 0;
  for (const Piece& cloth : std::span(model.deformable->network->pieces).first(model.scene->cloths.size()))
    rounds = std::max(rounds, whole_blur(*model.scene) / (4 * cloth.radius * cloth.radius));
  return static_cast<std::uint32_t>(std::ceil(std::min(rounds, max_spreads)));
}

gpu::Shader variant(const std::string& name, const char* constant, bool value) {
  return deformable_shader(name, gpu::declare_constant(constant, value));
}

gpu::Shader substep_shader(bool is_cloth, bool has_bodies) {
  return deformable_shader("substep", gpu::declare_constant("IS_CLOTH", is_cloth) +
                                          gpu::declare_constant("HAS_BODIES", has_bodies));
}

// Holds each number from 0 on, at as many times the alignment.
gpu::Buffer make_counter(gpu::Context& context, std::uint32_t end) {
  constexpr std::size_t stride = gpu::offset_alignment / sizeof(std::uint32_t);
  std::vector<std::uint32_t> words(end * stride);
  for (std::uint32_t number = 0; number < end; ++number) words[number * stride] = number;
  gpu::Buffer buffer(context, "substeps' numbers", end * gpu::offset_alignment);
  context.queue().write(buffer, std::as_bytes(std::span(words)));
  return buffer;
}

gpu::Buffer make_materials(gpu::Context& context, const Network& network) {
  std::vector<Material> materials;
  materials.reserve(network.pieces.size());
  for (const Piece& piece : network.pieces) materials.push_back(piece.material);
  gpu::Buffer buffer(context, "materials", max_materials * sizeof(Material));
  context.queue().write(buffer, std::as_bytes(std::span(materials)));
  return buffer;
}

}  // namespace

Schedule::Schedule(const Model& model)
    : intervals(parts_of(model.longest_step, model.deformable->longest_interval)),
      holds(parts_of(model.longest_step / intervals, model.deformable->longest_hold)),
      substeps(2 * parts_of(model.longest_step / intervals / holds, 2 * model.deformable->longest_substep)),
      spreads(spreads_for(model)) {
  if (intervals > max_intervals) {
    throw InputError(
        fmt::format("cloth and soft bodies would take steps of {:.3g} s, far below the fluid's; set "
                    "simulation.solid_step",
                    model.deformable->longest_substep));
  }
  const double hold = model.longest_step / intervals / holds;
  pace = {.intervals = static_cast<float>(intervals),
          .substeps = static_cast<float>(holds * substeps),
          .interval = static_cast<float>(hold * holds),
          .hold = static_cast<float>(hold),
          .substep = static_cast<float>(hold / substeps),
          .lead = static_cast<float>(lead_share * hold / substeps / model.unit),
          .speed = static_cast<float>(model.deformable->expected_speed),
          .blur = static_cast<float>(whole_blur(*model.scene) / std::max(spreads, 1U)),
          .longest_stride = static_cast<float>(model.deformable->longest_stride)};
}

gpu::Dispatch after(std::uint32_t done, gpu::Dispatch dispatch) {
  dispatch.dynamic_offsets.assign(1, static_cast<std::uint32_t>(done * gpu::offset_alignment));
  return dispatch;
}

std::vector<gpu::Shader> Deformables::Kernels::shaders() {
  std::vector<gpu::Shader> all = Hand::shaders();
  all.push_back(variant("steady", "IS_HELD", false));
  for (const char* name : {"offer", "borrow", "foresee", "find_pairs", "find_planes", "bend", "hold", "pull",
                           "react", "catch_up", "repay", "start_growth"})
    all.push_back(deformable_shader(name));
  for (const bool value : {false, true}) {
    all.insert(all.end(), {variant("whole_motion", "OF_NODES", value), variant("pins", "ATTACHES", value),
                           variant("publish", "WITH_MOTION", value), variant("spread", "OF_AMOUNTS", value),
                           substep_shader(value, false), substep_shader(value, true)});
  }
  return all;
}

Deformables::Kernels::Kernels(const Device& device, const Model& model, const Surfaces& surfaces)
    : schedule(model),
      storage(device, model, schedule.pace),
      fault(*device.context(), "fault", sizeof(Fault)) {
  gpu::Context& context = *device.context();
  const Counts& counts = storage.counts;
  const auto keep = [&](gpu::Buffer buffer) {
    return gpu::Binding(constants.emplace_back(std::move(buffer)));
  };
  gpu::Binding counter =
      keep(make_counter(context, std::max(schedule.intervals, schedule.holds * schedule.substeps)));
  counter.bytes = sizeof(gpu::Row);
  bindings = storage.bindings() + surfaces.bindings() + surfaces.contact_loads.windows().front() +
             gpu::Bindings{{"pace", keep(context.queue().upload("pace", schedule.pace))},
                           {"counts", keep(context.queue().upload("counts", counts))},
                           {"tree", keep(context.queue().upload("tree", storage.tree))},
                           {"materials", keep(make_materials(context, *model.deformable->network))},
                           {"substeps_done", counter},
                           {"intervals_done", counter},
                           {"fault", fault},
                           {"fluid_loads", surfaces.fluid_loads.taken()}};
  const auto over = [&](std::uint64_t items, const gpu::Shader& shader, const gpu::Bindings& instead = {}) {
    return items == 0 ? gpu::Dispatch{} : context.kernel(shader).over(items, instead + bindings);
  };
  const auto sum = [&](bool of_nodes, const gpu::Table& spans) {
    const gpu::Shader shader = variant("whole_motion", "OF_NODES", of_nodes);
    return over(spans.size() * shader.workgroup_size, shader, {{"spans", spans}});
  };
  // Returns the table that holds the outcome.
  const auto spread = [&](std::vector<gpu::Dispatch>& work, std::string from, const std::string& scratch,
                          bool of_amounts) -> const gpu::Table& {
    for (std::uint32_t round = 0; round < schedule.spreads; ++round) {
      const std::string to = scratch + std::to_string(round % 2);
      work.push_back(over(counts.wet_end, variant("spread", "OF_AMOUNTS", of_amounts),
                          {{"sharp", storage[from]}, {"blurred", storage[to]}}));
      from = to;
    }
    return storage[from];
  };

  if (counts.paired_end > 0)
    tree.emplace(context, storage.tree, storage["leaves"], storage["middles"], storage["boxes"],
                 Bounds::stamped);
  borrow = {over(counts.wet_end, deformable_shader("offer"))};
  const gpu::Table& offers = spread(borrow, "offers", "blurred_", true);
  borrow.push_back(over(counts.wet_end, deformable_shader("borrow"), {{"offers", offers}}));
  foresee = over(counts.nodes, deformable_shader("foresee"));
  find_pairs = over(counts.paired_end, deformable_shader("find_pairs"));
  find_planes = over(std::max(std::min(counts.nodes, threads_to_fill_gpu), counts.nodes / 4),
                     deformable_shader("find_planes"));
  steady = {sum(true, storage["runs_of_nodes"]), sum(false, storage["runs_of_runs"]),
            over(counts.nodes, variant("steady", "IS_HELD", false))};
  carry = over(counts.carried, variant("pins", "ATTACHES", false));
  hold = {over(counts.faces, deformable_shader("bend")), over(counts.cloth_end, deformable_shader("hold"))};
  gpu::Bindings swapped;
  for (std::size_t parity = 0; parity < 2; ++parity) {
    const bool has_bodies = counts.reacting_end > 0;
    cloth_substep.at(parity) = over(counts.cloth_end, substep_shader(true, has_bodies), swapped);
    pull.at(parity) =
        over(counts.surface_end - counts.cloth_end + counts.cells, deformable_shader("pull"), swapped);
    soft_substep.at(parity) = over(counts.nodes - counts.cloth_end, substep_shader(false, has_bodies),
                                   swapped + gpu::Bindings{{"held_forces", storage["steady_forces"]}});
    for (const std::string name : {"points", "velocities", "impulses"})
      swapped.insert({{name, storage["next_" + name]}, {"next_" + name, storage[name]}});
  }
  catch_up = over(counts.reacting_end, deformable_shader("catch_up"));
  react = over(counts.reacting_end, deformable_shader("react"));
  repay = over(counts.wet_end, deformable_shader("repay"));
  const bool is_published = model.frame.bodies_end < model.frame.first_wall;
  const gpu::Bindings seen{{"seen_velocities", spread(publish, "velocities", "blurred_", false)},
                           {"seen_lags", spread(publish, "lags", "blurred_lags_", false)}};
  publish.push_back(
      over(is_published ? counts.surface_end : 0, variant("publish", "WITH_MOTION", true), seen));
  show = over(counts.surface_end, variant("publish", "WITH_MOTION", false),
              {{"surface_points", storage["middles"]}});
  context.queue().run(over(counts.carried, variant("pins", "ATTACHES", true)));
  start_growth = over(counts.surface_end, deformable_shader("start_growth"));
}

}  // namespace myriad::solids
