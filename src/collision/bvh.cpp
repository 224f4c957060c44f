#include "collision/bvh.hpp"

#include <bit>

#include "myriad/compute/primitives.hpp"

namespace myriad::collision {
namespace {

struct SplitJob {
  std::uint32_t first = 0;  ///< Of this window, among the faces
  std::uint32_t count = 0;
  std::uint32_t faces = 0;
  std::uint32_t lead = 0;        ///< The faces of the first run that are not being arranged
  std::uint32_t run_bits = 0;    ///< A run has 2 to this many faces
  std::uint32_t place_bits = 0;  ///< Of a key, for the place within a run
  std::uint32_t first_read = 0;
  std::uint32_t first_written = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("SplitJob").field("first", first).field("count", count).field("faces", faces);
    record.field("lead", lead).field("run_bits", run_bits).field("place_bits", place_bits);
    record.field("first_read", first_read).field("first_written", first_written);
  }
};

struct FitJob {
  Bvh bvh;
  std::uint32_t level = 0;  ///< Its first node

  void describe(gpu::RecordLayout& record) const {
    record.named("FitJob").field("bvh", bvh).field("level", level);
  }
};

gpu::Shader bvh_shader(const char* name, Bounds bounds = Bounds::plain) {
  return shape_shader(
      std::string("collision/") + name,
      gpu::declare_records<SplitJob, FitJob>() + gpu::declare_constant("SLABS", bounds == Bounds::slabs));
}

std::uint64_t nodes_at_height(const Bvh& bvh, std::uint32_t height) {
  return gpu::divide_rounding_up(bvh.faces, std::uint64_t{4} << (2 * height));
}

}  // namespace

std::uint64_t box_rows_through(const Bvh& bvh) {
  return 2 * (bvh.first_box + (std::uint64_t{1} << (2 * bvh.depth)) / 3 + nodes_at_height(bvh, 0));
}

Bvh bvh_after(const Bvh& before, std::uint32_t faces) {
  Bvh bvh{before.first_face + before.faces, faces, static_cast<std::uint32_t>(box_rows_through(before) / 2)};
  while (nodes_at_height(bvh, bvh.depth) > 1) ++bvh.depth;
  return bvh;
}

void arrange_faces(const Device& device, const Bvh& bvh, std::uint32_t first, std::span<const gpu::Row> faces,
                   const gpu::Table& points, const gpu::Table& arranged) {
  constexpr std::uint32_t leaf_bits = 2;
  // The order does not matter within a few leaves.
  if (faces.size() <= 16) {
    arranged.write(faces, bvh.first_face + first);
    return;
  }
  gpu::Context& context = *device.context();
  const auto count = static_cast<std::uint32_t>(faces.size());
  const gpu::Table spare(context, "faces", count);
  compute::Array<std::uint32_t> keys(device, count);
  compute::Array<std::uint32_t> order(device, count);
  compute::Sorter sorter(device);

  // The faces pass to and fro, and the last halving leaves them in `arranged`.
  struct Rows {
    const gpu::Table* table;
    std::uint32_t first;
  };
  const auto rows_after = [&](std::uint32_t run_bits) {
    return (run_bits - leaf_bits) % 2 == 1 ? Rows{&arranged, bvh.first_face + first} : Rows{&spare, 0};
  };
  const std::uint32_t longest = std::bit_width(first ^ (first + count - 1));
  const Rows start = rows_after(longest + 1);
  start.table->write(faces, start.first);
  for (std::uint32_t run_bits = longest; run_bits > leaf_bits; --run_bits) {
    const Rows from = rows_after(run_bits + 1);
    const Rows to = rows_after(run_bits);
    const std::uint32_t lead = first % (1U << run_bits);
    const std::uint32_t number_bits = std::bit_width((lead + count - 1) >> run_bits);
    SplitJob job{0, 0, count, lead, run_bits, std::min(16U, 32 - number_bits), from.first, to.first};
    const auto for_each_window = [&](const char* shader) {
      compute::Plan plan(context);
      for (const compute::Window& window : order.chunks().windows()) {
        job.first = static_cast<std::uint32_t>(window.first);
        job.count = static_cast<std::uint32_t>(window.count);
        plan.add(context.kernel(bvh_shader(shader))
                     .over(window.count, {{"job", plan.constants(job)},
                                          {"faces", *from.table},
                                          {"points", points},
                                          {"arranged", *to.table},
                                          {"keys", keys.chunks().binding(window.first, window.count)},
                                          {"order", window.binding}}));
      }
      plan.run();
    };
    for_each_window("bvh_keys");
    sorter.sort(keys, order, number_bits + job.place_bits);
    for_each_window("bvh_arrange");
  }
}

std::vector<gpu::Shader> BvhFitter::shaders() {
  return {bvh_shader("bvh_keys"), bvh_shader("bvh_arrange"), bvh_shader("bvh_fit", Bounds::plain),
          bvh_shader("bvh_fit", Bounds::slabs)};
}

BvhFitter::BvhFitter(gpu::Context& context, const Bvh& bvh, const gpu::Table& faces, const gpu::Table& points,
                     const gpu::Table& boxes, Bounds bounds)
    : levels_{gpu::Table(context, "bvh level", 2 * nodes_at_height(bvh, 0)),
              gpu::Table(context, "bvh level", 2 * nodes_at_height(bvh, 1))},
      plan_(context) {
  for (std::uint32_t height = 0; height <= bvh.depth; ++height) {
    const FitJob job{bvh, 1U << (2 * (bvh.depth - height))};
    plan_.add(context.kernel(bvh_shader("bvh_fit", bounds))
                  .over(nodes_at_height(bvh, height), {{"job", plan_.constants(job)},
                                                       {"faces", faces},
                                                       {"points", points},
                                                       {"boxes", boxes},
                                                       {"this_level", levels_.at(height % 2)},
                                                       {"level_below", levels_.at(1 - height % 2)}}));
  }
}

}  // namespace myriad::collision
