#include <fmt/format.h>
#include <algorithm>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "bench_bodies.hpp"
#include "bench_cloth.hpp"
#include "bench_mesh.hpp"
#include "bench_render.hpp"
#include "bench_surface.hpp"
#include "commands.hpp"
#include "measure.hpp"
#include "throughput.hpp"
#include "units.hpp"

namespace myriad::app {
namespace {

constexpr std::string_view race_scene =
#include "race_scene.inc"
    ;

struct RaceSize {
  double spacing;      ///< m
  double seconds;      ///< Simulated with FLIP
  double sph_seconds;  ///< The SPH's steps are far shorter
  bool is_compact = false;
};

SceneFile load_case(const std::string& name, const Arguments& arguments) {
  if (!arguments.scene.empty()) return load_scene(arguments.scene, arguments.overrides);
  const auto parse_with = [&](std::vector<std::string> overrides) {
    // The water is deeper by the volume of the cubes, so it has about as many particles as without them.
    if (name == "wet-bodies")
      overrides.insert(overrides.end(),
                       {"fluid.volumes[0].box.max=[0.4, 0.67, 0.397]",
                        "bodies[0]={ box = { min = [0.011, 0.009, 0.005], max = [0.023, 0.021, 0.017] }, "
                        "density = 700, spin = [200, 100, 50], "
                        "repeat = { count = [18, 31, 18], step = [0.0215, 0.0213, 0.02] } }"});
    overrides.insert(overrides.end(), arguments.overrides.begin(), arguments.overrides.end());
    return parse_scene(race_scene, "race.toml", overrides);
  };
  const bool is_sph = solver_of(parse_with({}).scene) == FluidSolver::sph;
  const std::map<std::string, RaceSize> sizes{{"large", {0.002, 0.6, 0.01}},
                                              {"small", {0.005, 0.6, 0.6}},
                                              {"huge", {0.000925, 0.1, 0.002}},
                                              {"billion", {0.00043, 0.02, 0.00015, true}},
                                              {"two-billion", {0.000342, 0.01, 0.0001, true}},
                                              {"wet-bodies", {0.003, 0.6, 0.01}},
                                              {"live", {0.0043, 2, 0.1}},
                                              {"tiny", {0.02, 0.05, 0.05}},
                                              {"real-time", {is_sph ? 0.01 : 0.003, 0.6, 0.6}}};
  const RaceSize& size = sizes.at(sizes.contains(name) ? name : name.substr(0, name.find('-')));
  std::vector overrides{fmt::format("fluid.spacing={}", size.spacing),
                        fmt::format("simulation.duration={}", is_sph ? size.sph_seconds : size.seconds)};
  if (size.is_compact) overrides.emplace_back("simulation.precision=compact");
  // The world leaves room for pictures only if it is to have any.
  if (name.ends_with("-render"))
    overrides.insert(overrides.end(), {"output.formats=[png]", "view.size=[1920, 1080]"});
  if (name.ends_with("-surface")) overrides.emplace_back("output.surface=true");
  if (name.ends_with("-sand")) overrides.emplace_back("fluid.volumes[0].material='dry sand'");
  SceneFile file = parse_with(overrides);
  for (Collider& collider : file.scene.colliders) {
    const auto* box = std::get_if<Box>(&collider.shape);
    if (box != nullptr && name.ends_with("-mesh")) collider.shape = finely_meshed(*box);
  }
  return file;
}

void print(const Measurement& result) {
  const auto line = [](std::string_view label, const std::string& value) {
    std::cout << fmt::format("  {:<35}{}\n", label, value);
  };
  std::cout << fmt::format("{}: {} particles, {} steps to {} s, {} chunk{}\n", result.name,
                           format_count(result.particles), format_count(result.steps),
                           result.simulated_seconds, result.chunks, result.chunks == 1 ? "" : "s");
  line("wall seconds per simulated second", fmt::format("{:.4g}", result.wall_per_simulated_second()));
  line("particle-steps per second", fmt::format("{:.3g}", result.particle_steps_per_second()));
  if (result.pressure_iterations > 0) {
    line("pressure iterations a step", fmt::format("{:.1f}", static_cast<double>(result.pressure_iterations) /
                                                                 static_cast<double>(result.steps)));
  } else {
    line("mean neighbours", fmt::format("{:.1f}", result.mean_neighbours));
  }
  line("GPU bytes per particle", fmt::format("{:.1f}", result.per_particle(result.gpu_bytes_peak)));
  if (result.paged_bytes > 0) {
    line("host bytes per particle", fmt::format("{:.1f}", result.per_particle(result.host_bytes_peak)));
    line("paged bytes per particle-step",
         fmt::format("{:.3g}", result.per_particle(result.paged_bytes / result.steps)));
  }
  if (result.asleep > 0)
    line("asleep at the end", fmt::format("{:.1f}%", 100 * result.per_particle(result.asleep)));
  line("start-up to the first step", fmt::format("{:.2f} s", result.startup_seconds));
  for (const StageTime& stage : result.stages)
    line("stage " + stage.name, fmt::format("{:.3f} ms a step", 1e3 * stage.seconds));
  if (result.stages.empty()) line("stages", "not timed: the device has no timestamps");
  std::cout.flush();
}

nlohmann::ordered_json to_json(const Measurement& result) {
  nlohmann::ordered_json stages = nlohmann::ordered_json::object();
  for (const StageTime& stage : result.stages) stages[stage.name] = stage.seconds;
  return {{"name", result.name},
          {"particles", result.particles},
          {"removed", result.removed},
          {"chunks", result.chunks},
          {"steps", result.steps},
          {"simulated_seconds", result.simulated_seconds},
          {"wall_seconds", result.wall_seconds},
          {"run_seconds", result.run_seconds},
          {"wall_seconds_per_simulated_second", result.wall_per_simulated_second()},
          {"particle_steps_per_second", result.particle_steps_per_second()},
          {"pressure_iterations", result.pressure_iterations},
          {"mean_neighbours", result.mean_neighbours},
          {"gpu_bytes_per_particle", result.per_particle(result.gpu_bytes_peak)},
          {"host_bytes_per_particle", result.per_particle(result.host_bytes_peak)},
          {"paged_bytes", result.paged_bytes},
          {"asleep", result.asleep},
          {"startup_seconds", result.startup_seconds},
          {"stage_seconds_per_step", stages}};
}

nlohmann::ordered_json report_figures(const std::string& name, const std::vector<Figure>& figures) {
  nlohmann::ordered_json json{{"name", name}};
  std::cout << name << ":\n";
  for (const auto& [label, value, unit] : figures) {
    std::cout << fmt::format("  {:<35}{}\n", label,
                             unit.empty() ? format_count(static_cast<std::uint64_t>(value))
                                          : fmt::format("{:.4g} {}", value, unit));
    json["figures"].push_back({{"name", label}, {"value", value}, {"unit", unit}});
  }
  std::cout.flush();
  return json;
}

/// Null if there is nothing to save.
nlohmann::ordered_json run_case(const std::string& name, const Arguments& arguments) {
  const DeviceOptions options = to_options(arguments.device);
  const std::string built_in = arguments.scene.empty() ? name : "";
  if (built_in == "particles")
    return report_figures(name, measure_particles(options, arguments.bench.repeats));
  if (built_in == "toolkit") return report_figures(name, measure_toolkit(options, arguments.bench.repeats));
  if (built_in == "field") return report_figures(name, measure_field(options));
  if (built_in.starts_with("bodies"))
    return report_figures(name, measure_bodies(options, built_in == "bodies-huge", arguments.overrides));
  if (built_in.starts_with("cloth"))
    return report_figures(name, measure_cloth(options, built_in == "cloth-huge", arguments.overrides));
  const SceneFile file = load_case(name, arguments);
  try {
    if (built_in.ends_with("-render")) {
      const std::filesystem::path folder = arguments.bench.pictures;
      return report_figures(name, measure_render(options, file.scene, arguments.bench.repeats,
                                                 folder.empty() ? folder : folder / name));
    }
    if (built_in.ends_with("-surface"))
      return report_figures(name, measure_surface(options, file.scene, arguments.bench.repeats));
    if (file.scene.simulation.duration == 0)
      throw SceneError("simulation.duration", "must be above 0 to be timed");
    if (built_in == "wet-bodies")
      return report_figures(name, measure_wet_bodies(options, file.scene, arguments.bench.repeats));
    if (built_in == "live") return report_figures(name, measure_live_bodies(options, file.scene));
    const auto result = built_in == "real-time" ? measure_real_time(options, file.scene)
                                                : measure(name, options, file.scene, arguments.bench.repeats);
    if (!result) {
      std::cout << name << ": no spacing that was tried keeps up with the clock\n";
      return nullptr;
    }
    print(*result);
    return to_json(*result);
  } catch (const SceneError& error) {
    throw InputError(file.locate(error));
  }
}

void save(const std::string& path, const nlohmann::ordered_json& results) {
  std::ofstream file(path);
  file << results.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) << '\n';
  file.close();
  if (!file)
    throw OutputError(fmt::format("cannot write {}: {}", path, std::generic_category().message(errno)));
}

}  // namespace

