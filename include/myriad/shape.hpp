#pragma once

// Shapes, in metres.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "myriad/export.hpp"

namespace myriad {

/// x, y, z. In two dimensions y is ignored.
using Vec3 = std::array<double, 3>;

struct Box {
  Vec3 min{};  ///< m
  Vec3 max{};  ///< m
};

struct Sphere {
  Vec3 center{};      ///< m
  double radius = 0;  ///< m
};

/// Indices of vertices.
using Triangle = std::array<std::uint32_t, 3>;

/// Texture coordinates, with v upwards.
using Uv = std::array<float, 2>;
using TriangleUvs = std::array<Uv, 3>;

/// Four of the joints that carry one vertex. All the weights of a vertex add up to 1.
struct SkinWeights {
  std::array<std::uint32_t, 4> joints{};
  std::array<float, 4> weights{};
};

/// The three rows of a matrix that takes (x, y, z, 1) from the mesh's vertices to a pose.
using JointMatrix = std::array<std::array<float, 4>, 3>;

/// How far a morph target at a weight of 1 moves a vertex, before the joints do.
struct MorphShift {
  std::uint32_t vertex = 0;
  std::uint32_t target = 0;
  std::array<float, 3> shift{};
};

/// Morph targets and linear blend skinning, sampled at an even rate. The first pose is at time 0.
struct Animation {
  std::vector<SkinWeights> skin{};  ///< `sets` for each vertex, in turn
  std::uint32_t joints = 0;
  double rate = 0;                   ///< Poses a second
  std::vector<JointMatrix> poses{};  ///< `joints` matrices for each, in turn
  std::uint32_t sets = 1;
  std::vector<MorphShift> morphs{};    ///< In the order of their vertices
  std::vector<float> morph_weights{};  ///< One for each target, pose by pose
  Vec3 origin{};  ///< Added to every posed vertex, so that floats suffice far from the origin
};

/// Red, green, blue and alpha, from 0 to 1.
using VertexColour = std::array<float, 4>;
enum class Channel : std::uint8_t { none, red, green, blue, alpha };

/// A mesh as its file lists it, before welding. Frames show it so.
struct FileLayout {
  std::vector<std::uint32_t> vertices{};  ///< For each of the file's, the welded one that stands for it
  std::vector<Triangle> triangles{};      ///< Of the file's vertices
  std::vector<TriangleUvs> uvs{};         ///< For each of those triangles, or none
  std::vector<VertexColour> colours{};    ///< For each of the file's vertices, or none
};

/// A cylinder, or the part of a capsule between its round ends.
struct Rod {
  Vec3 from{};        ///< m
  Vec3 to{};          ///< m
  double radius = 0;  ///< m
};

enum class RodEnds : std::uint8_t { flat, round };

/// Triangles that may be open, thin or wound any way. Those that share a vertex's index are joined there.
struct MeshData {
  std::vector<Vec3> vertices{};
  std::vector<Triangle> triangles{};
  std::optional<Animation> animation{};  ///< Only a collider or an emitter plays it
  std::string file{};                    ///< For messages
  std::optional<FileLayout> layout{};
  /// What the triangles stand for, if that is a rod. Rigid bodies meet its exact surface.
  std::optional<std::pair<Rod, RodEnds>> rod{};
};

/// Scaled, then turned about the origin, then moved.
struct Mesh {
  std::shared_ptr<const MeshData> data{};
  Vec3 scale{1, 1, 1};
  Vec3 rotate{};     ///< Degrees about x, then y, then z
  Vec3 translate{};  ///< m
};

/// A mesh that remembers its exact form. Throws an InputError unless it has a length and a radius.
MYRIAD_API Mesh cylinder(const Rod& rod);
MYRIAD_API Mesh capsule(const Rod& rod);

using Shape = std::variant<Box, Sphere, Mesh>;

inline constexpr std::size_t max_mesh_triangles = std::size_t{1} << 24;

}  // namespace myriad
