#include <fmt/format.h>
#include <cmath>
#include <iostream>

#include "commands.hpp"
#include "myriad/frames.hpp"
#include "myriad/world.hpp"
#include "units.hpp"

namespace myriad::app {
namespace {

std::string describe(const MeshFile& mesh) {
  const MeshData& data = *mesh.data;
  std::string text = fmt::format(
      "{}: {} vertices read, {} welded, {} triangles, {} dropped, {} open edges, volume {:.6g}, size {:.6g} "
      "x {:.6g} x {:.6g}",
      data.file, mesh.vertices_read, data.vertices.size(), data.triangles.size(), mesh.dropped_triangles,
      mesh.open_edges, mesh.volume, mesh.size[0], mesh.size[1], mesh.size[2]);
  if (const auto& animation = data.animation) {
    const std::size_t intervals = animation->poses.size() / animation->joints - 1;
    text += fmt::format(", {} joints for {:.6g} s", animation->joints,
                        static_cast<double>(intervals) / animation->rate);
  }
  return text;
}

std::string describe(const MaterialValues& material, const Scene& scene) {
  std::string text = fmt::format("{}: {} of {:g} kg/m^3", material.name,
                                 material.is_granular() ? "grains" : "a liquid", material.density);
  const auto [x, y, z] = gravity_of(scene.simulation);
  const double length = std::sqrt(material.surface_tension / (material.density * std::hypot(x, y, z)));
  // Curvature is found over about two grid cells.
  if (length > 0 && length < 4 * scene.fluid.spacing)
    text += fmt::format("; the spacing cannot resolve its capillary length of {:.3g} m, as {:.2g} m would",
                        length, length / 4.2);
  return text;
}

}  // namespace

void check_command(const Arguments& arguments) {
  const SceneFile file = open_scene(arguments);
  const Device device = open_device(arguments.device);
  Estimate size;
  OutputEstimate output;
  try {
    check_output(file.scene);
    size = estimate(device, file.scene);
    output = estimate_output(device, file.scene, size);
    check_disk(file.scene, output, arguments.folder.empty() ? "." : arguments.folder);
  } catch (const SceneError& error) {
    throw InputError(file.locate(error));
  }
  const double duration = file.scene.simulation.duration;
  const auto row = [](const char* label, const auto& value) {
    std::cout << fmt::format("{:<13}{}\n", label, value);
  };
  row("adapter", device.info().name);
  row("particles", size.particles);
  row("emitters", file.scene.emitters.size());
  row("sinks", file.scene.sinks.size());
  row("colliders", file.scene.colliders.size());
  row("bodies", count_bodies(file.scene));
  if (!file.scene.joints.empty()) row("joints", file.scene.joints.size());
  if (!file.scene.ropes.empty()) row("ropes", file.scene.ropes.size());
  row("cloths", file.scene.cloths.size());
  row("soft bodies", file.scene.soft_bodies.size());
  for (const auto& [name, faces] : size.tangles)
    row("tangle",
        fmt::format("{} faces of \"{}\" start through or on other faces, and will pass through those", faces,
                    name));
  for (const MeshFile& mesh : file.meshes) row("mesh", describe(mesh));
  row("probes", file.scene.probes.size());
  row("chunks", size.chunks);
  row("GPU memory", format_size(size.gpu_bytes));
  row("paged out", format_size(size.host_bytes));
  if (has_fluid(file.scene)) row("solver", solver_of(file.scene) == FluidSolver::flip ? "flip" : "sph");
  if (size.sound_speed > 0) row("sound speed", fmt::format("{:.4g} m/s", size.sound_speed));
  const std::vector<MaterialValues> materials = materials_of(file.scene);
  const bool has_materials = materials.size() > 1 || file.scene.fluid.surface_tension > 0;
  for (const MaterialValues& material : materials)
    if (has_materials) row("material", describe(material, file.scene));
  std::string cause = has_materials ? ", set by gravity and the speeds, not by a material" : "";
  if (!size.step_material.empty()) cause = ", set by the surface tension of " + size.step_material;
  row("time step", fmt::format("{:.4g} s{}", size.time_step, cause));
  row("steps", fmt::format("about {:.0f} for {} s", std::ceil(duration / size.time_step), duration));
  if (output.surface_vertices > 0)
    row("surface", fmt::format("about {:.0f} vertices when calm", output.surface_vertices));
  row("output",
      fmt::format("about {} for {:.0f} frames",
                  format_size(static_cast<std::uint64_t>(std::min(output.bytes, 1e19))), output.frames));
}

}  // namespace myriad::app
