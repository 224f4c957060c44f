#include "io/checkpoint/version1/flatten.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <numeric>
#include <span>

#include "geometry/animation.hpp"
#include "io/checkpoint/version1/skeleton.hpp"
#include "myriad/error.hpp"

namespace myriad::io::version1 {
namespace {

constexpr double poses_per_second = 120;  // Keys at 24, 30 or 60 a second are met exactly
constexpr double max_joint_matrices = 1 << 22;

class Flattener {
 public:
  Flattener(const aiScene& scene, const aiAnimation* animation)
      : skeleton_(scene, animation), start_(skeleton_.pose(0)) {
    if (animation != nullptr && animation->mDuration > 0) data_.animation.emplace();
    for (std::size_t node = 0; node < skeleton_.size(); ++node)
      for (const unsigned mesh : meshes_of(node)) add(*scene.mMeshes[mesh], node);
    if (animation != nullptr && data_.animation) sample(*animation, *data_.animation);
  }

  MeshData take() { return std::move(data_); }

 private:
  /// A node, and the way into its space from that of the stored vertices.
  using Joint = std::pair<std::size_t, glm::dmat4>;

  std::span<const unsigned> meshes_of(std::size_t node) const {
    return {skeleton_.node(node).mMeshes, skeleton_.node(node).mNumMeshes};
  }

  std::uint32_t index_of(const Joint& joint) {
    const auto [first, last] = joints_by_node_.equal_range(joint.first);
    for (auto known = first; known != last; ++known)
      if (joints_[known->second] == joint) return known->second;
    joints_.push_back(joint);
    return joints_by_node_.emplace(joint.first, joints_.size() - 1)->second;
  }

  /// The four strongest joints of each vertex.
  std::vector<SkinWeights> skin_of(const aiMesh& mesh) {
    std::vector<SkinWeights> skin(mesh.HasBones() ? mesh.mNumVertices : 0);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const std::uint32_t joint = index_of({skeleton_.index_of(bone->mName), to_matrix(bone->mOffsetMatrix)});
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        auto& [joints, weights] = skin.at(weight.mVertexId);
        const auto weakest = std::ranges::min_element(weights) - weights.begin();
        if (!(weight.mWeight > weights[weakest])) continue;
        joints[weakest] = joint;
        weights[weakest] = weight.mWeight;
      }
    }
    return skin;
  }

  void add(const aiMesh& mesh, std::size_t node) {
    const auto first = static_cast<std::uint32_t>(data_.vertices.size());
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
      if (face.mNumIndices == 3)
        data_.triangles.push_back(
            {first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
    const std::vector<SkinWeights> skin = skin_of(mesh);
    const glm::dmat4 into_node = glm::inverse(start_[node]);
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
      const aiVector3D& own = mesh.mVertices[vertex];
      glm::dvec4 at(own.x, own.y, own.z, 1);
      SkinWeights carried = skin.empty() ? SkinWeights{} : skin[vertex];
      const float total = std::reduce(carried.weights.begin(), carried.weights.end());
      if (total > 0) {
        for (float& weight : carried.weights) weight /= total;
        if (!data_.animation) at = at_start(carried) * at;
      } else {
        at = start_[node] * at;
        if (data_.animation) carried = {{index_of({node, into_node})}, {1}};
      }
      data_.vertices.push_back(geometry::to_vec3(at));
      if (data_.animation) data_.animation->skin.push_back(carried);
    }
  }

  glm::dmat4 at_start(const SkinWeights& skin) const {
    glm::dmat4 blend(0);
    for (std::size_t slot = 0; slot < skin.joints.size(); ++slot) {
      const auto& [node, offset] = joints_[skin.joints[slot]];
      blend += start_[node] * offset * static_cast<double>(skin.weights[slot]);
    }
    return blend;
  }

  void sample(const aiAnimation& source, Animation& animation) const {
    const double seconds = source.mDuration / source.mTicksPerSecond;
    const double intervals = std::max(1.0, std::ceil(seconds * poses_per_second - 1e-3));
    if (!((intervals + 1) * static_cast<double>(joints_.size()) <= max_joint_matrices))
      throw InputError("its animation is too long");
    animation.joints = static_cast<std::uint32_t>(joints_.size());
    animation.rate = intervals / seconds;
    for (int index = 0; !joints_.empty() && index <= static_cast<int>(intervals); ++index) {
      const std::vector<glm::dmat4> pose = skeleton_.pose(source.mDuration * index / intervals);
      for (const auto& [node, offset] : joints_)
        animation.poses.push_back(geometry::rows_of(pose[node] * offset));
    }
  }

  Skeleton skeleton_;
  std::vector<glm::dmat4> start_;
  std::vector<Joint> joints_;
  std::multimap<std::size_t, std::uint32_t> joints_by_node_;
  MeshData data_;
};

}  // namespace

MeshData flatten(const aiScene& scene, const aiAnimation* animation) {
  return Flattener(scene, animation).take();
}

}  // namespace myriad::io::version1
