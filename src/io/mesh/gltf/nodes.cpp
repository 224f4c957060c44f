// Section 3.5 of the glTF 2.0 specification, and KHR_node_visibility.
#include "io/mesh/gltf/nodes.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <ranges>

#include "myriad/error.hpp"

namespace myriad::io::gltf {

void Transform::set(Track::Property property, std::span<const double> value) {
  if (property == Track::Property::translation) translation = glm::make_vec3(value.data());
  if (property == Track::Property::scale) scale = glm::make_vec3(value.data());
  if (property == Track::Property::rotation)
    rotation = glm::normalize(glm::dquat(value[3], value[0], value[1], value[2]));
}

glm::dmat4 Transform::matrix() const {
  return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(rotation), scale);
}

Nodes::Nodes(const Document& document, std::vector<Track> tracks)
    : nodes_(document.list("nodes").size()), tracks_(std::move(tracks)) {
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Json& listed = document.item("nodes", index);
    Node& node = nodes_[index];
    node.transform.set(Track::Property::translation, listed.value("translation", std::array{0.0, 0.0, 0.0}));
    node.transform.set(Track::Property::rotation, listed.value("rotation", std::array{0.0, 0.0, 0.0, 1.0}));
    node.transform.set(Track::Property::scale, listed.value("scale", std::array{1.0, 1.0, 1.0}));
    if (listed.contains("matrix"))
      node.matrix = glm::make_mat4(listed.at("matrix").get<std::array<double, 16>>().data());
    node.is_visible = member(extension(listed, "KHR_node_visibility"), "visible") != false;
    for (const Json& child : member(listed, "children")) {
      document.item("nodes", child);
      if (std::exchange(nodes_[natural(child)].parent, index)) throw InputError("a node has two parents");
    }
  }
  for (std::size_t track = 0; track < tracks_.size(); ++track) {
    Node& node = nodes_[tracks_[track].node];
    node.tracks.push_back(track);
    node.moves = node.moves || tracks_[track].property != Track::Property::weights;
  }

  std::vector<std::size_t> roots;
  for (std::size_t index = 0; index < nodes_.size(); ++index)
    if (!nodes_[index].parent) roots.push_back(index);
  parents_first_ = in_scene_ = descendants(document, roots);
  if (parents_first_.size() < nodes_.size()) throw InputError("a node is its own ancestor");
  for (const std::size_t index : parents_first_)
    if (const auto parent = nodes_[index].parent)
      nodes_[index].moves = nodes_[index].moves || nodes_[*parent].moves;
  if (document.list("scenes").empty()) return;

  roots.clear();
  const Json& shown = document.list("scene");
  for (const Json& root : member(document.item("scenes", shown.is_number() ? shown : Json(0)), "nodes"))
    roots.push_back(natural(root));
  in_scene_ = descendants(document, roots);
}

// Depth first, and each once although a scene may list a node beside its parent.
std::vector<std::size_t> Nodes::descendants(const Document& document, std::vector<std::size_t> roots) const {
  std::vector<std::size_t> found;
  std::vector<bool> is_found(nodes_.size());
  for (std::ranges::reverse(roots); !roots.empty();) {
    const std::size_t node = roots.back();
    roots.pop_back();
    const Json& children = member(document.item("nodes", node), "children");
    if (is_found[node]) continue;
    is_found[node] = true;
    found.push_back(node);
    for (const Json& child : std::views::reverse(children)) roots.push_back(natural(child));
  }
  return found;
}

double Nodes::duration() const {
  double last = 0;
  for (const Track& track : tracks_) last = std::max(last, track.times.back());
  return last;
}

const Track* Nodes::weights_track(std::size_t node) const {
  for (const std::size_t track : nodes_.at(node).tracks)
    if (tracks_[track].property == Track::Property::weights) return &tracks_[track];
  return nullptr;
}

std::vector<Nodes::Placed> Nodes::at(double time) const {
  std::vector<Placed> all(nodes_.size());
  for (const std::size_t index : parents_first_) {
    const Node& node = nodes_[index];
    Transform transform = node.transform;
    bool is_visible = node.is_visible;
    for (const std::size_t track : node.tracks) {
      const std::vector<double> value = tracks_[track].at(time);
      transform.set(tracks_[track].property, value);
      if (tracks_[track].property == Track::Property::visible) is_visible = value[0] != 0;
    }
    const Placed above = node.parent ? all[*node.parent] : Placed{};
    all[index] = {above.matrix * (node.matrix ? *node.matrix : transform.matrix()),
                  above.is_visible && is_visible};
  }
  return all;
}

}  // namespace myriad::io::gltf
