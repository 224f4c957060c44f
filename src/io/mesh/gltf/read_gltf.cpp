// Merges the objects of a file's scene into one mesh, and samples their animation.
#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "geometry/animation.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/gltf/objects.hpp"
#include "io/mesh/gltf/primitive.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace gltf {
namespace {

constexpr double poses_per_second = 120;  // Keys at 24, 30 or 60 a second are met exactly
constexpr double max_samples = 1 << 22;   // Of joints' matrices and targets' weights
constexpr double max_node_samples = 1 << 26;

/// The true origin, unless the mesh is so far from it that floats would blur its shape.
Vec3 origin_for(std::span<const Vec3> vertices) {
  constexpr double far = 64;
  const glm::dvec3 first = geometry::to_glm(vertices.front());
  const auto is_apart = [&](const Vec3& vertex) {
    return far * glm::distance(geometry::to_glm(vertex), first) > glm::length(first);
  };
  return std::ranges::any_of(vertices, is_apart) ? Vec3{} : vertices.front();
}

class Merger {
 public:
  Merger(Document& document, const AnimationChoice& choice)
      : document_(&document),
        nodes_(document, read_tracks(document, choice)),
        objects_(find_objects(document, nodes_)),
        start_(nodes_.at(0)) {
    if (nodes_.duration() > 0 &&
        std::ranges::any_of(objects_, [&](const Object& one) { return moves(one) || morphs(one); })) {
      intervals_ = std::max(1.0, std::ceil(nodes_.duration() * poses_per_second - 1e-3));
      if (!((intervals_ + 1) * static_cast<double>(nodes_.size() + objects_.size()) <= max_node_samples))
        throw InputError(fmt::format("its animation of {:g} s is too long for its {} nodes and objects",
                                     nodes_.duration(), nodes_.size() + objects_.size()));
    }
  }

  ListedMesh merge() {
    find_bases();
    for (std::size_t object = 0; object < objects_.size(); ++object) {
      // A scale of 0 is the usual way to hide something.
      if (glm::dmat3(bases_[object]) == glm::dmat3(0)) continue;
      for (const Primitive& primitive : primitives_of(objects_[object].mesh)) add(object, primitive);
    }
    if (is_animated() && !mesh_.triangles.empty()) mesh_.animation = sample();
    return std::move(mesh_);
  }

 private:
  using Influences = std::vector<std::pair<std::uint32_t, float>>;
  using Part = std::pair<std::size_t, std::size_t>;  ///< An object, and one of its joints or morph targets
  static constexpr Part unmoved{~std::size_t{0}, 0};

  bool is_animated() const { return intervals_ > 0; }
  bool morphs(const Object& object) const { return nodes_.weights_track(object.node) != nullptr; }
  bool moves(const Object& object) const {
    return std::ranges::any_of(object.joints,
                               [&](const Object::Joint& joint) { return nodes_.moves(joint.node); });
  }
  double time_of(int pose) const { return nodes_.duration() * pose / std::max(intervals_, 1.0); }

  const std::vector<Primitive>& primitives_of(std::size_t mesh) {
    const auto [found, is_new] = meshes_.try_emplace(mesh);
    for (const Json& primitive : member(document_->item("meshes", mesh), "primitives"))
      if (is_new && count_triangles(*document_, primitive) > 0)
        found->second.push_back(read_primitive(*document_, primitive));
    return found->second;
  }

  // The vertices of a moving object are kept where its first joint puts them at the start, or, if it starts
  // far smaller than it becomes, then. So all have one scale, whatever their quantisation, and can be welded.
  void find_bases() {
    for (const Object& object : objects_) bases_.push_back(object.matrix(0, start_));
    for (int pose = 1; pose <= static_cast<int>(intervals_); ++pose) {
      const std::vector<Nodes::Placed> nodes = nodes_.at(time_of(pose));
      for (std::size_t object = 0; object < objects_.size(); ++object) {
        const glm::dmat4 matrix = objects_[object].matrix(0, nodes);
        if (std::abs(glm::determinant(matrix)) > 8 * std::abs(glm::determinant(bases_[object])))
          bases_[object] = matrix;
      }
    }
  }

