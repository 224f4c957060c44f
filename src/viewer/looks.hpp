#pragma once

#include "viewer/player.hpp"

namespace myriad::viewer {

/// A way to draw particles.
struct Look {
  const char* name;
  bool surface;
  Colouring colour;
};

/// Those that mean something in a scene.
std::vector<Look> looks_for(const Scene& scene);
/// The index of the look that is in use.
std::size_t look_of(Player& player);
void set_look(Player& player, const Look& look);

}  // namespace myriad::viewer
