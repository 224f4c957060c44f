#include "myriad/run.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/wall_clock.hpp"
#include "gpu/context.hpp"
#include "io/checkpoint/checkpoint.hpp"
#include "io/output/file.hpp"
#include "io/output/folder.hpp"
#include "io/output/frame_writer.hpp"
#include "io/output/report.hpp"
#include "io/output/schedule.hpp"
#include "io/output/selection.hpp"
#include "io/output/tables.hpp"
#include "io/output/usd/world_stage.hpp"
#include "io/run/job.hpp"
#include "io/run/source_file.hpp"
#include "myriad/error.hpp"
#include "myriad/frames.hpp"
#include "myriad/mesher.hpp"
#include "scene/meshing.hpp"
#include "scene/names.hpp"
#include "system/shared_failure.hpp"
#include "world/picture_room.hpp"
#include "world/sampler_state.hpp"

namespace myriad {
namespace {

constexpr double slice_seconds = 0.2;
// A launcher may kill its ranks a quarter of a second after it has told them to stop.
constexpr double slice_seconds_on_ranks = 0.04;

// This fits in the tenth of the host's memory that paging leaves alone.
std::size_t bytes_for_frames(const gpu::Context& context) {
  return std::max(io::FrameWriter::least_queue_bytes, static_cast<std::size_t>(context.host_bytes() / 16));
}

class Run {
 public:
  Run(const Device& device, const Scene& scene, const RunOptions& options)
      : device_(device),
        communicator_(device.context()->communicator()),
        options_(options),
        frames_(scene, options.folder, picture_size(scene, options.picture), communicator_,
                bytes_for_frames(*device.context())),
        world_(options.resume
                   ? io::load_run(device, scene, io::checkpoint_to_resume(options.folder), written_)
                   : World(device, scene)),
        tables_(world_.scene(), options.folder) {
    if (world_.time() > scene.simulation.duration)
      throw SceneError("simulation.duration", fmt::format("is {} s, but the checkpoint is already at {} s",
                                                          scene.simulation.duration, world_.time()));
    if (tables_.any()) sampler_.emplace(world_);
    if (options.resume && sampler_)
      sampler_->state().resume(tables_.resume(written_.probe_rows, world_.time()), written_.sampler);
    frames_.resume_video(written_.frames);
    if (world::has_pictures(scene)) renderer_.emplace(world_, picture_size(scene, options.picture));
    if (scene::has_surface_frames(scene)) mesher_.emplace(world_);
    if (io::usd::is_wanted(scene)) stage_.emplace(world_, frames_, options.folder);
  }

  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  // The writer's jobs decode the fluid, for which they need the world.
  ~Run() { frames_.queue().drain(); }

  RunReport execute() {
    std::optional<io::AtomicFile> report_file;
    if (communicator_.is_root()) {
      options_.resume ? io::rewind_folder(options_.folder, written_.frames)
                      : io::clear_folder(options_.folder);
      // Opened now, so that a folder that cannot be written fails before the work and not after it.
      report_file.emplace(options_.folder / io::report_name);
    }
    RunReport report;
    try {
      if (!options_.resume) save();
      const bool finished = simulate();
      save();
      frames_.finish();
      report = summarise();
      report.finished = finished;
      report.state_hash = world_.state_hash();
      add_ranks(report);
    } catch (const system::SharedFailure& error) {
      try {
        frames_.finish();
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the first error is the one to pass on
      }
      if (report_file) report_failure(*report_file, error);
      throw;
    } catch (const InputError& error) {
      // A cap that the moving fluid outgrows fails the run: the folder is no longer as it was.
      if (report_file) report_failure(*report_file, error);
      throw Error(error.what());
    } catch (const std::exception& error) {
      if (report_file) report_failure(*report_file, error);
      throw;
    }
    if (report_file) {
      report_file->write(0, io::report_json(world_.scene(), report, std::nullopt));
      report_file->commit();
    }
    return report;
  }

 private:
  bool simulate() {
    const Scene& scene = world_.scene();
    if (communicator_.is_root()) tables_.open();
    if (communicator_.is_root() && options_.source && frames_.takes_particles() && has_fluid(scene))
      io::write_source(options_.folder, *options_.source);
    frames_.resume(scene, written_.frames);
    if (stage_) stage_->start(written_.frames, picture_size(scene, options_.picture));
    tell_progress();
    io::Schedule schedule(scene, written_.frames);
    while (const auto stop = schedule.next()) {
      if (!advance_to(stop->time)) return false;
      if (!stop->frame) continue;
      write_frame(stop->time);
      ++written_.frames;
    }
    return true;
  }

