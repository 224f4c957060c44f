#pragma once

#include "particles/model.hpp"

namespace myriad::render {

/// Of plain particles, or else of fluid.
gpu::Shader vertex_shader(const particles::Model* plain);

}  // namespace myriad::render
