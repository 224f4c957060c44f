#pragma once

#include "fluid/model.hpp"
#include "fluid/tallies.hpp"
#include "myriad/later.hpp"
#include "space/store/phase.hpp"
#include "space/store/store.hpp"
#include "system/records.hpp"

namespace myriad::fluid {

/// Sums the fluid in the boxes of a scene's probes. What has passed through a section is summed in every
/// step, and the rest when it is read.
class BoxGauges {
 public:
  BoxGauges(gpu::Context& context, const Scene& scene, const Model& model, const ModelBuffers& constants);

  /// There is none unless a probe has `volume_through`.
  space::Phases phases() const;

  /// One for each such probe, in their order.
  std::vector<double> read(space::Store& store) const;
  /// Of this rank's fluid alone.
  Later<std::vector<double>> read_later(const std::shared_ptr<gpu::Context>& context,
                                        space::Store& store) const;

  void save(const system::RecordSink& sink) const;
  void load(const system::RecordSource& saved) const;
  void take_over(const BoxGauges& elder) const;

  static gpu::Shader shader(const geometry::Variant& variant, bool in_every_step);

 private:
  struct Gauge {
    bool accumulates;
    geometry::CellBox cells;
    gpu::Buffer record;
  };
  bool reaches(const Gauge& gauge, const geometry::CellBox& cells) const;
  bool any_accumulates() const;
  gpu::Bindings bindings_of(const Gauge& gauge) const;
  /// Queues the filling of the sums that do not accumulate.
  void gather(space::Store& store) const;

  gpu::Context* context_;
  const Model* model_;
  gpu::Bindings shared_;
  std::vector<Gauge> gauges_;
  std::vector<double> units_;  ///< By gauge, what a tally of 1 stands for
  Tallies tallies_;
};

}  // namespace myriad::fluid
