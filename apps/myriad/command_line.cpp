#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "commands.hpp"
#include "myriad/error.hpp"
#include "units.hpp"

namespace myriad::app {
namespace {

void add_device_options(CLI::App& command, DeviceArguments& device) {
  command
      .add_option("--adapter", device.adapter, "An adapter's index, or part of its name; default: the best")
      ->type_name("NAME");
  command
      .add_option("--limits", device.limits, "default: only WebGPU's default limits, and no optional feature")
      ->check(CLI::IsMember({"adapter", "default"}));
  command.add_option("--max-binding", device.max_binding, "Caps every storage binding, as in 128MiB")
      ->type_name("SIZE");
  command
      .add_option("--gpu-memory", device.gpu_memory,
                  "Caps the GPU memory that the driver holds, as in 4GiB; the rest is paged to the host")
      ->type_name("SIZE");
  command
      .add_option("--max-allocated", device.max_allocated,
                  "The same, but without the driver's own share, for trying paging on a small scene")
      ->type_name("SIZE");
}

void add_scene_file(CLI::App& command, Arguments& arguments) {
  command.add_option("scene", arguments.scene, "A scene in TOML")->required()->type_name("FILE");
}

void add_scene_options(CLI::App& command, Arguments& arguments) {
  command.add_option("--set", arguments.overrides, "Overrides a key of the scene; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->take_all();
  add_device_options(command, arguments.device);
}

void add_run_options(CLI::App& command, Arguments& arguments) {
  command.add_option("--out", arguments.folder, "The output folder")->required()->type_name("DIR");
  command.add_flag("--overwrite", arguments.overwrite, "Replaces a run that the folder holds");
  command.add_flag("--resume", arguments.resume, "Goes on from the folder's checkpoint")
      ->excludes("--overwrite");
  command.add_option("--checkpoint-every", arguments.checkpoint_seconds, "Wall seconds between checkpoints")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 1e9))
      ->capture_default_str();
  command.add_flag("--no-checkpoints", arguments.no_checkpoints, "Writes none")
      ->excludes("--checkpoint-every");
  const auto add_timeout = [&](const char* name, double& seconds, const char* meaning) {
    command.add_option(name, seconds, meaning)
        ->type_name("SECONDS")
        ->check(CLI::Range(mpi::Timeouts::least, 1e9))
        ->capture_default_str();
  };
  add_timeout("--rank-timeout", arguments.timeouts.silence, "Ends the run if a rank is silent for so long");
  add_timeout("--stall-timeout", arguments.timeouts.stall,
              "Ends the run if a rank keeps the others waiting for so long without progress");
  const auto set_steps = [&](const std::string& text) { arguments.last_step = parse_count("--steps", text); };
  command.add_option_function<std::string>("--steps", set_steps, "Stops after step N, with a checkpoint")
      ->type_name("N");
  add_scene_options(command, arguments);
}

void add_bench_options(CLI::App& command, Arguments& arguments) {
  CLI::Option* scene = command.add_option("scene", arguments.scene, "A scene to time, in place of the cases")
                           ->type_name("FILE");
  command
      .add_option("--case", arguments.bench.cases,
                  "A size of the dam break, plain particles, the toolkit, bodies, cloth, a distance field, "
                  "pictures, the liquid's mesh or sand; repeatable")
      ->check(CLI::IsMember({"large",          "small",       "real-time",     "huge",         "billion",
                             "two-billion",    "tiny",        "particles",     "toolkit",      "bodies",
                             "bodies-huge",    "wet-bodies",  "live",          "cloth",        "cloth-huge",
                             "large-mesh",     "small-mesh",  "field",         "large-render", "huge-render",
                             "billion-render", "tiny-render", "large-surface", "huge-surface", "tiny-surface",
                             "large-sand",     "huge-sand",   "tiny-sand"}))
      ->allow_extra_args(false)
      ->take_all()
      ->excludes(scene);
  command.add_option("--repeats", arguments.bench.repeats, "Runs to take the median of")
      ->check(CLI::Range(1, 99))
      ->capture_default_str();
  command.add_option("--json", arguments.bench.json, "Also saves the figures")->type_name("FILE");
  command.add_option("--pictures", arguments.bench.pictures, "Saves what the render cases draw")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory);
  add_scene_options(command, arguments);
}

void add_run_folder(CLI::App& command, Arguments& arguments) {
  command.add_option("folder", arguments.folder, "The output folder of a run")
      ->required()
      ->check(CLI::ExistingDirectory.description(""))
      ->type_name("DIR");
}

