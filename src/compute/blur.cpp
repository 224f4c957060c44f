#include <fmt/format.h>
#include <cmath>

#include "compute/plan.hpp"
#include "myriad/compute/primitives.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {
namespace {

using gpu::divide_rounding_up;

constexpr auto max_radius = static_cast<std::uint32_t>(3 * max_blur_sigma);

struct BlurJob {
  std::array<Vec4f, max_radius + 1> weights{};  ///< In x; a uniform's arrays have a stride of 16
  std::uint32_t radius = 0;
  std::uint32_t across = 0;
  std::uint32_t length = 0;
  std::uint32_t first_tile_row = 0;
  std::uint32_t tiles = 0;
  std::uint32_t source_first = 0;
  std::uint32_t blurred_first = 0;
  std::uint32_t adds = 0;

  void describe(RecordLayout& record) const {
    record.named("BlurJob").field("weights", weights).field("radius", radius).field("across", across);
    record.field("length", length).field("first_tile_row", first_tile_row).field("tiles", tiles);
    record.field("source_first", source_first).field("blurred_first", blurred_first).field("adds", adds);
  }
};

BlurJob gaussian(float sigma) {
  BlurJob job{.radius = static_cast<std::uint32_t>(std::ceil(3 * sigma))};
  float sum = -1;  // The centre counts once.
  for (std::uint32_t tap = 0; tap <= job.radius; ++tap) {
    const float sigmas = static_cast<float>(tap) / sigma;
    job.weights.at(tap).x = std::exp(-sigmas * sigmas / 2);
    sum += 2 * job.weights.at(tap).x;
  }
  for (Vec4f& weight : job.weights) weight.x /= sum;
  return job;
}

void blur_axis(const Chunks& source, const Chunks& blurred, BlurJob job) {
  const std::uint32_t tile_across = job.across == 1 ? 1 : 8;
  const std::uint32_t tile_along = lanes / tile_across;
  const gpu::Shader shader{"compute/blur.wgsl",
                           gpu::declare_records<BlurJob>() +
                               gpu::declare_constant("TILE_ACROSS", tile_across) +
                               gpu::declare_constant("MAX_RADIUS", max_radius) +
                               fmt::format("alias Sample = {};\n", source.type().name),
                           lanes};
  const auto tile_row = [&](std::uint64_t index) {
    const std::uint64_t row = index / job.across;
    return row / job.length * divide_rounding_up(job.length, tile_along) + row % job.length / tile_along;
  };
  const std::uint64_t reach = std::uint64_t{job.radius} * job.across;
  const Windows sources = source.windows();
  Plan plan(source.context());
  for (const Window& to : blurred.windows()) {
    const auto add = [&](const Window& from) {
      const std::uint64_t first = std::max(to.first + reach, from.first) - reach;
      const std::uint64_t end = std::min(to.first + to.count, from.first + from.count + reach);
      if (first >= end) return;
      job.first_tile_row = static_cast<std::uint32_t>(tile_row(first));
      job.tiles = static_cast<std::uint32_t>((tile_row(end - 1) + 1 - tile_row(first)) *
                                             divide_rounding_up(job.across, tile_across));
      job.source_first = static_cast<std::uint32_t>(from.first);
      job.blurred_first = static_cast<std::uint32_t>(to.first);
      job.adds = from.first != to.first ? 1 : 0;
      plan.add(shader, job.tiles,
               {{"job", plan.constants(job)}, {"source", from.binding}, {"blurred", to.binding}});
    };
    add(sources[to.first / source.window_size()]);
    for (const Window& from : sources)
      if (from.first != to.first) add(from);
  }
  plan.run();
}

}  // namespace

void untyped::blur(AnyArray& grid, AnyArray& spare, const Extent& extent, float sigma) {
  const Chunks& given = grid.chunks();
  given.require_extent(extent, "blur");
  given.require_match(spare.chunks(), "blur");
  given.require_narrow_indices("blur");
  if (std::isnan(sigma) || sigma < 0 || sigma > max_blur_sigma) {
    throw InputError(
        fmt::format("blur: sigma must be from 0 to {}, but is {}; n blurs make a sigma sqrt(n) times as wide",
                    max_blur_sigma, sigma));
  }
  if (sigma == 0 || given.size() == 0) return;

  const Chunks* latest = &given;
  const Chunks* other = &spare.chunks();
  BlurJob job = gaussian(sigma);
  job.across = 1;
  for (const std::uint64_t length : {extent.x, extent.y, extent.z}) {
    if (length == 1) continue;
    job.length = static_cast<std::uint32_t>(length);
    blur_axis(*latest, *other, job);
    std::swap(latest, other);
    job.across *= job.length;
  }
  if (latest != &given) given.copy_from(*latest, given.size());
}

}  // namespace myriad::compute
