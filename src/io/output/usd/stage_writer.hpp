#pragma once

#include <functional>
#include <memory>

#include "io/output/frame_writer.hpp"
#include "io/output/usd/prims.hpp"

namespace myriad::io::usd {

/// Hands over particles a block at a time, as World::read_fluid does.
template <class Particle>
using ParticleReader = std::function<void(const std::function<void(std::span<const Particle>)>&)>;

/// Writes a run as a stage, on the thread of a FrameWriter, from whose calls a failed write surfaces. The
/// stage opens at any moment, and shows the frames that have ended.
/// All ranks make the same calls, except that only rank 0 adds the liquids and the solids.
class StageWriter {
 public:
  /// `prims` are those of the scene.
  StageWriter(FrameWriter& frames, ranks::Communicator communicator,
              const std::filesystem::path& output_folder, const Scene& scene, Prims prims);

  const Prims& prims() const;

  /// Writes all that belongs to no frame, and takes so many frames as written already. The `solids` may be of
  /// any time, and only rank 0 needs them.
  void start(std::uint64_t frames, SolidStates solids, const RenderOptions& picture);

  /// Particles come first in a frame.
  void begin_frame();
  /// `count` is of this rank.
  template <class Particle>
  void add_particles(std::uint64_t count, const ParticleReader<Particle>& read);
  void add_liquids(std::vector<SurfaceState> meshes);
  void add_solids(SolidStates solids);
  void end_frame();

 private:
  struct Files;
  struct Clip;

  SharedQueue* queue_;
  ranks::Communicator communicator_;
  std::shared_ptr<Files> files_;  ///< Shared with the jobs, which may outlast this
  std::shared_ptr<Clip> clip_;
  std::uint64_t frames_ = 0;  ///< That have ended
};

}  // namespace myriad::io::usd
