#include "viewer/screen.hpp"

#include <imgui.h>

#include <algorithm>
#include <bit>

#include "gpu/queue.hpp"

namespace myriad::viewer {
namespace {

WGPUSampler create_sampler(WGPUDevice device) {
  WGPUSamplerDescriptor descriptor{};
  descriptor.addressModeU = descriptor.addressModeV = descriptor.addressModeW = WGPUAddressMode_ClampToEdge;
  descriptor.magFilter = descriptor.minFilter = WGPUFilterMode_Linear;
  descriptor.mipmapFilter = WGPUMipmapFilterMode_Nearest;
  descriptor.maxAnisotropy = 1;
  return wgpuDeviceCreateSampler(device, &descriptor);
}

template <class Item>
std::span<const Item> items_of(const ImVector<Item>& list) {
  return {list.begin(), list.end()};
}

}  // namespace

Screen::Screen(const Device& device, const Window& window)
    : context_(device.context().get()),
      surface_(*context_, window),
      sampler_(create_sampler(device.handle()), wgpuSamplerRelease) {
  context_->checked("setting up the window", [&] {
    create_pipeline();
    upload_font();
  });
}

void Screen::create_pipeline() {
  WGPUShaderSourceWGSL source{};
  source.chain.sType = WGPUSType_ShaderSourceWGSL;
  source.code = gpu::to_view(gpu::embedded_shaders().at("viewer/screen.wgsl"));
  WGPUShaderModuleDescriptor shader{};
  shader.nextInChain = &source.chain;
  const gpu::Handle<WGPUShaderModuleImpl> module(wgpuDeviceCreateShaderModule(context_->device(), &shader));

  const std::array<WGPUVertexAttribute, 3> attributes{
      {{WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, pos), 0},
       {WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, uv), 1},
       {WGPUVertexFormat_Unorm8x4, offsetof(ImDrawVert, col), 2}}};
  const WGPUVertexBufferLayout layout{WGPUVertexStepMode_Vertex, sizeof(ImDrawVert), attributes.size(),
                                      attributes.data()};
  const WGPUBlendState over{
      {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
      {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
  const WGPUColorTargetState target{nullptr, surface_.format(), &over, WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{nullptr, module.get(), gpu::to_view("fragment"), 0, nullptr, 1, &target};
  WGPURenderPipelineDescriptor descriptor{};
  descriptor.vertex = {nullptr, module.get(), gpu::to_view("vertex"), 0, nullptr, 1, &layout};
  descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleList;
  descriptor.multisample = {nullptr, 1, ~0U, 0};
  descriptor.fragment = &fragment;
  pipeline_.reset(wgpuDeviceCreateRenderPipeline(context_->device(), &descriptor));
}

void Screen::upload_font() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
  WGPUTextureDescriptor descriptor{};
  descriptor.usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst;
  descriptor.dimension = WGPUTextureDimension_2D;
  descriptor.size = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), 1};
  descriptor.format = WGPUTextureFormat_RGBA8Unorm;
  descriptor.mipLevelCount = descriptor.sampleCount = 1;
  font_.reset(wgpuDeviceCreateTexture(context_->device(), &descriptor));
  font_view_.reset(wgpuTextureCreateView(font_.get(), nullptr));
  const WGPUTexelCopyTextureInfo whole{font_.get(), 0, {0, 0, 0}, WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout rows{0, 4 * descriptor.size.width, descriptor.size.height};
  const gpu::Handle<WGPUQueueImpl> queue(wgpuDeviceGetQueue(context_->device()));
  wgpuQueueWriteTexture(queue.get(), &whole, pixels, std::size_t{rows.bytesPerRow} * rows.rowsPerImage, &rows,
                        &descriptor.size);
  atlas.SetTexID(std::bit_cast<ImTextureID>(font_view_.get()));
}

// Three for each triangle, in the order of the frame's commands.
void Screen::upload_vertices(const ImDrawData& frame) {
  std::vector<ImDrawVert> vertices;
  for (const ImDrawList* list : frame.CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      for (const ImDrawIdx index : items_of(list->IdxBuffer).subspan(command.IdxOffset, command.ElemCount)) {
        ImVec2& point = vertices.emplace_back(items_of(list->VtxBuffer)[command.VtxOffset + index]).pos;
        point = {point.x / frame.DisplaySize.x, point.y / frame.DisplaySize.y};
      }
    }
  }
  vertices_.reserve(*context_, "the panel's vertices", std::bit_ceil(std::span(vertices).size_bytes()));
  context_->queue().write(vertices_, std::as_bytes(std::span(vertices)));
}

gpu::Handle<WGPUBindGroupImpl> Screen::bind(WGPUTextureView image) const {
  const gpu::Handle<WGPUBindGroupLayoutImpl> layout(wgpuRenderPipelineGetBindGroupLayout(pipeline_.get(), 0));
  std::array<WGPUBindGroupEntry, 2> entries{};
  entries[0].textureView = image;
  entries[1].binding = 1;
  entries[1].sampler = sampler_.get();
  const WGPUBindGroupDescriptor descriptor{nullptr, {}, layout.get(), entries.size(), entries.data()};
  return gpu::Handle<WGPUBindGroupImpl>(wgpuDeviceCreateBindGroup(context_->device(), &descriptor));
}

void Screen::show(const GpuImage& picture) {
  if (picture.view != nullptr)
    ImGui::GetBackgroundDrawList()->AddImage(std::bit_cast<ImTextureID>(picture.view), {0, 0},
                                             ImGui::GetIO().DisplaySize);
  ImGui::Render();
  const ImDrawData& frame = *ImGui::GetDrawData();
  upload_vertices(frame);
  surface_.present({picture.width, picture.height}, [&](WGPURenderPassEncoder pass) {
    const auto within = [](float place, std::uint32_t side) {
      return static_cast<std::uint32_t>(std::clamp(place, 0.0F, static_cast<float>(side)));
    };
    wgpuRenderPassEncoderSetPipeline(pass, pipeline_.get());
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, vertices_.handle(), 0, vertices_.bytes());
    std::uint32_t first = 0;
    for (const ImDrawList* list : frame.CmdLists) {
      for (const ImDrawCmd& command : list->CmdBuffer) {
        const std::uint32_t left = within(command.ClipRect.x, picture.width);
        const std::uint32_t top = within(command.ClipRect.y, picture.height);
        wgpuRenderPassEncoderSetScissorRect(pass, left, top,
                                            std::max(within(command.ClipRect.z, picture.width), left) - left,
                                            std::max(within(command.ClipRect.w, picture.height), top) - top);
        const auto image = bind(std::bit_cast<WGPUTextureView>(command.GetTexID()));
        wgpuRenderPassEncoderSetBindGroup(pass, 0, image.get(), 0, nullptr);
        wgpuRenderPassEncoderDraw(pass, command.ElemCount, 1, first, 0);
        first += command.ElemCount;
      }
    }
  });
}

}  // namespace myriad::viewer
