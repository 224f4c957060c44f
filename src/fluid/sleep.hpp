#pragma once

#include "fluid/emitter.hpp"
#include "fluid/tiles.hpp"
#include "gpu/queue.hpp"
#include "system/records.hpp"

namespace myriad::fluid {

/// Decides which tiles are awake: those that were stirred of late, and their neighbours. A tile is stirred by
/// a mean velocity or a change of pressure above a threshold, by one particle far above it, or by an emitter.
/// Pressure on a grid reaches everywhere at once, so there a pool sleeps and wakes as a whole.
class Sleep {
 public:
  Sleep(gpu::Context& context, const Scene& scene, const Model& model,
        const std::vector<FluidEmitter>& emitters, double particles);

  static constexpr std::uint64_t steps_between_reviews = 4;

  struct Tile {
    std::uint32_t compression = 0;  ///< Its sum when the tile was last stirred
    std::uint64_t active_at = 0;    ///< A tick; 0 if it never was
  };
  const geometry::CellMap<Tile>& wet_tiles() const { return wet_; }
  void save(const system::RecordSink& sink) const;
  void load(const system::RecordSource& saved);

  /// Wakes every tile that has particles.
  void start(const space::Histogram& histogram);
  /// Freezes what lies outside, and stirs the rest.
  void take_interest_in(const geometry::CellBox& cells, std::uint64_t ticks);

  /// `awake_mask` and `activities`.
  gpu::Bindings bindings() const { return {{"awake_mask", awake_mask_}, {"activities", activities_}}; }
  /// Before a chunk's particles move.
  void upload_mask(const geometry::CellBox& box);
  /// After they have, with a dispatch of shader().
  void measure(const geometry::CellBox& box, const gpu::Dispatch& activity);
  /// Before a review: counts the water in these cells as stirred.
  void stir(const geometry::CellBox& cells, std::uint64_t ticks);
  /// Between steps: the same, with effect at once.
  void wake(const geometry::CellBox& cells, std::uint64_t ticks);
  /// After a step in which every chunk was measured.
  void review(std::uint64_t ticks);

  const Tiles& tiles() const { return tiles_; }
  const geometry::CellSet& awake() const { return awake_; }
  /// Changes whenever awake() does.
  std::uint64_t version() const { return version_; }

  static gpu::Shader shader(const geometry::Variant& variant);
  static constexpr std::uint64_t gpu_bytes = std::uint64_t{AwakeMask::max_tiles} * 24 + sizeof(AwakeMask);

 private:
  static constexpr std::uint64_t trials_per_calm = 4;
  /// For how long the seeded water is watched.
  std::uint64_t trial_ticks() const { return calm_ticks_ / trials_per_calm; }
  /// Those of these tiles that are of interest, and all the water that is joined to them.
  geometry::CellSet whole_pools(const geometry::CellSet& tiles) const;
  void choose_awake();

  gpu::Context* context_;
  const Model* model_;
  const std::vector<FluidEmitter>* emitters_;
  Tiles tiles_;
  double speed_;  ///< m/s, the threshold
  std::uint64_t calm_ticks_;
  gpu::Buffer awake_mask_;
  gpu::Buffer activities_;
  std::vector<std::pair<geometry::CellBox, gpu::Readback>> measured_;
  geometry::CellBox interest_;  ///< In tiles
  std::uint64_t reviewed_at_ = 0;
  geometry::CellMap<Tile> wet_;
  geometry::CellSet stirred_;
  geometry::CellSet awake_;
  std::uint64_t version_ = 0;
};

}  // namespace myriad::fluid
