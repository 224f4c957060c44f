#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "fluid/model.hpp"

namespace myriad::fluid {

/// Turns a probe's sums into what it reads. It may outlive the model.
class ProbeScale {
 public:
  static constexpr std::uint32_t fixed_point = 1U << 27;

  /// `pitch` is the cells between samples.
  ProbeScale(const Probe& probe, const Model& model, std::uint32_t samples, double pitch);

  std::uint32_t samples() const { return samples_; }
  /// `hidden` has, by sample, the share of the kernel that solids hide.
  std::vector<double> reading(std::span<const glm::ivec4> sums, std::span<const float> hidden) const;

 private:
  decltype(Probe::measures) measures_;
  std::uint32_t samples_;
  double floor_;            ///< m
  double pitch_;            ///< m
  double stiffness_;        ///< Pa for each unit of compression
  double reference_speed_;  ///< m/s
};

}  // namespace myriad::fluid
