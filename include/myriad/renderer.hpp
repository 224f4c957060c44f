#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "myriad/world.hpp"

namespace myriad {

struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> rgba;  ///< sRGB, rows from the top, no padding
};

struct RenderOptions {
  std::uint32_t width = 1280;  ///< pixels
  std::uint32_t height = 720;  ///< pixels
};

/// Draws a world on its own device: particles as shaded spheres coloured by speed, among the colliders.
class Renderer {
 public:
  /// The world must outlive the renderer.
  explicit Renderer(const World& world, const RenderOptions& options = {});
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// The world as it is now.
  Image draw();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace myriad
