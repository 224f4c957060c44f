#pragma once

#include <vector>

#include "fluid/model.hpp"
#include "space/store.hpp"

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

/// Interpolates the fluid at a scene's probes.
class Probes {
 public:
  Probes(gpu::Context& context, const Scene& scene, const Model& model, const ModelBuffers& constants);

  std::vector<std::vector<double>> read(space::Store& store);

  static std::vector<gpu::Shader> shaders(const geometry::Variant& variant);

 private:
  struct Image {
    geometry::CellBox reached;
    gpu::Buffer column;
  };
  struct Gauge {
    Probe probe;
    ProbeColumn column;
    std::vector<Image> images;  ///< More than one where its reach crosses a periodic side
    gpu::Buffer sums;
    gpu::Buffer planes;
    std::vector<float> hidden;  ///< By sample, the share of the kernel that solids hide
  };
  /// For the solids as they stand now.
  Gauge place_gauge(const Probe& probe) const;
  /// Moves the probes that ride, and looks at the solids anew.
  void follow_solids();
  std::vector<double> interpret(const Gauge& gauge, const std::vector<glm::ivec4>& sums) const;

  gpu::Context* context_;
  const Model* model_;
  const std::vector<Probe>* probes_;
  const solids::Solids* solids_;
  gpu::Bindings shared_;
  const gpu::Kernel* gather_ = nullptr;
  std::vector<Gauge> gauges_;
};

}  // namespace myriad::fluid
