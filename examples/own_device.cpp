// A game's frame: two worlds step in the game's own encoder, on the game's own device, and the game draws
// their particles with its own pipeline. Nothing comes back to the host but the last picture.
#include <webgpu.h>
#include <wgpu.h>

#include <iostream>
#include <myriad/particle_vertices.hpp>

namespace {

constexpr std::uint32_t side = 64;  // Pixels, for the 2 m from the origin
constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
constexpr const char* shader = R"(
  @vertex fn place(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return vec4f(position.xz - 1.0, 0.0, 1.0);
  }
  @fragment fn paint() -> @location(0) vec4f {
    return vec4f(1.0);
  })";

WGPUAdapter request_adapter() {
  WGPUAdapter adapter = nullptr;
  const auto keep = [](WGPURequestAdapterStatus, WGPUAdapter found, WGPUStringView, void* out, void*) {
    *static_cast<WGPUAdapter*>(out) = found;
  };
  const WGPURequestAdapterCallbackInfo request{nullptr, WGPUCallbackMode_AllowSpontaneous, keep,
                                               static_cast<void*>(&adapter), nullptr};
  wgpuInstanceRequestAdapter(wgpuCreateInstance(nullptr), nullptr, request);
  if (adapter == nullptr) throw std::runtime_error("there is no adapter");
  return adapter;
}

WGPUDevice request_device(WGPUAdapter adapter) {
  WGPUDevice device = nullptr;
  const auto keep = [](WGPURequestDeviceStatus, WGPUDevice opened, WGPUStringView, void* out, void*) {
    *static_cast<WGPUDevice*>(out) = opened;
  };
  const WGPURequestDeviceCallbackInfo request{nullptr, WGPUCallbackMode_AllowSpontaneous, keep,
                                              static_cast<void*>(&device), nullptr};
  wgpuAdapterRequestDevice(adapter, nullptr, request);
  return device;
}

WGPURenderPipeline make_pipeline(WGPUDevice device) {
  const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, {shader, WGPU_STRLEN}};
  const WGPUShaderModuleDescriptor module{&source.chain, {}};
  const WGPUVertexAttribute position{WGPUVertexFormat_Float32x3, offsetof(myriad::ParticleVertex, position),
                                     0};
  const WGPUVertexBufferLayout particles{WGPUVertexStepMode_Instance, sizeof(myriad::ParticleVertex), 1,
                                         &position};
  const WGPUColorTargetState target{nullptr, format, nullptr, WGPUColorWriteMask_All};
  WGPUFragmentState fragment{};
  WGPURenderPipelineDescriptor pipeline{};
  pipeline.vertex.module = fragment.module = wgpuDeviceCreateShaderModule(device, &module);
  pipeline.vertex.entryPoint = {"place", WGPU_STRLEN};
  fragment.entryPoint = {"paint", WGPU_STRLEN};
  pipeline.vertex.bufferCount = fragment.targetCount = 1;
  pipeline.vertex.buffers = &particles;
  fragment.targets = &target;
  pipeline.fragment = &fragment;
  pipeline.primitive.topology = WGPUPrimitiveTopology_PointList;
  pipeline.multisample = {nullptr, 1, ~0U, 0};
  return wgpuDeviceCreateRenderPipeline(device, &pipeline);
}

WGPUTexture make_screen(WGPUDevice device) {
  WGPUTextureDescriptor screen{};
  screen.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc;
  screen.dimension = WGPUTextureDimension_2D;
  screen.size = {side, side, 1};
  screen.format = format;
  screen.mipLevelCount = screen.sampleCount = 1;
  return wgpuDeviceCreateTexture(device, &screen);
}

