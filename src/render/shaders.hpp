#pragma once

#include <vector>

#include "particles/model.hpp"

namespace myriad::render {

/// A workgroup shades a square of pixels.
inline constexpr std::uint32_t tile_side = 8;
/// Particles in consecutive slots, which are culled together.
inline constexpr std::uint32_t cluster_size = 128;
inline constexpr std::uint32_t strokes_per_draw = 256;

/// The shader "render/NAME.wgsl", if it reads no particles.
gpu::Shader picture_shader(const std::string& name);
std::vector<gpu::Shader> picture_shaders();

/// The kernel that culls and splats, and the pipeline for large spheres: of plain particles, or else of
/// fluid.
std::vector<gpu::Shader> sphere_shaders(const particles::Model* plain);

}  // namespace myriad::render
