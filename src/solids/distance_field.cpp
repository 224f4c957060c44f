#include "myriad/distance_field.hpp"

#include <fmt/format.h>

#include "collision/distance_field.hpp"
#include "myriad/error.hpp"
#include "scene/check_values.hpp"

namespace myriad {

compute::Array<float> distance_field(const Device& device, const Shape& shape, const Box& bounds,
                                     const compute::Extent& cells, double band) {
  if (!(band > 0))
    throw InputError(fmt::format("distance_field: the band must be above 0 m, but is {}", band));
  const Scene scene{.domain = {.min = bounds.min, .max = bounds.max},
                    .colliders = {{.shape = shape, .motion = Motion{}}}};
  scene::check_corners(scene, "bounds", bounds, false);
  scene::check_shape(scene, "shape", shape, true);
  return collision::sample_distances(device, collision::Model(scene, std::nullopt), cells, band);
}

}  // namespace myriad
