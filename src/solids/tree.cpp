#include "solids/tree.hpp"

#include "myriad/compute/primitives.hpp"

namespace myriad::solids {
namespace {

constexpr std::uint32_t curve_bits = 30;

struct CurveJob {
  gpu::Vec3i low;
  float size = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t first_arranged = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("CurveJob").field("low", low).field("size", size).field("first", first);
    record.field("count", count).field("first_arranged", first_arranged);
  }
};

struct FitJob {
  Tree tree;
  std::uint32_t level = 0;  ///< Its first node

  void describe(gpu::RecordLayout& record) const {
    record.named("FitJob").field("tree", tree).field("level", level);
  }
};

gpu::Shader tree_shader(const char* name) {
  return solid_shader(name, gpu::declare_records<CurveJob, FitJob>());
}

std::uint64_t nodes_at_height(const Tree& tree, std::uint32_t height) {
  return gpu::divide_rounding_up(tree.faces, std::uint64_t{4} << (2 * height));
}

}  // namespace

std::uint64_t box_rows_through(const Tree& tree) {
  return 2 * (tree.first_box + (std::uint64_t{1} << (2 * tree.depth)) / 3 + nodes_at_height(tree, 0));
}

Tree tree_after(const Tree& before, std::uint32_t faces) {
  Tree tree{before.first_face + before.faces, faces,
            static_cast<std::uint32_t>(box_rows_through(before) / 2)};
  while (nodes_at_height(tree, tree.depth) > 1) ++tree.depth;
  return tree;
}

void arrange_faces(const Device& device, const Tree& tree, std::span<const gpu::Row> faces,
                   const gpu::Table& points, const glm::ivec3& low, const glm::ivec3& high,
                   const gpu::Table& arranged) {
  // The order does not matter within a few leaves.
  if (tree.depth < 2) {
    arranged.write(faces, tree.first_face);
    return;
  }
  gpu::Context& context = *device.context();
  const gpu::Table given(context, "faces", faces);
  compute::Array<std::uint32_t> keys(device, faces.size());
  compute::Array<std::uint32_t> order(device, faces.size());
  const glm::vec3 size(high - low + 1);
  const auto for_each_window = [&](const char* shader) {
    compute::Plan plan(context);
    for (const compute::Window& window : order.chunks().windows()) {
      const CurveJob job{low, std::max({size.x, size.y, size.z}), static_cast<std::uint32_t>(window.first),
                         static_cast<std::uint32_t>(window.count), tree.first_face};
      plan.add(context.kernel(tree_shader(shader))
                   .over(window.count, {{"job", plan.constants(job)},
                                        {"faces", given},
                                        {"points", points},
                                        {"arranged", arranged},
                                        {"keys", keys.chunks().binding(window.first, window.count)},
                                        {"order", window.binding}}));
    }
    plan.run();
  };
  for_each_window("tree_keys");
  compute::Sorter(device).sort(keys, order, curve_bits);
  for_each_window("tree_arrange");
}

std::vector<gpu::Shader> TreeFitter::shaders() {
  return {tree_shader("tree_keys"), tree_shader("tree_arrange"), tree_shader("tree_fit")};
}

TreeFitter::TreeFitter(gpu::Context& context, const Tree& tree, const gpu::Table& faces,
                       const gpu::Table& points, const gpu::Table& boxes)
    : levels_{gpu::Table(context, "tree level", 2 * nodes_at_height(tree, 0)),
              gpu::Table(context, "tree level", 2 * nodes_at_height(tree, 1))},
      plan_(context) {
  for (std::uint32_t height = 0; height <= tree.depth; ++height) {
    const FitJob job{tree, 1U << (2 * (tree.depth - height))};
    plan_.add(context.kernel(tree_shader("tree_fit"))
                  .over(nodes_at_height(tree, height), {{"job", plan_.constants(job)},
                                                        {"faces", faces},
                                                        {"points", points},
                                                        {"boxes", boxes},
                                                        {"this_level", levels_.at(height % 2)},
                                                        {"level_below", levels_.at(1 - height % 2)}}));
  }
}

}  // namespace myriad::solids