void bench_command(const Arguments& arguments) {
  std::vector<std::string> names =
      arguments.scene.empty() ? arguments.bench.cases : std::vector{arguments.scene};
  // A bad scene is reported before a device is opened. The overrides of cloths and bodies are not for the
  // race.
  const auto has_solids = [&](const std::string& name) {
    return arguments.scene.empty() && (name.starts_with("cloth") || name.find("bodies") != std::string::npos);
  };
  if (std::ranges::none_of(names, has_solids)) load_case("tiny", arguments);
  const AdapterInfo adapter = open_device(arguments.device).info();
  if (names.empty() && adapter.kind == AdapterKind::cpu) names = {"tiny"};
  if (names.empty()) names = {"large", "small", "real-time", "particles"};
  std::cout << fmt::format("{}, {}, bindings up to {}\n", adapter.name, adapter.driver,
                           format_size(adapter.limits.storage_binding_bytes));

  nlohmann::ordered_json results{
      {"adapter", adapter.name}, {"driver", adapter.driver}, {"cases", nlohmann::ordered_json::array()}};
  for (const std::string& name : names) {
    if (auto result = run_case(name, arguments); !result.is_null())
      results["cases"].push_back(std::move(result));
    if (!arguments.bench.json.empty()) save(arguments.bench.json, results);
  }
}

}  // namespace myriad::app
