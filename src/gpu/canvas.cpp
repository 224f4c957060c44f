#include "gpu/canvas.hpp"

#include <algorithm>

#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::gpu {
namespace {

constexpr WGPUTextureFormat colour_format = WGPUTextureFormat_RGBA8UnormSrgb;
constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
constexpr std::uint64_t pixel_bytes = 4;
constexpr std::uint32_t max_quads_per_draw = 1U << 22;

// A copy out of a texture pads each row to 256 bytes.
std::uint64_t padded_row_bytes(std::uint32_t width) {
  return divide_rounding_up(width * pixel_bytes, 256) * 256;
}

}  // namespace

QuadPipeline::QuadPipeline(Context& context, const Shader& shader, const ShaderFiles& files)
    : program_(context, shader, Program::Kind::render, files) {
  WGPUColorTargetState target{};
  target.format = colour_format;
  target.writeMask = WGPUColorWriteMask_All;
  WGPUFragmentState fragment{};
  fragment.module = program_.module();
  fragment.entryPoint = to_view("fragment");
  fragment.targetCount = 1;
  fragment.targets = &target;
  WGPUDepthStencilState depth{};
  depth.format = depth_format;
  depth.depthWriteEnabled = WGPUOptionalBool_True;
  depth.depthCompare = WGPUCompareFunction_GreaterEqual;

  WGPURenderPipelineDescriptor descriptor{};
  descriptor.label = to_view(program_.name());
  descriptor.layout = program_.layout();
  descriptor.vertex.module = program_.module();
  descriptor.vertex.entryPoint = to_view("vertex");
  descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleStrip;
  descriptor.depthStencil = &depth;
  descriptor.multisample.count = 1;
  descriptor.multisample.mask = ~0U;
  descriptor.fragment = &fragment;
  context.checked("compiling " + program_.name(),
                  [&] { pipeline_.reset(wgpuDeviceCreateRenderPipeline(context.device(), &descriptor)); });
}

Canvas::Canvas(Context& context, std::uint32_t width, std::uint32_t height)
    : context_(&context),
      width_(width),
      height_(height),
      colour_(attach(false)),
      depth_(attach(true)),
      rows_(context, "picture", padded_row_bytes(width) * height) {}

Canvas::Attachment Canvas::attach(bool depth) {
  Attachment attachment{context_->memory().charge("picture", pixel_bytes * width_ * height_), {}, {}};
  WGPUTextureDescriptor descriptor{};
  descriptor.usage =
      WGPUTextureUsage_RenderAttachment | (depth ? WGPUTextureUsage_None : WGPUTextureUsage_CopySrc);
  descriptor.dimension = WGPUTextureDimension_2D;
  descriptor.size = {width_, height_, 1};
  descriptor.format = depth ? depth_format : colour_format;
  descriptor.mipLevelCount = 1;
  descriptor.sampleCount = 1;
  context_->checked("allocating a picture", [&] {
    attachment.texture.reset(wgpuDeviceCreateTexture(context_->device(), &descriptor));
    attachment.view.reset(wgpuTextureCreateView(attachment.texture.get(), nullptr));
  });
  return attachment;
}

void Canvas::draw(const QuadPipeline& pipeline, const Bindings& bindings, std::uint32_t quads) {
  for (std::uint32_t first = 0; first < quads; first += max_quads_per_draw) {
    const std::uint32_t count = std::min(quads - first, max_quads_per_draw);
    in_pass(pipeline, bindings, count,
            [&](WGPURenderPassEncoder pass) { wgpuRenderPassEncoderDraw(pass, 4, count, 0, first); });
  }
}

void Canvas::draw(const QuadPipeline& pipeline, const Bindings& bindings, const Binding& indirect) {
  in_pass(pipeline, bindings, max_quads_per_draw, [&](WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderDrawIndirect(pass, indirect.buffer, indirect.offset);
  });
}

void Canvas::in_pass(const QuadPipeline& pipeline, const Bindings& bindings, std::uint32_t quads,
                     const std::function<void(WGPURenderPassEncoder)>& record) {
  const Handle<WGPUBindGroupImpl> group = pipeline.program().bind(bindings);
  WGPURenderPassColorAttachment colour{};
  colour.view = colour_.view.get();
  colour.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
  colour.loadOp = blank_ ? WGPULoadOp_Clear : WGPULoadOp_Load;
  colour.storeOp = WGPUStoreOp_Store;
  WGPURenderPassDepthStencilAttachment depth{};
  depth.view = depth_.view.get();
  depth.depthLoadOp = colour.loadOp;
  depth.depthStoreOp = WGPUStoreOp_Store;
  WGPURenderPassDescriptor descriptor{};
  descriptor.colorAttachmentCount = 1;
  descriptor.colorAttachments = &colour;
  descriptor.depthStencilAttachment = &depth;

  Handle<WGPURenderPassEncoderImpl> pass(
      wgpuCommandEncoderBeginRenderPass(context_->queue().encoder(), &descriptor));
  wgpuRenderPassEncoderSetPipeline(pass.get(), pipeline.handle());
  wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, group.get(), 0, nullptr);
  record(pass.get());
  wgpuRenderPassEncoderEnd(pass.get());
  pass.reset();
  blank_ = false;
  context_->queue().count_work(std::uint64_t{16} * quads);  // A quad costs as much as many invocations.
}

std::vector<std::uint8_t> Canvas::read() {
  const std::uint64_t stride = padded_row_bytes(width_);
  WGPUTexelCopyTextureInfo source{};
  source.texture = colour_.texture.get();
  source.aspect = WGPUTextureAspect_All;
  WGPUTexelCopyBufferInfo destination{};
  destination.buffer = rows_.handle();
  destination.layout.bytesPerRow = static_cast<std::uint32_t>(stride);
  destination.layout.rowsPerImage = height_;
  const WGPUExtent3D extent{width_, height_, 1};
  wgpuCommandEncoderCopyTextureToBuffer(context_->queue().encoder(), &source, &destination, &extent);

  std::vector<std::uint8_t> pixels = context_->queue().read(rows_).items<std::uint8_t>();
  const std::uint64_t row_bytes = width_ * pixel_bytes;
  for (std::uint64_t row = 1; row < height_; ++row)
    std::memmove(&pixels[row * row_bytes], &pixels[row * stride], row_bytes);
  pixels.resize(row_bytes * height_);
  return pixels;
}

}  // namespace myriad::gpu
