#pragma once

#include <cstdint>
#include <functional>

#include "gpu/texture.hpp"

namespace myriad::gpu {

/// A shader with entry points `vertex` and `fragment` that draws quads, as strips of four.
class QuadPipeline {
 public:
  enum class Paint : std::uint8_t {
    blended,  ///< Onto colours, by its alpha
    nearest,  ///< Onto a plane, where its depth is the greatest so far
    none,     ///< Over a plane, which only sets the size: its fragments write to storage
  };

  QuadPipeline(Context& context, const Shader& shader, Paint paint,
               const ShaderFiles& files = embedded_shaders());

  const Program& program() const { return program_; }
  WGPURenderPipelineImpl* handle() const { return pipeline_.get(); }

 private:
  Program program_;
  Handle<WGPURenderPipelineImpl> pipeline_;
};

/// Draws onto a texture. Paint::nearest needs one of depths too.
class Canvas {
 public:
  Canvas(Context& context, const Texture& target, const Texture* depths = nullptr)
      : context_(&context), target_(&target), depths_(depths) {}

  /// The next draw starts from zeros.
  void clear() { blank_ = true; }
  void draw(const QuadPipeline& pipeline, const Bindings& bindings, std::uint32_t quads);
  /// With the arguments of drawIndirect.
  void draw(const QuadPipeline& pipeline, const Bindings& bindings, const Binding& indirect);

 private:
  void in_pass(const QuadPipeline& pipeline, const Bindings& bindings, std::uint32_t quads,
               const std::function<void(WGPURenderPassEncoderImpl*)>& record);

  Context* context_;
  const Texture* target_;
  const Texture* depths_;
  bool blank_ = false;
};

}  // namespace myriad::gpu
