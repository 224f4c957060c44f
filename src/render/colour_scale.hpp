#pragma once

#include <vector>

#include "myriad/renderer.hpp"

namespace myriad::render {

/// What the colours of one kind of particle stand for.
struct ColourScale {
  Sight::Kind kind;
  Colouring quantity;
  double low;  ///< m/s, Pa or s
  double high;
};

/// The kind is `fluid` or `particles`, and the world has some.
ColourScale colour_scale(const World::State& world, Sight::Kind kind, const Style& style);

}  // namespace myriad::render
