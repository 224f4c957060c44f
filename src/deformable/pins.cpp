#include "deformable/pins.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <glm/common.hpp>

#include "myriad/error.hpp"

namespace myriad::deformable {
namespace {

// A brush seldom leaves a weight at exactly 0 or 1.
constexpr float paint_slack = 0.01F;

bool is_box(const Pin& pin) {
  return pin.vertices.empty() && pin.paint == Channel::none;
}

// For each vertex of the surface before it is subdivided.
std::vector<float> painted_weights(Channel channel, const Numbering& numbering, const std::string& key) {
  const FileLayout* layout = numbering.layout();
  if (layout == nullptr || layout->colours.empty())
    throw SceneError(key, "needs a mesh with vertex colours; export them with it, in PLY, OBJ or glTF");
  std::vector<float> weights(numbering.vertices());
  for (std::size_t listed = 0; listed < layout->colours.size(); ++listed) {
    const float painted = layout->colours[listed].at(static_cast<std::size_t>(channel) - 1);
    float& weight = weights[layout->vertices[listed]];
    if (painted > paint_slack && !numbering.is_loose(listed))
      weight = std::max(weight, painted > 1 - paint_slack ? 1 : painted);
  }
  if (std::ranges::max(weights) == 0)
    throw SceneError(key, "holds no vertex, since that channel is 0 on every face");
  if (channel == Channel::alpha && std::ranges::min(weights) == 1)
    throw SceneError(key, "would hold every vertex, since the mesh has no alpha or it is 1 throughout");
  return weights;
}

}  // namespace

Numbering::Numbering(const Shape* shape, std::size_t vertices, std::size_t added)
    : vertices_(vertices), added_(added) {
  if (const auto* mesh = std::get_if<Mesh>(shape))
    if (const std::optional<FileLayout>& layout = mesh->data->layout) layout_ = &*layout;
  if (layout_ == nullptr) return;
  is_loose_.assign(layout_->vertices.size(), true);
  for (const Triangle& face : layout_->triangles)
    for (const std::uint32_t listed : face) is_loose_[listed] = false;
}

std::uint32_t Numbering::vertex_for(std::uint32_t listed, const std::string& key) const {
  const std::size_t own = layout_ != nullptr ? layout_->vertices.size() : vertices_;
  if (const std::size_t count = own + added_; listed >= count)
    throw SceneError(key, fmt::format("has vertex {}, but the shape's {} vertices count from 0 to {}", listed,
                                      count, count - 1));
  if (listed >= own) return static_cast<std::uint32_t>(vertices_ + listed - own);
  if (layout_ == nullptr) return listed;
  if (is_loose(listed))
    throw SceneError(key, fmt::format("has vertex {}, which is in no face of the mesh", listed));
  return layout_->vertices[listed];
}

PinFinder::PinFinder(std::span<const Pin> pins, double size, std::string key)
    : pins_(pins), used_(pins.size()), slack_(1e-6 * size), key_(std::move(key)) {}

std::vector<float> PinFinder::weights_of(std::size_t index, const Numbering& numbering,
                                         const geometry::Lineage& lineage) const {
  const Pin& pin = pins_[index];
  const std::string key = fmt::format("{}.pin[{}]", key_, index);
  const bool is_painted = pin.paint != Channel::none;
  std::vector<float> weights;
  if (is_painted) weights = painted_weights(pin.paint, numbering, key + ".paint");
  weights.resize(numbering.vertices() + lineage.edges.size());
  for (const std::uint32_t listed : pin.vertices)
    weights[numbering.vertex_for(listed, key + ".vertices")] = 1;
  for (std::size_t vertex = numbering.vertices(); const auto& [a, b] : lineage.edges) {
    const float between = is_painted ? (weights[a] + weights[b]) / 2 : std::min(weights[a], weights[b]);
    weights[vertex] = std::max(weights[vertex], between);
    ++vertex;
  }
  return weights;
}

void PinFinder::number(const Numbering& numbering, const geometry::Lineage& lineage) {
  for (std::size_t index = 0; index < pins_.size(); ++index) {
    const Pin& pin = pins_[index];
    if (is_box(pin)) continue;
    used_[index] = true;
    const std::vector<float> weights = weights_of(index, numbering, lineage);
    by_vertex_.resize(weights.size());
    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex)
      if (weights[vertex] > by_vertex_[vertex].weight) by_vertex_[vertex] = {&pin, weights[vertex]};
  }
}

Hold PinFinder::at(const glm::dvec3& point) {
  Hold first;
  for (std::size_t index = pins_.size(); index-- > 0;) {
    const Pin& pin = pins_[index];
    if (!is_box(pin) ||
        glm::clamp(point, geometry::to_glm(pin.min) - slack_, geometry::to_glm(pin.max) + slack_) != point)
      continue;
    used_[index] = true;
    first = {&pin, 1};
  }
  return first;
}

Hold PinFinder::at(const glm::dvec3& point, std::uint32_t vertex) {
  const Hold boxed = at(point);
  return boxed.is_firm() || by_vertex_.empty() ? boxed : by_vertex_[vertex];
}

void PinFinder::require_all_used() const {
  const auto unused = std::ranges::find(used_, false);
  if (unused == used_.end()) return;
  throw SceneError(fmt::format("{}.pin[{}]", key_, unused - used_.begin()),
                   "holds no vertex; make the box larger, or move it onto the shape");
}

}  // namespace myriad::deformable