void add_mesh_options(CLI::App& command, Arguments& arguments) {
  add_run_folder(command, arguments);
  const auto add_key = [&](const char* key, const std::string& meaning) {
    const auto set = [&arguments, key](const std::string& text) {
      arguments.overrides.push_back(std::string("meshing.") + key + '=' + text);
    };
    command
        .add_option_function<std::string>(std::string("--") + key, set, meaning + "; default: the scene's")
        ->type_name("X");
  };
  const auto add_frames = [&](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) arguments.frames.push_back(parse_count("--frame", text));
  };
  add_scene_options(command, arguments);
  add_key("resolution", "Voxels to a spacing");
  add_key("smoothing", "Spacings over which the surface is evened out");
  command
      .add_option_function<std::vector<std::string>>("--frame", add_frames,
                                                     "Meshes only this one; repeatable")
      ->type_name("N")
      ->allow_extra_args(false)
      ->take_all();
  command.add_option("--scene", arguments.scene, "The run's scene; default: the one kept in the folder")
      ->type_name("FILE");
}

void add_plot_options(CLI::App& command, Arguments& arguments) {
  add_run_folder(command, arguments);
  const auto set_format = [&](const std::string& word) {
    arguments.plot.format = word == "png" ? PlotFormat::png : PlotFormat::svg;
  };
  command.add_option_function<std::string>("--format", set_format, "default: svg")
      ->check(CLI::IsMember({"svg", "png"}));
  command.add_option("--measured", arguments.plot.measured, "A CSV file to lay over the curves; repeatable")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->take_all();
  command.add_option("--only", arguments.plot.only, "Shows only this probe or body; repeatable")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->take_all();
}

void refuse_ranks(const std::string& command, const Arguments& arguments) {
  if (arguments.device.ranks)
    throw InputError("myriad " + command + " runs as one process; start it without mpirun");
}

void add_commands(CLI::App& app, Arguments& arguments) {
  app.add_subcommand("info", "List the adapters, with their limits and features")->callback(info_command);

  CLI::App& check = *app.add_subcommand("check", "Validate and size a scene without running it");
  add_scene_file(check, arguments);
  add_scene_options(check, arguments);
  check.add_option("--out", arguments.folder, "Where the output would go; default: the working folder")
      ->type_name("DIR");
  check.callback([&] { check_command(arguments); });

  CLI::App& run = *app.add_subcommand("run", "Simulate a scene into a folder");
  add_scene_file(run, arguments);
  add_run_options(run, arguments);
  run.callback([&] { run_command(arguments); });

  CLI::App& view = *app.add_subcommand("view", "Simulate a scene in a window");
  add_scene_file(view, arguments);
  view.add_flag("--paused", arguments.paused, "Starts paused");
  add_scene_options(view, arguments);
  view.callback([&] {
    refuse_ranks("view", arguments);
    view_command(arguments);
  });

  CLI::App& mesh = *app.add_subcommand("mesh", "Mesh the liquid in a run's saved frames");
  add_mesh_options(mesh, arguments);
  mesh.callback([&] {
    refuse_ranks("mesh", arguments);
    mesh_command(arguments);
  });

  CLI::App& graphs = *app.add_subcommand("plot", "Draw the probes and the bodies' motion of a run");
  add_plot_options(graphs, arguments);
  graphs.callback([&] {
    refuse_ranks("plot", arguments);
    for (const std::filesystem::path& file : plot(arguments.folder, arguments.plot))
      std::cout << file.string() << '\n';
  });

  CLI::App& demo = *app.add_subcommand("demo", "Simulate a dam break that is sized for the adapter");
  add_run_options(demo, arguments);
  demo.callback([&] { demo_command(arguments); });

  CLI::App& bench = *app.add_subcommand("bench", "Measure speed and memory");
  add_bench_options(bench, arguments);
  bench.callback([&] {
    refuse_ranks("bench", arguments);
    bench_command(arguments);
  });
}

}  // namespace

void execute_command_line(int argc, char** argv, mpi::Launch* launch) {
  CLI::App app("Myriad simulates water on the GPU.", "myriad");
  app.set_version_flag("--version", "myriad " MYRIAD_VERSION);
  app.require_subcommand(0, 1);
  // The last of a repeated option counts, so that a wrapper's choice can be overridden.
  app.option_defaults()->take_last();
  Arguments arguments;
  if (launch != nullptr) {
    arguments.device.ranks = launch->ranks();
    app.parse_complete_callback([&] { launch->set_timeouts(arguments.timeouts); });
  }
  add_commands(app, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    const std::string command = chosen.empty() ? "" : chosen.front()->get_name() + ' ';
    throw InputError(error.what() + ("; see myriad " + command + "--help"));
  }
  if (app.get_subcommands().empty()) throw InputError("a command is needed\n\n" + app.help());
}

}  // namespace myriad::app
