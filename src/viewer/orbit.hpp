#pragma once

// Moves of the camera. A drag is in heights of the picture, to the right and downwards.

#include <glm/vec2.hpp>

#include "myriad/view.hpp"

namespace myriad::viewer {

/// About the target, and never over the top.
Camera orbited(Camera camera, glm::dvec2 drag);
/// So that what is as far away as the target follows the pointer.
Camera panned(Camera camera, glm::dvec2 drag);
/// Towards the target, by notches of a wheel; from a ten-thousandth to a hundred times the `usual` distance.
Camera zoomed(Camera camera, double notches, const Camera& usual);

}  // namespace myriad::viewer
