#include "collision/distance_field.hpp"

#include "collision/surfaces.hpp"

namespace myriad::collision {
namespace {

// A cell costs as much as hundreds of items of other kernels, and a long submission would be killed.
constexpr std::uint64_t cells_per_submission = 1U << 20U;

struct FieldJob {
  gpu::Vec3u cells;
  gpu::Vec3f cell_size;  ///< m
  std::uint32_t first = 0;
  float band = 0;  ///< m

  void describe(gpu::RecordLayout& record) const {
    record.named("FieldJob").field("cells", cells).field("cell_size", cell_size);
    record.field("first", first).field("band", band);
  }
};

}  // namespace

gpu::Shader distance_field_shader() {
  return shape_shader("collision/distance_field", gpu::declare_records<FieldJob>());
}

compute::Array<float> sample_distances(const Device& device, const Model& model, const compute::Extent& cells,
                                       double band) {
  gpu::Context& context = *device.context();
  compute::Array<float> field(device, cells.items());
  field.chunks().require_narrow_indices("distance_field");
  const Surfaces surfaces(device, model);
  const glm::uvec3 counts(cells.x, cells.y, cells.z);
  FieldJob job{.cells = counts,
               .cell_size = (geometry::to_glm(model.scene->domain.max) - model.origin) / glm::dvec3(counts),
               .band = static_cast<float>(std::min(band, 1e18))};
  const gpu::Buffer record(context, "field job", sizeof(FieldJob));
  for (const compute::Window& window :
       field.chunks().cut(0, field.size(), std::min(field.window_size(), cells_per_submission))) {
    job.first = static_cast<std::uint32_t>(window.first);
    context.queue().write_record(record, job);
    context.queue().run(
        context.kernel(distance_field_shader())
            .over(window.count,
                  surfaces.bindings() + gpu::Bindings{{"job", record}, {"distances", window.binding}}));
    context.queue().submit();
  }
  return field;
}

}  // namespace myriad::collision
