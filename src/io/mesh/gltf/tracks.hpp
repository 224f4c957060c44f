#pragma once

#include <vector>

#include "io/mesh/gltf/document.hpp"
#include "myriad/mesh_file.hpp"

namespace myriad::io::gltf {

/// How one property of a node changes with time.
struct Track {
  enum class Property : std::uint8_t { translation, rotation, scale, weights, visible };
  enum class Interpolation : std::uint8_t { step, linear, cubic_spline };

  std::size_t node = 0;
  Property property = Property::translation;
  Interpolation interpolation = Interpolation::linear;
  std::size_t width = 0;         ///< The components of one value
  std::vector<double> times{};   ///< s, rising
  std::vector<double> values{};  ///< A spline has the tangent in, the value and the tangent out at each time

  /// Before the first time and after the last, it holds that value.
  std::vector<double> at(double time) const;
};

/// Those of the chosen animation. By default, that is the first animation of each object.
std::vector<Track> read_tracks(Document& document, const AnimationChoice& choice);

}  // namespace myriad::io::gltf
