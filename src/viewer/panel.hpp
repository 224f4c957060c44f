#pragma once

#include "viewer/player.hpp"

namespace myriad::viewer {

/// Adds the buttons and the readings to the frame of Dear ImGui, and does what is clicked.
void show_panel(Player& player);

}  // namespace myriad::viewer
