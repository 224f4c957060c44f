#include "deformable/solver/kernels.hpp"

#include <fmt/format.h>
#include <cmath>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::deformable {
namespace {

constexpr std::uint32_t max_intervals = 1U << 14U;
constexpr double max_diffusion_rounds = 64;

std::uint32_t parts_of(double whole, double longest_part) {
  return static_cast<std::uint32_t>(std::clamp(std::ceil(whole / longest_part * (1 - 1e-5)), 1.0, 1e9));
}

// m^2, for all rounds together. It gives a deviation of half the fluid's spacing, or of a cell of its grid.
double whole_blur(const collision::Model& shapes) {
  const double width = shapes.scene->fluid.spacing * (shapes.pushed_points > 0 ? 4 : 1);
  return 1.11 * width * width;
}

std::uint32_t diffusion_rounds_for(const Model& model, const collision::Model& shapes) {
  if (!has_fluid(*shapes.scene)) return 0;
  double rounds = 0;
  for (const Piece& cloth : std::span(model.network->pieces).first(shapes.scene->cloths.size()))
    rounds = std::max(rounds, whole_blur(shapes) / (2 * cloth.edge * cloth.edge));
  return static_cast<std::uint32_t>(std::ceil(std::min(rounds, max_diffusion_rounds)));
}

gpu::Shader variant(const std::string& name, const char* constant, bool value) {
  return deformable_shader(name, gpu::declare_constant(constant, value));
}

gpu::Shader descend_shader(bool is_cloth, bool has_bodies) {
  return deformable_shader("implicit/descend", gpu::declare_constant("IS_CLOTH", is_cloth) +
                                                   gpu::declare_constant("HAS_BODIES", has_bodies));
}

// Holds each number from 0 on, at as many times the alignment.
gpu::Buffer make_counter(gpu::Context& context, const StepDivision& division) {
  constexpr std::size_t stride = gpu::offset_alignment / sizeof(gpu::Row);
  std::vector<gpu::Row> rows((division.last_substep() + 1) * stride);
  for (std::uint32_t number = 0; number < division.last_substep(); ++number)
    rows[number * stride] = {number, 0, 0, 0};
  rows[division.last_substep() * stride] = {division.bending_steps * division.substeps - 1, 1, 0, 0};
  return context.queue().upload("substeps' numbers", rows);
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

StepDivision::StepDivision(const Model& model, const collision::Model& shapes)
    : intervals(parts_of(shapes.longest_step, model.longest_interval)),
      bending_steps(parts_of(shapes.longest_step / intervals, model.longest_bending_step)),
      substeps(parts_of(shapes.longest_step / intervals / bending_steps, model.longest_substep)),
      diffusion_rounds(diffusion_rounds_for(model, shapes)) {
  if (intervals > max_intervals) {
    throw InputError(
        fmt::format("cloth and soft bodies would take steps of {:.3g} s, far below the fluid's; set "
                    "simulation.solid_step",
                    model.longest_substep));
  }
  const double bending_step = shapes.longest_step / intervals / bending_steps;
  schedule = {.intervals = static_cast<float>(intervals),
              .substeps = static_cast<float>(bending_steps * substeps),
              .interval = static_cast<float>(bending_step * bending_steps),
              .bending_step = static_cast<float>(bending_step),
              .substep = static_cast<float>(bending_step / substeps),
              .lead = static_cast<float>(lead_share * bending_step / substeps),
              .speed = static_cast<float>(model.expected_speed),
              // All the substeps of a time step then take at most half of a body's speed.
              .firmness = static_cast<float>(
                  std::clamp(model.least_mass_ratio / (intervals * bending_steps * substeps), 1.0, 1e4)),
              .blur = static_cast<float>(whole_blur(shapes) / std::max(diffusion_rounds, 1U))};
}

std::vector<gpu::Shader> Deformables::Kernels::shaders() {
  std::vector<gpu::Shader> all = GripSpring::shaders();
  all.push_back(variant("external_forces", "IS_GRIPPED", false));
  for (const auto& more : {Multigrid::shaders(), NodeContacts::shaders()})
    all.insert(all.end(), more.begin(), more.end());
  for (const char* name : {"gather_impulse", "added_mass_begin", "added_mass_end", "bend", "slow_forces",
                           "elastic_forces", "tear", "open_tears", "implicit/settle", "check_speeds",
                           "contacts/find_planes", "contacts/find_face_planes", "contacts/write_headers",
                           "contacts/apply_body_lag", "contacts/start_growth"})
    all.push_back(deformable_shader(name));
  for (const bool value : {false, true}) {
    all.insert(all.end(), {variant("rigid_motion", "OF_NODES", value), variant("pins", "ATTACHES", value),
                           variant("publish", "WITH_MOTION", value), variant("diffuse", "OF_AMOUNTS", value),
                           variant("implicit/advance", "HAS_BODIES", value), descend_shader(value, false),
                           descend_shader(value, true)});
  }
  return all;
}

Deformables::Kernels::Kernels(const Device& device, const Model& model, const collision::Model& shapes,
                              const collision::Surfaces& surfaces)
    : division(model, shapes),
      storage(device, model, shapes, division.schedule),
      fault(*device.context(), "fault", sizeof(Fault)) {
  gpu::Context& context = *device.context();
  const Counts& counts = storage.counts;
  const auto keep = [&](gpu::Buffer buffer) {
    return gpu::Binding(constants.emplace_back(std::move(buffer)));
  };
  gpu::Binding counter = keep(make_counter(context, division));
  counter.bytes = sizeof(gpu::Row);
  bindings = storage.bindings() + surfaces.bindings() + surfaces.contact_loads.windows().front() +
             gpu::Bindings{{"schedule", keep(context.queue().upload("schedule", division.schedule))},
                           {"counts", keep(context.queue().upload("counts", counts))},
                           {"bvh", keep(context.queue().upload("bvh", storage.bvh))},
                           {"materials", keep(make_materials(context, *model.network))},
                           {"substeps_done", counter},
                           {"intervals_done", counter},
                           {"rounds_done", counter},
                           {"fault", fault}};
  const auto over = [&](std::uint64_t items, const gpu::Shader& shader, const gpu::Bindings& instead = {}) {
    return items == 0 ? gpu::Dispatch{}
                      : context.kernel(shader).over(items, gpu::overridden(bindings, instead));
  };
  const auto sum = [&](bool of_nodes, const gpu::Table& spans) {
    const gpu::Shader shader = variant("rigid_motion", "OF_NODES", of_nodes);
    return over(spans.size() * shader.workgroup_size, shader, {{"spans", spans}});
  };
  // Returns the table that holds the outcome.
  const auto diffuse = [&](std::vector<gpu::Dispatch>& work, std::string from, const std::string& scratch,
                           bool of_amounts) -> const gpu::Table& {
    for (std::uint32_t round = 0; round < division.diffusion_rounds; ++round) {
      const std::string to = scratch + std::to_string(round % 2);
      work.push_back(over(counts.wet_end, variant("diffuse", "OF_AMOUNTS", of_amounts),
                          {{"sharp", storage[from]}, {"blurred", storage[to]}}));
      from = to;
    }
    return storage[from];
  };

  multigrid = std::make_unique<Multigrid>(context, std::span(*model.levels).first(counts.levels), bindings);
  contacts = std::make_unique<NodeContacts>(context, storage, bindings);
  settle = contacts->at_skins(counts.nodes, deformable_shader("implicit/settle"), bindings);
  added_mass_begin = {over(counts.wet_end, deformable_shader("gather_impulse"))};
  const gpu::Table& fluid_impulses = diffuse(added_mass_begin, "fluid_impulses", "blurred_", true);
  added_mass_begin.push_back(
      over(counts.wet_end, deformable_shader("added_mass_begin"), {{"fluid_impulses", fluid_impulses}}));
  // The domain's sides have no edges.
  const bool meets_edges = shapes.frame.bodies_end > 0;
  find_planes = {over(counts.surface_end, deformable_shader("contacts/find_planes")),
                 over(meets_edges ? counts.faces : 0, deformable_shader("contacts/find_face_planes"))};
  write_headers = over(counts.nodes, deformable_shader("contacts/write_headers"));
  external_forces = {sum(true, storage["runs_of_nodes"]), sum(false, storage["runs_of_runs"]),
                     over(counts.nodes, variant("external_forces", "IS_GRIPPED", false))};
  move_pins = over(counts.carried, variant("pins", "ATTACHES", false));
  slow_forces = {over(counts.faces, deformable_shader("bend")),
                 over(counts.cloth_end, deformable_shader("slow_forces"))};
  const bool has_bodies = counts.reacting_end > 0;
  const gpu::Bindings leading =
      gpu::overridden(bindings, {{"points", storage["leading_points"]}, {"true_points", storage["points"]}});
  elastic_forces = over(counts.surface_end - counts.cloth_end + counts.cells,
                        deformable_shader("elastic_forces"), leading);
  descend = contacts->over_windows({0, counts.cloth_end}, descend_shader(true, has_bodies), leading);
  std::ranges::copy(
      contacts->over_windows({counts.cloth_end, counts.nodes}, descend_shader(false, has_bodies),
                             gpu::overridden(leading, {{"slow_forces", storage["external_forces"]}})),
      std::back_inserter(descend));
  advance = over(counts.nodes, variant("implicit/advance", "HAS_BODIES", has_bodies),
                 multigrid->corrections() + gpu::Bindings{{"points", storage["held_points"]},
                                                          {"velocities", storage["held_velocities"]},
                                                          {"next_points", storage["points"]},
                                                          {"next_velocities", storage["velocities"]}});
  tear = over(storage["tears"].size() > 0 ? counts.cloth_end : 0, deformable_shader("tear"));
  check_speeds = over(counts.nodes, deformable_shader("check_speeds"));
  apply_body_lag = over(counts.reacting_end, deformable_shader("contacts/apply_body_lag"));
  added_mass_end = over(counts.wet_end, deformable_shader("added_mass_end"));
  const bool is_published = shapes.frame.bodies_end < shapes.frame.first_wall;
  const gpu::Bindings seen{{"seen_velocities", diffuse(publish, "velocities", "blurred_", false)},
                           {"seen_lags", diffuse(publish, "lags", "blurred_lags_", false)}};
  publish.push_back(
      over(is_published ? counts.surface_end : 0, variant("publish", "WITH_MOTION", true), seen));
  if (is_published && storage["tears"].size() > 0) {
    const collision::Bvh& bvh = shapes.part_of(shapes.frame.bodies_end).shape.bvh;
    whole_faces = {context, "faces that may tear", surfaces.faces.read(bvh.first_face, bvh.faces)};
    const gpu::Row span(bvh.first_face, model.soft_faces, 0, 0);
    publish.push_back(over(bvh.faces, deformable_shader("open_tears"),
                           {{"whole_faces", whole_faces},
                            {"torn_span", keep(context.queue().upload("faces that may tear", span))}}));
  }
  show = over(counts.surface_end, variant("publish", "WITH_MOTION", false),
              {{"surface_points", storage["held_points"]}});
  context.queue().run(over(counts.carried, variant("pins", "ATTACHES", true)));
  start_growth = over(counts.surface_end, deformable_shader("contacts/start_growth"));
}

}  // namespace myriad::deformable
