#pragma once

#include <vector>

#include "io/mesh/gltf/document.hpp"

namespace myriad::io::gltf {

/// The accessor's `count`, which is refused if it is past the limits.
std::size_t count_of(const Document& document, const Json& index);

/// All the components of an accessor whose elements must have `width` of them.
std::vector<double> read_accessor(Document& document, const Json& index, std::size_t width);

/// Turns whole numbers into the fractions that they stand for, if the accessor says that they do.
void normalise(const Json& accessor, std::vector<double>& components);

}  // namespace myriad::io::gltf