void draw(WGPUCommandEncoder encoder, WGPURenderPipeline pipeline, WGPUTextureView screen,
          const std::vector<myriad::VertexPart>& parts) {
  const WGPURenderPassColorAttachment colour{
      nullptr, screen, WGPU_DEPTH_SLICE_UNDEFINED, nullptr, WGPULoadOp_Clear, WGPUStoreOp_Store, {}};
  WGPURenderPassDescriptor descriptor{};
  descriptor.colorAttachmentCount = 1;
  descriptor.colorAttachments = &colour;
  WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
  wgpuRenderPassEncoderSetPipeline(pass, pipeline);
  for (const myriad::VertexPart& part : parts) {
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, part.vertices, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndirect(pass, part.arguments, 0);
  }
  wgpuRenderPassEncoderEnd(pass);
  wgpuRenderPassEncoderRelease(pass);
}

void submit(WGPUQueue queue, WGPUCommandEncoder encoder) {
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
  wgpuQueueSubmit(queue, 1, &commands);
  wgpuCommandBufferRelease(commands);
  wgpuCommandEncoderRelease(encoder);
}

std::span<const std::uint32_t> read_pixels(WGPUDevice device, WGPUTexture screen) {
  const WGPUBufferDescriptor descriptor{
      nullptr, {}, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, std::uint64_t{4} * side * side, 0};
  const WGPUTexelCopyTextureInfo from{screen, 0, {}, WGPUTextureAspect_All};
  const WGPUTexelCopyBufferInfo to{{0, 4 * side, side}, wgpuDeviceCreateBuffer(device, &descriptor)};
  const WGPUExtent3D size{side, side, 1};
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
  wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &size);
  submit(wgpuDeviceGetQueue(device), encoder);
  wgpuBufferMapAsync(to.buffer, WGPUMapMode_Read, 0, descriptor.size,
                     {nullptr, WGPUCallbackMode_AllowProcessEvents, [](auto...) {}, nullptr, nullptr});
  wgpuDevicePoll(device, 1, nullptr);
  return {static_cast<const std::uint32_t*>(wgpuBufferGetConstMappedRange(to.buffer, 0, descriptor.size)),
          descriptor.size / 4};
}

myriad::Scene dam_break(double floor) {
  myriad::Scene scene;
  scene.simulation.duration = 1;
  scene.simulation.dimensions = 2;
  scene.domain = {.min = {0, 0, floor}, .max = {2, 0, floor + 1}};
  scene.fluid.spacing = 0.02;
  scene.fluid.volumes = {{myriad::Box{{0, 0, floor}, {0.5, 0, floor + 0.5}}}};
  return scene;
}

}  // namespace

int main() try {
  WGPUAdapter adapter = request_adapter();
  WGPUDevice device = request_device(adapter);
  WGPUQueue queue = wgpuDeviceGetQueue(device);
  WGPURenderPipeline pipeline = make_pipeline(device);
  WGPUTexture screen = make_screen(device);
  WGPUTextureView view = wgpuTextureCreateView(screen, nullptr);

  const myriad::Device shared(adapter, device);
  std::array worlds{myriad::World(shared, dam_break(0)), myriad::World(shared, dam_break(1))};
  std::array vertices{myriad::ParticleVertices(worlds[0]), myriad::ParticleVertices(worlds[1])};
  for (int frame = 1; frame <= 20; ++frame) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
    worlds[0].record_to(frame / 60.0, encoder);
    worlds[1].record_to(frame / 6000.0, encoder);  // In slow motion
    std::vector<myriad::VertexPart> parts;
    for (myriad::ParticleVertices& each : vertices)
      std::ranges::copy(each.record(encoder), std::back_inserter(parts));
    draw(encoder, pipeline, view, parts);
    submit(queue, encoder);
  }

  const std::span<const std::uint32_t> pixels = read_pixels(device, screen);
  for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel)
    if (pixel / side % 2 == 1)
      std::cout << (pixels[pixel] != 0 ? '~' : ' ') << (pixel % side == side - 1 ? "\n" : "");
  const auto is_wet = [&](double x, double z) {
    return pixels[static_cast<std::size_t>((2 - z) * side / 2) * side +
                  static_cast<std::size_t>(x * side / 2)] != 0;
  };
  if (!is_wet(0.8, 0.05) || is_wet(0.4, 0.45) || is_wet(0.8, 1.05) || !is_wet(0.4, 1.45))
    throw std::runtime_error("the lower column should have collapsed, and the upper not yet");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
