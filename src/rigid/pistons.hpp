#pragma once

#include "collision/surfaces.hpp"
#include "hydraulics/piston.hpp"

namespace myriad::rigid {

/// What one step leaves of a piston for the next. Lengths are in m; see hydraulics::Piston.
struct PistonState {
  float offset = 0;            ///< From its rest, into the domain
  float expected_reading = 0;  ///< Of the gauge, above the still level
  float mean_excess = 0;       ///< Of its readings over that
  float smoothed_excess = 0;
  float correction = 0;
  std::uint32_t has_reading = 0;
  float lead = 0;            ///< s, by which its pose's velocity is ahead of its position
  std::uint32_t unused = 0;  ///< A checkpoint holds whole rows

  void describe(gpu::RecordLayout& record) const {
    record.named("PistonState").field("offset", offset).field("expected_reading", expected_reading);
    record.field("mean_excess", mean_excess).field("smoothed_excess", smoothed_excess);
    record.field("correction", correction)
        .field("has_reading", has_reading)
        .field("lead", lead)
        .field("unused", unused);
  }
};

/// Moves the pistons that make a scene's waves. They are its last colliders, and the fluid reads their
/// gauges.
class Pistons {
 public:
  Pistons(gpu::Context& context, const collision::Model& model, const collision::Surfaces& surfaces);

  /// Queues their giving way to what the gauges have read, over the time step.
  void control() const { control_.run(); }
  /// Queues their move to the end of the time step, which must follow that of the other colliders.
  void place() const { place_.run(); }

  const std::vector<hydraulics::Piston>& designs() const { return designs_; }
  const gpu::Buffer& states() const { return states_; }

  static std::vector<gpu::Shader> shaders();

 private:
  std::vector<hydraulics::Piston> designs_;
  gpu::Buffer states_;
  gpu::Table harmonics_;
  compute::Plan control_;
  compute::Plan place_;
};

}  // namespace myriad::rigid
