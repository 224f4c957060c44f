#pragma once

#include <vector>

#include "system/contents.hpp"

namespace myriad::render {

/// What the colours of one kind of particle stand for.
struct ColourScale {
  Sight::Kind kind;
  Colouring quantity;
  double low;  ///< m/s, Pa or s
  double high;
};

/// For some sets of one kind, whose first says what quantity they have.
ColourScale colour_scale(std::span<const system::ParticleSet::Appearance> sets, const Style& style);

}  // namespace myriad::render