  /// Those that stay as the file gives them. Animated ones start from 0.
  std::vector<double> default_weights(const Object& object) const {
    if (const Track* track = nodes_.weights_track(object.node))
      return is_animated() ? std::vector<double>() : track->at(0);
    const Json& own = member(document_->item("nodes", object.node), "weights");
    return own.empty() ? member(document_->item("meshes", object.mesh), "weights") : own;
  }

  /// Of the object's joints, adding up to 1.
  static Influences influences_on(const Object& object, const Primitive& primitive, std::size_t vertex) {
    const std::size_t own = object.joints.size() - 1;
    if (own == 0 || primitive.influences.empty() || primitive.influences[vertex].empty()) return {{own, 1}};
    double total = 0;
    for (const auto& [joint, weight] : primitive.influences[vertex]) total += weight;
    Influences shares;
    for (const auto& [joint, weight] : primitive.influences[vertex]) {
      if (joint >= own)
        throw InputError(fmt::format("a vertex has joint {}, but its skin has only {}", joint, own));
      shares.emplace_back(joint, weight / total);
    }
    return shares;
  }

  static std::uint32_t number_of(std::map<Part, std::uint32_t>& numbers, const Part& part) {
    return numbers.emplace(part, numbers.size()).first->second;
  }

  void add(std::size_t index, const Primitive& primitive) {
    const Object& object = objects_[index];
    const bool is_moving = is_animated() && moves(object);
    const std::vector<double> weights = default_weights(object);
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
      Influences influences = influences_on(object, primitive, vertex);
      glm::dmat4 matrix = bases_[index];
      if (!is_moving && object.joints.size() > 1) matrix = blend(object, influences);
      glm::dvec3 position = primitive.positions[vertex];
      for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
        if (primitive.targets[target].empty()) continue;
        const glm::dvec3 shift = glm::make_vec3(&primitive.targets[target][3 * vertex]);
        if (target < weights.size()) position += weights[target] * shift;
        if (!is_animated() || !morphs(object) || shift == glm::dvec3(0)) continue;
        const glm::vec3 placed(glm::dmat3(matrix) * shift);
        morphs_.push_back({static_cast<std::uint32_t>(mesh_.vertices.size()),
                           number_of(targets_, {index, target}),
                           {placed.x, placed.y, placed.z}});
      }
      mesh_.add_vertex(geometry::to_vec3(matrix * glm::dvec4(position, 1)));
      if (!is_animated()) continue;
      for (auto& [joint, weight] : influences)
        joint = number_of(joints_, is_moving ? Part(index, joint) : unmoved);
      std::ranges::stable_sort(influences, std::greater(), &Influences::value_type::second);
      skin_.push_back(std::move(influences));
    }
    if (!primitive.colours.empty()) mesh_.colours.resize(first);
    mesh_.colours.insert(mesh_.colours.end(), primitive.colours.begin(), primitive.colours.end());
    for (const auto& [a, b, c] : primitive.triangles) {
      const TriangleUvs uvs = primitive.uvs.empty()
                                  ? TriangleUvs{}
                                  : TriangleUvs{primitive.uvs[a], primitive.uvs[b], primitive.uvs[c]};
      mesh_.add_polygon(Triangle{first + a, first + b, first + c},
                        std::span(uvs).first(primitive.uvs.empty() ? 0 : 3));
    }
  }

  // The weights are rounded, so far from the origin only differences may be blended.
  glm::dmat4 blend(const Object& object, const Influences& influences) const {
    const glm::dmat4 first = object.matrix(influences.front().first, start_);
    glm::dmat4 sum = first;
    for (const auto& [joint, weight] : influences)
      sum += (object.matrix(joint, start_) - first) * double{weight};
    return sum;
  }

  void pack_skin(Animation& animation) const {
    constexpr std::size_t each = SkinWeights().joints.size();
    animation.sets = (std::ranges::max(skin_, {}, &Influences::size).size() + each - 1) / each;
    animation.skin.resize(skin_.size() * animation.sets);
    for (std::size_t vertex = 0; vertex < skin_.size(); ++vertex)
      for (std::size_t slot = 0; slot < skin_[vertex].size(); ++slot) {
        SkinWeights& set = animation.skin[vertex * animation.sets + slot / each];
        std::tie(set.joints.at(slot % each), set.weights.at(slot % each)) = skin_[vertex][slot];
      }
  }

  Animation sample() {
    const std::size_t channels = joints_.size() + targets_.size();
    if ((intervals_ + 1) * static_cast<double>(channels) > max_samples)
      throw InputError(
          fmt::format("its animation has {} joints and morph targets for {:g} s, and the limit on their "
                      "product is {:.0f}",
                      channels, nodes_.duration(), max_samples / poses_per_second));
    Animation animation{.joints = static_cast<std::uint32_t>(joints_.size()),
                        .rate = intervals_ / nodes_.duration(),
                        .morphs = std::move(morphs_)};
    pack_skin(animation);
    animation.origin = origin_for(mesh_.vertices);
    const glm::dvec3 origin = geometry::to_glm(animation.origin);
    for (Vec3& vertex : mesh_.vertices) vertex = geometry::to_vec3(geometry::to_glm(vertex) - origin);
    for (int pose = 0; pose <= static_cast<int>(intervals_); ++pose) {
      add_matrices(animation, nodes_.at(time_of(pose)));
      const std::size_t first = animation.morph_weights.size();
      animation.morph_weights.resize(first + targets_.size());
      std::vector<double> weights;
      std::optional<std::size_t> sampled;
      for (const auto& [part, number] : targets_) {
        if (std::exchange(sampled, part.first) != part.first)
          weights = nodes_.weights_track(objects_[part.first].node)->at(time_of(pose));
        animation.morph_weights[first + number] =
            part.second < weights.size() ? static_cast<float>(weights[part.second]) : 0;
      }
    }
    return animation;
  }

  void add_matrices(Animation& animation, std::span<const Nodes::Placed> nodes) const {
    const glm::dmat4 from_origin = glm::translate(glm::dmat4(1), geometry::to_glm(animation.origin));
    const std::size_t first = animation.poses.size();
    animation.poses.resize(first + joints_.size());
    for (const auto& [part, number] : joints_) {
      glm::dmat4 matrix(1);
      if (part != unmoved) {
        if (glm::determinant(bases_[part.first]) == 0)
          throw InputError("an animated node is flat throughout, with a scale of 0 along an axis");
        matrix = glm::inverse(from_origin) * objects_[part.first].matrix(part.second, nodes) *
                 glm::inverse(bases_[part.first]) * from_origin;
      }
      animation.poses[first + number] = geometry::rows_of(matrix);
    }
  }

  Document* document_;
  Nodes nodes_;
  std::vector<Object> objects_;
  std::vector<Nodes::Placed> start_;
  double intervals_ = 0;           ///< Between poses; none if nothing is animated
  std::vector<glm::dmat4> bases_;  ///< For each object, from its vertices to those of the merged mesh
  std::map<std::size_t, std::vector<Primitive>> meshes_;
  std::map<Part, std::uint32_t> joints_;
  std::map<Part, std::uint32_t> targets_;
  std::vector<Influences> skin_;
  std::vector<MorphShift> morphs_;
  ListedMesh mesh_;
};

}  // namespace
}  // namespace gltf

ListedMesh read_gltf(std::string_view bytes, const std::filesystem::path& folder,
                     const AnimationChoice& choice) try {
  gltf::Document document(bytes, folder);
  return gltf::Merger(document, choice).merge();
} catch (const gltf::Json::exception& error) {
  throw InputError(fmt::format("is not valid glTF: {}", error.what()));
}

}  // namespace myriad::io
