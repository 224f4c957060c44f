#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "gpu/program.hpp"

namespace myriad::gpu {

/// A shader with entry points `vertex` and `fragment` that draws depth-tested quads, as strips of four.
class QuadPipeline {
 public:
  QuadPipeline(Context& context, const Shader& shader, const ShaderFiles& files = embedded_shaders());

  const Program& program() const { return program_; }
  WGPURenderPipelineImpl* handle() const { return pipeline_.get(); }

 private:
  Program program_;
  Handle<WGPURenderPipelineImpl> pipeline_;
};

/// An sRGB picture with a depth buffer, in which nearer is greater and 0 is infinitely far.
class Canvas {
 public:
  Canvas(Context& context, std::uint32_t width, std::uint32_t height);

  /// The next draw starts from an empty picture.
  void clear() { blank_ = true; }
  void draw(const QuadPipeline& pipeline, const Bindings& bindings, std::uint32_t quads);
  /// With the arguments of drawIndirect.
  void draw(const QuadPipeline& pipeline, const Bindings& bindings, const Binding& indirect);

  /// RGBA, in rows from the top.
  std::vector<std::uint8_t> read();

 private:
  struct Attachment {
    MemoryLedger::Charge charge;
    Handle<WGPUTextureImpl> texture;
    Handle<WGPUTextureViewImpl> view;
  };
  Attachment attach(bool depth);
  void in_pass(const QuadPipeline& pipeline, const Bindings& bindings, std::uint32_t quads,
               const std::function<void(WGPURenderPassEncoderImpl*)>& record);

  Context* context_;
  std::uint32_t width_;
  std::uint32_t height_;
  Attachment colour_;
  Attachment depth_;
  Buffer rows_;
  bool blank_ = true;
};

}  // namespace myriad::gpu