  /// Advances in slices, between which progress is told and a failed write is noticed.
  bool advance_to(double time) {
    const std::uint64_t last_step = options_.last_step.value_or(World::no_step_limit);
    if (world_.time() >= time) return !sampler_ || step_to(world_.time(), last_step);
    for (bool reached = false; !reached;) {
      const std::uint64_t first_step = world_.steps();
      if (first_step >= last_step || communicator_.any(options_.should_stop && options_.should_stop()))
        return false;
      if (communicator_.any(base::seconds_now() - saved_at_ >= options_.checkpoint_seconds)) save();
      const double start = base::seconds_now();
      reached = step_to(time, std::min(last_step, first_step + static_cast<std::uint64_t>(slice_steps_)));
      const double took = base::seconds_now() - start;
      const double step_rate = static_cast<double>(world_.steps() - first_step) / std::max(took, 1e-6);
      const double seconds = communicator_.is_spread() ? slice_seconds_on_ranks : slice_seconds;
      slice_steps_ = communicator_.min(std::clamp(step_rate * seconds, 1.0, 4 * slice_steps_));
      frames_.keep_up();
      tell_progress();
    }
    return true;
  }

  bool step_to(double time, std::uint64_t last_step) {
    if (!sampler_) return world_.advance_to(time, last_step);
    return sampler_->advance_to(time, [this](const Sample& sample) { tables_.add_rows(sample); }, last_step);
  }

  // The state is safe before any other output is waited for. Should one of those fail, or the process be
  // killed meanwhile, the fallback lets a resumed run write what is missing.
  void save() {
    if (!options_.checkpoints) return;
    if (sampler_) {
      written_.probe_rows = sampler_->state().next_number();
      written_.sampler = sampler_->state().save();
    }
    io::save_run(world_, written_, options_.folder / io::next_checkpoint_name);
    if (communicator_.is_root()) io::promote_checkpoint(options_.folder);
    frames_.finish();
    communicator_.barrier();
    if (communicator_.is_root()) io::drop_fallback_checkpoint(options_.folder);
    saved_at_ = base::seconds_now();
  }

  void write_frame(double time) {
    if (frames_.takes_particles() && has_fluid(world_.scene()) && world_.scene().output.fluid)
      io::add_selected(world_, io::Matter::fluid, frames_);
    if (frames_.takes_particles() && has_plain_particles(world_.scene()))
      io::add_selected(world_, io::Matter::plain, frames_);
    if (frames_.takes_particles() && world_.scene().whitewater)
      io::add_selected(world_, io::Matter::whitewater, frames_);
    if (frames_.takes_particles() && communicator_.is_root()) write_surfaces();
    std::vector<SurfaceState> liquids = mesh_liquids();
    const bool has_own_frames =
        world_.scene().output.surface && frames_.takes_particles() && communicator_.is_root();
    if (stage_) stage_->add_frame(has_own_frames ? liquids : std::exchange(liquids, {}));
    if (has_own_frames)
      for (SurfaceState& liquid : liquids) frames_.add_surface(std::move(liquid));
    if (renderer_) {
      Image picture = renderer_->draw();
      if (communicator_.is_root()) frames_.add_picture(std::move(picture));
    }
    frames_.end_frame(time);
  }

  std::vector<SurfaceState> mesh_liquids() {
    std::vector<SurfaceState> meshes;
    if (!mesher_) return meshes;
    for (const scene::MeshedLiquid& liquid : scene::meshed_liquids(world_.scene()))
      meshes.emplace_back(mesher_->mesh(liquid.material.name)).name = liquid.stem;
    return meshes;
  }

  void write_surfaces() {
    const std::vector<std::string> names = scene::surface_names(world_.scene());
    if (names.empty()) return;
    std::vector<SurfaceState> surfaces = world_.read_surfaces();
    for (RopeState& rope : world_.read_ropes())
      surfaces.push_back({.positions = std::move(rope.positions), .velocities = std::move(rope.velocities)});
    if (world_.scene().output.solids)
      std::ranges::move(world_.read_rigid_surfaces(), std::back_inserter(surfaces));
    for (std::size_t index = 0; index < surfaces.size(); ++index) {
      surfaces[index].name = names.at(index);
      frames_.add_surface(std::move(surfaces[index]));
    }
  }

