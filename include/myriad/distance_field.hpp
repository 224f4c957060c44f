#pragma once

#include <limits>

#include "myriad/compute/array.hpp"
#include "myriad/export.hpp"
#include "myriad/shape.hpp"

namespace myriad {

/// The distance in m from a shape's surface, at the middle of each cell of a grid over `bounds`, with x
/// running fastest. It is negative where a collider of that shape would be solid, and is cut off at `band` m,
/// which saves time. The field is built on the GPU, and may span any number of bindings. Throws an InputError
/// for a bad shape, or more than 2^32 - 1 cells.
MYRIAD_API compute::Array<float> distance_field(const Device& device, const Shape& shape, const Box& bounds,
                                                const compute::Extent& cells,
                                                double band = std::numeric_limits<double>::infinity());

}  // namespace myriad
