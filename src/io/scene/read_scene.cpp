#include "io/scene/read_scene.hpp"

#include <fmt/format.h>

#include "io/scene/keys.hpp"
#include "io/scene/read_particles.hpp"
#include "io/scene/read_solids.hpp"
#include "io/scene/read_view.hpp"

namespace myriad::io {
namespace {

Simulation read_simulation(const Field& table) {
  Simulation simulation{.duration = table.require("duration").number()};
  if (const auto field = table.find("fps")) simulation.fps = field->number();
  if (const auto field = table.find("probe_rate")) simulation.probe_rate = field->number();
  if (const auto field = table.find("gravity")) simulation.gravity = field->vector();
  if (const auto field = table.find("dimensions")) {
    const std::int64_t dimensions = field->integer();
    if (dimensions != 2 && dimensions != 3) field->fail(fmt::format("must be 2 or 3, but is {}", dimensions));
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
  if (const auto field = table.find("solid_step")) simulation.solid_step = field->number();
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
      const std::size_t side = name.choice(side_names());
      (side % 2 == 0 ? domain.open_min : domain.open_max).at(side / 2) = true;
    }
  }
  if (const auto slide = table.find("slide")) {
    const Words sides = side_names();
    for (std::size_t side = 0; side < sides.size(); ++side)
      if (const auto field = slide->find(sides[side]))
        (side % 2 == 0 ? domain.slide_min : domain.slide_max).at(side / 2) = field->vector();
  }
  if (const auto field = table.find("friction")) domain.friction = field->number();
  return domain;
}

FluidVolume read_volume(const Field& table, Reading& reading) {
  FluidVolume volume{.points = read_points(table, reading)};
  if (!volume.points) volume.shape = read_shape(table, reading);
  if (const auto field = table.find("velocity")) volume.velocity = field->vector();
  return volume;
}

Fluid read_fluid(const Field& table, Reading& reading) {
  Fluid fluid;
  for (const Field& volume : table.tables_in("volumes"))
    fluid.volumes.push_back(read_volume(volume, reading));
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

Probe read_probe(const Field& table) {
  Probe probe{.name = table.require("name").text()};
  if (const auto field = table.find("on")) probe.on = field->text();
  const std::string_view kind = table.one_of({"pressure_at", "velocity_at", "height_at"});
  const Field place = table.require(kind);
  if (kind == "pressure_at") {
    probe.measures = PressureAt{place.vector()};
  } else if (kind == "velocity_at") {
    probe.measures = VelocityAt{place.vector()};
  } else {
    const std::vector<double> xy = place.coordinates("xy");
    probe.measures = HeightAt{xy[0], xy[1]};
  }
  return probe;
}

Output read_output(const Field& table) {
  constexpr std::array formats{FrameFormat::ply, FrameFormat::vtk, FrameFormat::png, FrameFormat::mp4};
  Output output;
  if (const auto field = table.find("ids")) output.ids = field->flag();
  if (const auto field = table.find("solids")) output.solids = field->flag();
  if (const auto field = table.find("formats")) {
    output.formats.clear();
    for (const Field& name : field->list())
      output.formats.push_back(formats.at(name.choice({"ply", "vtk", "png", "mp4"})));
  }
  if (const auto field = table.find("fields")) {
    constexpr std::array members{&FrameFields::velocity, &FrameFields::density, &FrameFields::pressure};
    output.fields = {false, false, false};
    for (const Field& name : field->list())
      output.fields.*members.at(name.choice({"velocity", "density", "pressure"})) = true;
  }
  if (const auto field = table.find("region"))
    output.region = {field->require("min").vector(), field->require("max").vector()};
  if (const auto field = table.find("every")) output.every = field->count();
  return output;
}

}  // namespace

Scene read_scene(const Node& root, Reading& reading) {
  const Field top(root, "");
  Scene scene{.simulation = read_simulation(top.require("simulation")),
              .domain = read_domain(top.require("domain"))};
  reading.dimensions = scene.simulation.dimensions;
  if (const auto table = top.find("fluid")) scene.fluid = read_fluid(*table, reading);
  for (const Field& table : top.tables_in("probes")) scene.probes.push_back(read_probe(table));
  if (const auto table = top.find("output")) scene.output = read_output(*table);
  if (const auto table = top.find("view")) scene.view = read_view(*table);
  read_sources_and_sinks(top, reading, scene);
  read_solids(top, reading, scene);
  if (has_fluid(scene)) top.require("fluid");
  return scene;
}

}  // namespace myriad::io
