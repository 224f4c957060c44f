// Interpolation as in appendix C of the glTF 2.0 specification.

#include "io/checkpoint/version1/skeleton.hpp"

#include <assimp/cimport.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <span>

#include "myriad/error.hpp"

namespace myriad::io::version1 {
namespace {

constexpr double seconds_per_tick = 1e-3;  // Of Assimp's glTF reader

glm::dvec3 value_of(const aiVectorKey& key) {
  return {key.mValue.x, key.mValue.y, key.mValue.z};
}

glm::dquat value_of(const aiQuatKey& key) {
  return {key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z};
}

glm::dvec3 blend(const glm::dvec3& a, const glm::dvec3& b, double share) {
  return glm::mix(a, b, share);
}

glm::dquat blend(const glm::dquat& a, const glm::dquat& b, double share) {
  return glm::slerp(a, b, share);
}

/// A spline has three keys at each time: the tangent in, the value and the tangent out.
template <class Key>
auto sample(std::span<Key> keys, double tick, const Key& rest) {
  if (keys.empty()) return value_of(rest);
  const bool spline = keys[0].mInterpolation == aiAnimInterpolation_Cubic_Spline && keys.size() % 3 == 0 &&
                      keys[0].mTime == keys[2].mTime;
  const std::size_t tangents = spline ? 1 : 0;
  const auto after =
      static_cast<std::size_t>(std::ranges::upper_bound(keys, tick, {}, &Key::mTime) - keys.begin());
  if (after <= tangents) return value_of(keys[tangents]);
  const Key& from = keys[after - 1 - tangents];
  if (after + tangents >= keys.size() || from.mInterpolation == aiAnimInterpolation_Step)
    return value_of(from);
  const Key& to = keys[after + tangents];
  const double t = (tick - from.mTime) / (to.mTime - from.mTime);
  if (!spline) return blend(value_of(from), value_of(to), t);
  const double span = (to.mTime - from.mTime) * seconds_per_tick;
  const double ease = t * t * (3 - 2 * t);
  return value_of(from) * (1 - ease) + value_of(to) * ease +
         value_of(keys[after - 1]) * (span * t * (1 - t) * (1 - t)) +
         value_of(keys[after]) * (span * t * t * (t - 1));
}

glm::dmat4 animated(const aiNode& node, const aiNodeAnim& channel, double tick) {
  aiVectorKey scale;
  aiQuatKey turn;
  aiVectorKey place;
  aiDecomposeMatrix(&node.mTransformation, &scale.mValue, &turn.mValue, &place.mValue);
  const glm::dmat4 moved = glm::translate(
      glm::dmat4(1), sample(std::span(channel.mPositionKeys, channel.mNumPositionKeys), tick, place));
  const glm::dquat turned = sample(std::span(channel.mRotationKeys, channel.mNumRotationKeys), tick, turn);
  return glm::scale(moved * glm::mat4_cast(glm::normalize(turned)),
                    sample(std::span(channel.mScalingKeys, channel.mNumScalingKeys), tick, scale));
}

}  // namespace

glm::dmat4 to_matrix(const aiMatrix4x4& matrix) {
  return {{matrix.a1, matrix.b1, matrix.c1, 0},
          {matrix.a2, matrix.b2, matrix.c2, 0},
          {matrix.a3, matrix.b3, matrix.c3, 0},
          {matrix.a4, matrix.b4, matrix.c4, 1}};
}

Skeleton::Skeleton(const aiScene& scene, const aiAnimation* animation) : nodes_{{scene.mRootNode}} {
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const aiNode& parent = node(index);
    indices_.emplace(parent.mName.C_Str(), index);
    for (const aiNode* child : std::span(parent.mChildren, parent.mNumChildren))
      nodes_.push_back({child, index});
  }
  if (animation == nullptr) return;
  for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
    if (const auto found = indices_.find(channel->mNodeName.C_Str()); found != indices_.end())
      nodes_[found->second].channel = channel;
}

std::size_t Skeleton::index_of(const aiString& name) const {
  const auto found = indices_.find(name.C_Str());
  if (found == indices_.end()) throw InputError("has a joint that is not in its scene");
  return found->second;
}

std::vector<glm::dmat4> Skeleton::pose(double tick) const {
  std::vector<glm::dmat4> matrices;
  matrices.reserve(nodes_.size());
  for (const auto& [own, parent, channel] : nodes_) {
    const glm::dmat4 local =
        channel == nullptr ? to_matrix(own->mTransformation) : animated(*own, *channel, tick);
    matrices.push_back(matrices.empty() ? local : matrices[parent] * local);
  }
  return matrices;
}

}  // namespace myriad::io::version1
