#pragma once

#include "myriad/compute/array.hpp"
#include "solids/model.hpp"

namespace myriad::solids {

/// Of the model's first collider, over its domain.
compute::Array<float> sample_distances(const Device& device, const Model& model, const compute::Extent& cells,
                                       double band);

gpu::Shader field_shader();

}  // namespace myriad::solids