  void tell_progress() const {
    if (!options_.on_progress) return;
    const auto share = [](double done, double all) { return done < all ? done / all : 1.0; };
    const auto last_step = static_cast<double>(options_.last_step.value_or(World::no_step_limit));
    options_.on_progress({.fraction = std::max(share(world_.time(), world_.scene().simulation.duration),
                                               share(static_cast<double>(world_.steps()), last_step)),
                          .time = world_.time(),
                          .steps = world_.steps(),
                          .particles = world_.statistics().particles});
  }

  RunReport summarise() const {
    return {.adapter = device_.info().name,
            .steps = world_.steps(),
            .simulated_seconds = world_.time(),
            .frames = frames_.frames_written(),
            .statistics = world_.statistics(),
            .memory = device_.memory(),
            .ranks = communicator_.size()};
  }

  /// Waits for them, so it is no part of a failure's report.
  void add_ranks(RunReport& report) const {
    const Statistics& statistics = report.statistics;
    report.per_rank = communicator_.all_gather(RankReport{
        statistics.own_fluid_particles + statistics.own_plain_particles, report.memory.peak_bytes});
    report.memory = std::ranges::max(communicator_.all_gather(report.memory), {}, &MemoryUse::peak_bytes);
  }

  void report_failure(io::AtomicFile& file, const std::exception& error) {
    frames_.salvage();
    try {
      file.write(0, io::report_json(world_.scene(), summarise(), error.what()));
      file.commit();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the first error is the one to pass on
    }
  }

  Device device_;
  ranks::Communicator communicator_;
  RunOptions options_;
  io::FrameWriter frames_;  ///< Before the world, so that a missing ffmpeg is found out at once
  io::Written written_;
  World world_;
  io::Tables tables_;
  std::optional<Sampler> sampler_;  ///< If there are tables
  std::optional<Renderer> renderer_;
  std::optional<io::usd::WorldStage> stage_;
  std::optional<Mesher> mesher_;
  double slice_steps_ = 1;
  double saved_at_ = base::seconds_now();
};

}  // namespace

void check_output(const Scene& scene, const RenderOptions& picture) {
  io::usd::check_wanted(scene);
  if (std::ranges::count(scene.output.formats, FrameFormat::mp4) > 0)
    io::require_video_size(picture_size(scene, picture));
}

RunReport run(const Device& device, const Scene& scene, const RunOptions& options) {
  if (options.resume && options.overwrite) throw InputError("a run cannot both resume and overwrite");
  if (!(options.checkpoint_seconds >= 0))
    throw InputError(fmt::format("the time between checkpoints must be 0 s or more, but is {}",
                                 options.checkpoint_seconds));
  const ranks::Communicator& communicator = device.context()->communicator();
  io::require_one_job(communicator, scene, options);
  const auto& formats = scene.output.formats;
  const bool has_video = std::ranges::count(formats, FrameFormat::mp4) > 0;
  platform::FolderLock lock;
  const auto claim_folder = [&] {
    if (!lock) lock = io::take_folder(options.folder);
    io::check_folder(options.folder, options.overwrite || options.resume);
    if (has_video) io::check_video(options.folder, options.overwrite || options.resume);
    if (io::usd::is_wanted(scene)) io::check_stage(options.folder, options.overwrite || options.resume);
  };
  if (communicator.is_root()) io::usd::check_wanted(scene);
  if (communicator.is_root()) claim_folder();
  RunOptions settled = options;
  settled.resume =
      communicator.broadcast(options.resume && !io::holds_a_bare_start(options.folder) ? 1 : 0) != 0;
  if (settled.resume && !std::filesystem::exists(io::checkpoint_to_resume(options.folder)))
    throw InputError(fmt::format("{} has no checkpoint to resume from; start anew without --resume",
                                 options.folder.string()));
  // This refuses a surface that the host could not hold.
  if (scene::has_surface_frames(scene)) estimate_output(device, scene, estimate(device, scene));
  Run ready(device, scene, settled);
  // A scene that any rank refuses leaves no folder. Another run may have made it since.
  communicator.barrier();
  if (communicator.is_root()) {
    io::create_folder(options.folder, std::ranges::count(formats, FrameFormat::mp4) < std::ssize(formats));
    claim_folder();
  }
  return ready.execute();
}

}  // namespace myriad
