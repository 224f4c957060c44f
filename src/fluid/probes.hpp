#pragma once

#include <vector>

#include "fluid/model.hpp"
#include "fluid/probe_scale.hpp"
#include "myriad/later.hpp"
#include "space/store/store.hpp"

namespace myriad::fluid {

struct ProbeColumn {
  geometry::Place first;
  float pitch = 1;  ///< Cells between samples
  std::uint32_t samples = 1;
  std::uint32_t reads_velocity = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("ProbeColumn").field("first", first).field("pitch", pitch).field("samples", samples);
    record.field("reads_velocity", reads_velocity);
  }
};

/// Interpolates the fluid at those of a scene's probes that are points or verticals.
class Probes {
 public:
  Probes(gpu::Context& context, const Scene& scene, const Model& model, const ModelBuffers& constants);

  using Readings = std::vector<std::vector<double>>;
  Readings read(space::Store& store);
  /// Of this rank's fluid alone.
  Later<Readings> read_later(const std::shared_ptr<gpu::Context>& context, space::Store& store);

  /// For the shaders that Model::probe_shader gives.
  static std::string declarations();

 private:
  struct Image {
    geometry::CellBox reached;
    gpu::Buffer column;
  };
  struct Gauge {
    ProbeScale scale;
    std::vector<Image> images;  ///< More than one where its reach crosses a periodic side
    gpu::Buffer sums;
    gpu::Buffer planes;
    gpu::Buffer surroundings;
  };
  /// For the solids as they stand now.
  Gauge place_gauge(const Probe& probe) const;
  /// Moves the probes that ride, and looks at the solids anew.
  void follow_solids();
  /// Queues the filling of each gauge's sums.
  void gather(space::Store& store);

  gpu::Context* context_;
  const Model* model_;
  std::vector<Probe> probes_;
  const solids::Solids* solids_;
  gpu::Bindings shared_;
  const gpu::Kernel* gather_ = nullptr;
  std::vector<Gauge> gauges_;
};

}  // namespace myriad::fluid
