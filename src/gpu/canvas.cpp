#include "gpu/canvas.hpp"

#include <algorithm>

#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::gpu {
namespace {

constexpr std::uint32_t max_quads_per_draw = 1U << 22;

}  // namespace

QuadPipeline::QuadPipeline(Context& context, const Shader& shader, Paint paint, const ShaderFiles& files)
    : program_(context, shader, Program::Kind::render, files) {
  const WGPUBlendState over{
      {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
      {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
  WGPUColorTargetState target{};
  target.format = paint == Paint::blended ? WGPUTextureFormat_RGBA8Unorm : WGPUTextureFormat_RG32Uint;
  target.blend = paint == Paint::blended ? &over : nullptr;
  target.writeMask = paint == Paint::none ? WGPUColorWriteMask_None : WGPUColorWriteMask_All;
  WGPUFragmentState fragment{};
  fragment.module = program_.module();
  fragment.entryPoint = to_view("fragment");
  fragment.targetCount = 1;
  fragment.targets = &target;
  WGPUDepthStencilState depth{};
  depth.format = WGPUTextureFormat_Depth32Float;
  depth.depthWriteEnabled = WGPUOptionalBool_True;
  depth.depthCompare = WGPUCompareFunction_GreaterEqual;

  WGPURenderPipelineDescriptor descriptor{};
  descriptor.label = to_view(program_.name());
  descriptor.layout = program_.layout();
  descriptor.vertex.module = program_.module();
  descriptor.vertex.entryPoint = to_view("vertex");
  descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleStrip;
  descriptor.depthStencil = paint == Paint::nearest ? &depth : nullptr;
  descriptor.multisample.count = 1;
  descriptor.multisample.mask = ~0U;
  descriptor.fragment = &fragment;
  context.checked("compiling " + program_.name(),
                  [&] { pipeline_.reset(wgpuDeviceCreateRenderPipeline(context.device(), &descriptor)); });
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
  colour.view = target_->view();
  colour.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
  colour.loadOp = blank_ ? WGPULoadOp_Clear : WGPULoadOp_Load;
  colour.storeOp = WGPUStoreOp_Store;
  WGPURenderPassDepthStencilAttachment depth{};
  depth.view = depths_ != nullptr ? depths_->view() : nullptr;
  depth.depthLoadOp = colour.loadOp;
  depth.depthStoreOp = WGPUStoreOp_Store;
  WGPURenderPassDescriptor descriptor{};
  descriptor.colorAttachmentCount = 1;
  descriptor.colorAttachments = &colour;
  descriptor.depthStencilAttachment = depths_ != nullptr ? &depth : nullptr;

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

}  // namespace myriad::gpu
