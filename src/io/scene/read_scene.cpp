#include "io/scene/read_scene.hpp"

#include <format>

#include "io/scene/read_particles.hpp"

namespace myriad::io {
namespace {

Simulation read_simulation(const Field& table) {
  Simulation simulation{.duration = table.require("duration").number()};
  if (const auto field = table.find("fps")) simulation.fps = field->number();
  if (const auto field = table.find("probe_rate")) simulation.probe_rate = field->number();
  if (const auto field = table.find("gravity")) simulation.gravity = field->vector();
  if (const auto field = table.find("dimensions")) {
    const std::int64_t dimensions = field->integer();
    if (dimensions != 2 && dimensions != 3) field->fail(std::format("must be 2 or 3, but is {}", dimensions));
    simulation.dimensions = static_cast<int>(dimensions);
  }
  if (const auto field = table.find("seed")) {
    if (field->integer() < 0) field->fail("must not be negative");
    simulation.seed = static_cast<std::uint64_t>(field->integer());
  }
  if (const auto field = table.find("precision"))
    simulation.precision = field->choice({"f32", "compact"}) == 0 ? Precision::f32 : Precision::compact;
  if (const auto field = table.find("particle_step")) simulation.particle_step = field->number();
  if (const auto field = table.find("sleep")) simulation.sleep = field->flag();
  if (const auto field = table.find("sleep_speed")) simulation.sleep_speed = field->number();
  return simulation;
}

Domain read_domain(const Field& table) {
  Domain domain{.min = table.require("min").vector(), .max = table.require("max").vector()};
  if (const auto field = table.find("boundary"))
    domain.boundary = field->choice({"wall", "open"}) == 0 ? Boundary::wall : Boundary::open;
  if (const auto field = table.find("no_slip")) domain.no_slip = field->flag();
  if (const auto field = table.find("periodic"))
    for (const Field& axis : field->list()) domain.periodic.at(axis.choice({"x", "y", "z"})) = true;
  if (const auto field = table.find("open")) {
    for (const Field& name : field->list()) {
      const std::size_t side = name.choice({"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"});
      (side % 2 == 0 ? domain.open_min : domain.open_max).at(side / 2) = true;
    }
  }
  return domain;
}

template <typename Object>
std::vector<Object> read_each(const std::optional<Field>& list, Object (*read)(const Field&)) {
  std::vector<Object> objects;
  if (list)
    for (const Field& table : list->tables()) objects.push_back(read(table));
  return objects;
}

FluidVolume read_volume(const Field& table) {
  FluidVolume volume{.shape = read_shape(table)};
  if (const auto field = table.find("velocity")) volume.velocity = field->vector();
  return volume;
}

Fluid read_fluid(const Field& table) {
  Fluid fluid{.volumes = read_each(table.find("volumes"), read_volume)};
  fluid.spacing = table.require("spacing").number();
  if (const auto field = table.find("density")) fluid.density = field->number();
  if (const auto field = table.find("viscosity")) fluid.viscosity = field->number();
  if (const auto field = table.find("smoothing")) fluid.smoothing = field->number();
  if (const auto field = table.find("sound_speed")) fluid.sound_speed = field->number();
  if (const auto field = table.find("artificial_viscosity")) fluid.artificial_viscosity = field->number();
  if (const auto field = table.find("density_diffusion")) fluid.density_diffusion = field->number();
  if (const auto field = table.find("cfl")) fluid.cfl = field->number();
  return fluid;
}

Collider read_collider(const Field& table) {
  Collider collider{.shape = read_shape(table)};
  if (const auto field = table.find("name")) collider.name = field->text();
  return collider;
}

Probe read_probe(const Field& table) {
  std::string name = table.require("name").text();
  const std::string_view kind = table.one_of({"pressure_at", "velocity_at", "height_at"});
  const Field place = table.require(kind);
  if (kind == "pressure_at") return {std::move(name), PressureAt{place.vector()}};
  if (kind == "velocity_at") return {std::move(name), VelocityAt{place.vector()}};
  const std::vector<double> xy = place.coordinates("xy");
  return {std::move(name), HeightAt{xy[0], xy[1]}};
}

Output read_output(const Field& table) {
  constexpr std::array formats{FrameFormat::ply, FrameFormat::vtk, FrameFormat::png};
  Output output;
  if (const auto field = table.find("ids")) output.ids = field->flag();
  if (const auto field = table.find("formats")) {
    output.formats.clear();
    for (const Field& name : field->list())
      output.formats.push_back(formats.at(name.choice({"ply", "vtk", "png"}, {"mp4"})));
  }
  return output;
}

}  // namespace

Scene read_scene(const Node& root, const std::filesystem::path& folder) {
  const Field top(root, "");
  const auto output = top.find("output");
  const auto fluid = top.find("fluid");
  Scene scene{.simulation = read_simulation(top.require("simulation")),
              .domain = read_domain(top.require("domain")),
              .fluid = fluid ? read_fluid(*fluid) : Fluid{},
              .colliders = read_each(top.find("colliders"), read_collider),
              .probes = read_each(top.find("probes"), read_probe),
              .output = output ? read_output(*output) : Output{}};
  read_sources_and_sinks(top, folder, scene);
  if (has_fluid(scene) || !has_plain_particles(scene)) top.require("fluid");
  return scene;
}

}  // namespace myriad::io
