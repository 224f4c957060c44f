#pragma once

#include <glm/vec4.hpp>

#include "fluid/sph/model.hpp"

namespace myriad::fluid::sph {

/// For "fluid/sph/boundary_terms.wgsl": gamma and |G| of a plane in x and y, at even distances from 0 to the
/// support radius.
struct WallProfile {
  static constexpr std::uint32_t steps = 64;

  std::array<glm::vec4, steps + 1> values{};

  /// The solid stands for more layers of the seeding lattice, so that seeded water is in balance against it.
  static WallProfile of(const Constants& fluid, float spacing, int dimensions);

  void describe(gpu::RecordLayout& record) const { record.named("WallProfile").field("values", values); }
};

}  // namespace myriad::fluid::sph
