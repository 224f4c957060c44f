#include "collision/surfaces.hpp"

#include "geometry/vessels.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::collision {
namespace {

gpu::Table table_of_shapes(gpu::Context& context, const char* label, const Model& model,
                           const auto& record_of) {
  std::vector<gpu::Row> rows;
  for (std::uint32_t shape = 0; shape < model.frame.shapes_end; ++shape)
    std::ranges::copy(rows_of(record_of(shape)), std::back_inserter(rows));
  return {context, label, rows};
}

void upload_mesh(const Device& device, const Model& model, const Part& part, const Surfaces& surfaces) {
  std::vector<gpu::Row> rows;
  rows.reserve(part.surface.vertices.size());
  // See "fluid/dry_places.wgsl".
  const bool marks_cavities = model.wet && part.shape.is(ShapeKind::mesh);
  const std::vector<bool> in_cavity =
      marks_cavities ? geometry::cavity_vertices(part.surface, model.scene->simulation.dimensions == 2)
                     : std::vector<bool>{};
  for (const glm::dvec3& vertex : part.surface.vertices)
    rows.emplace_back(model.to_point(vertex) - part.pose.position,
                      marks_cavities && in_cavity[rows.size()] ? 1 : 0);
  surfaces.points.write(rows, part.first_point);
  rows.clear();
  for (const Triangle& face : part.surface.faces)
    rows.emplace_back(glm::uvec3(face[0], face[1], face[2]) + part.first_point, rows.size());
  arrange_faces(device, part.shape.bvh, 0, rows, surfaces.points, surfaces.faces);
}

}  // namespace

Surfaces::Surfaces(const Device& device, const Model& model)
    : frame(device.context()->queue().upload("solids' frame", model.frame)),
      shapes(table_of_shapes(*device.context(), "shapes", model,
                             [&](std::uint32_t shape) { return model.part_of(shape).shape; })),
      poses(table_of_shapes(*device.context(), "poses", model,
                            [&](std::uint32_t shape) { return model.first_pose(shape); })),
      body_grid(*device.context(), model.frame, {{"frame", frame}, {"shapes", shapes}, {"poses", poses}}),
      time_step(*device.context(), "time_step", sizeof(TimeStep)),
      faces(*device.context(), "triangles", std::uint64_t{model.last_bvh.first_face} + model.last_bvh.faces),
      points(*device.context(), "vertices", model.points),
      boxes(*device.context(), "boxes of bvhs", box_rows_through(model.last_bvh)),
      velocities(*device.context(), "vertices' velocities", model.deforming_points),
      lags(*device.context(), "vertices' lags", model.deforming_points),
      pushes(*device.context(), "vertices' pushes", model.pushed_points),
      fluid_loads(*device.context(), model.load_rows(), time_step),
      spray_loads(*device.context(), model.spray_rows, time_step),
      contact_loads(*device.context(),
                    model.bodies_meet_nodes() ? 2 * std::uint64_t{model.frame.bodies_end} : 0, time_step),
      seepage(*device.context(),
              model.wet && model.frame.bodies() > 0 ? 2 * std::uint64_t{model.frame.bodies_end} : 0,
              time_step) {
  body_grid.build();
  for (const Part& part : model.parts) {
    if (part.surface.faces.empty()) continue;
    upload_mesh(device, model, part, *this);
    BvhFitter fitter(*device.context(), part.shape.bvh, faces, points, boxes, Bounds::slabs);
    fitter.run();
    if (part.shape.is(ShapeKind::deforming)) deforming_bvhs_.push_back(std::move(fitter));
  }
}

gpu::Bindings Surfaces::bindings() const {
  return {{"frame", frame},
          {"shapes", shapes},
          {"poses", poses},
          {"time_step", time_step},
          {"surface_faces", faces},
          {"surface_points", points},
          {"surface_boxes", boxes},
          {"surface_velocities", velocities},
          {"surface_lags", lags},
          {"body_grid", body_grid.table()},
          {"fluid_loads", fluid_loads.taken()}};
}

void Surfaces::refit() const {
  for (const BvhFitter& bvh : deforming_bvhs_) bvh.run();
}

ShaderAccess shader_access(const Surfaces* surfaces, CoverKernel cover) {
  ShaderAccess access{declare_shapes(cover), {}};
  if (surfaces == nullptr) return access;
  for (const gpu::Bindings& window : surfaces->fluid_loads.windows())
    access.windows.push_back(surfaces->bindings() + window);
  return access;
}

}  // namespace myriad::collision
