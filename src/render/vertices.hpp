#pragma once

#include "gpu/shader.hpp"

namespace myriad::render {

/// For the WGSL that a system gives for its particles.
gpu::Shader vertex_shader(const std::string& particles);

}  // namespace myriad::render
