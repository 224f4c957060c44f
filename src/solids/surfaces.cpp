#include "solids/surfaces.hpp"

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::solids {
namespace {

template <class Record>
gpu::Buffer one_for_each(gpu::Context& context, const char* label, const Model& model,
                         Record Part::* member) {
  std::vector<Record> records;
  records.reserve(model.parts.size());
  for (const Part& part : model.parts) records.push_back(part.*member);
  gpu::Buffer buffer(context, label, max_figures * sizeof(Record));
  context.queue().write(buffer, std::as_bytes(std::span(records)));
  return buffer;
}

void upload_mesh(const Device& device, const Model& model, const Part& part, const Surfaces& surfaces) {
  std::vector<gpu::Row> rows;
  rows.reserve(part.surface.vertices.size());
  for (const glm::dvec3& vertex : part.surface.vertices)
    rows.emplace_back(model.to_point(vertex) - part.pose.position, 0);
  surfaces.points.write(rows, part.first_point);
  rows.clear();
  for (const Triangle& face : part.surface.faces)
    rows.emplace_back(glm::uvec3(face[0], face[1], face[2]) + part.first_point, rows.size());
  arrange_faces(device, part.figure.tree, 0, rows, surfaces.points, surfaces.faces);
}

}  // namespace

Surfaces::Surfaces(const Device& device, const Model& model)
    : frame(device.context()->queue().upload("solids' frame", model.frame)),
      figures(one_for_each(*device.context(), "figures", model, &Part::figure)),
      poses(one_for_each(*device.context(), "poses", model, &Part::pose)),
      time_step(*device.context(), "time_step", sizeof(TimeStep)),
      faces(*device.context(), "triangles",
            std::uint64_t{model.last_tree.first_face} + model.last_tree.faces),
      points(*device.context(), "vertices", model.points),
      boxes(*device.context(), "boxes of trees", box_rows_through(model.last_tree)),
      velocities(*device.context(), "vertices' velocities", model.pliant_points),
      lags(*device.context(), "vertices' lags", model.pliant_points),
      fluid_loads(*device.context(), model.load_rows(), time_step),
      contact_loads(*device.context(), 2 * std::uint64_t{model.frame.bodies_end}, time_step) {
  for (const Part& part : model.parts) {
    if (part.surface.faces.empty()) continue;
    upload_mesh(device, model, part, *this);
    TreeFitter fitter(*device.context(), part.figure.tree, faces, points, boxes, Bounds::slabs);
    fitter.run();
    if (part.figure.is(Form::pliant)) pliant_trees_.push_back(std::move(fitter));
  }
}

gpu::Bindings Surfaces::bindings() const {
  return {{"frame", frame},         {"figures", figures},
          {"poses", poses},         {"time_step", time_step},
          {"surface_faces", faces}, {"surface_points", points},
          {"surface_boxes", boxes}, {"surface_velocities", velocities},
          {"surface_lags", lags}};
}

void Surfaces::refit() const {
  for (const TreeFitter& tree : pliant_trees_) tree.run();
}

}  // namespace myriad::solids
