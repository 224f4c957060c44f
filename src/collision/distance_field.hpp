#pragma once

#include "collision/model.hpp"
#include "myriad/compute/array.hpp"

namespace myriad::collision {

/// Of the model's first collider, over its domain.
compute::Array<float> sample_distances(const Device& device, const Model& model, const compute::Extent& cells,
                                       double band);

gpu::Shader distance_field_shader();

}  // namespace myriad::collision
