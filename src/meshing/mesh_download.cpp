#include "meshing/mesh_download.hpp"

#include <algorithm>
#include <memory>

#include "base/threads.hpp"
#include "gpu/kernel.hpp"
#include "scene/meshing.hpp"

namespace myriad::meshing {
namespace {

constexpr std::size_t bytes_per_thread = std::size_t{2} << 20U;

}  // namespace

MeshDownload::MeshDownload(gpu::Context& context, std::uint64_t block_bytes, double voxel)
    : block_bytes_(block_bytes), voxel_(voxel), transfers_(context) {
  transfers_.set_slot_bytes(block_bytes);
}

// What the mesh holds is overwritten, since emptying it would only make it fill itself with zeros again.
void MeshDownload::begin(SurfaceState& mesh) {
  transfers_.flush();
  mesh_ = &mesh;
  mesh.name = scene::surface_stem;
  mesh.uvs.clear();
  // It is likely to be about as large as the last.
  if (mesh.positions.capacity() == 0) {
    mesh.positions.reserve(vertices_ * 5 / 4);
    mesh.velocities.reserve(vertices_ * 5 / 4);
    mesh.normals.reserve(vertices_ * 5 / 4);
    mesh.triangles.reserve(triangles_ * 5 / 4);
  }
  vertices_ = 0;
  triangles_ = 0;
}

// `unpack` takes some items, and the place of the first in the whole mesh.
template <class Item, class Unpack>
void MeshDownload::fetch(const gpu::Buffer& from, std::size_t first, std::size_t count, Unpack unpack) {
  const std::size_t block = block_bytes_ / sizeof(Item);
  for (std::size_t done = 0; done < count; done += block) {
    const auto receive = [this, unpack, start = first + done](std::span<const std::byte> bytes) {
      if (mesh_ == nullptr) return;
      resize(std::max(vertices_, mesh_->positions.size()), std::max(triangles_, mesh_->triangles.size()));
      constexpr std::size_t share = bytes_per_thread / sizeof(Item);
      const std::span items(reinterpret_cast<const Item*>(bytes.data()), bytes.size() / sizeof(Item));
      const std::size_t shares = gpu::divide_rounding_up(items.size(), share);
      base::for_each_in_parallel(shares, shares, [&](std::size_t index) {
        unpack(items.subspan(index * share, std::min(share, items.size() - index * share)),
               start + index * share);
      });
    };
    transfers_.download({from, std::min(block, count - done) * sizeof(Item), done * sizeof(Item)}, receive);
  }
}

void MeshDownload::add_vertices(const gpu::Buffer& from, std::size_t count, std::vector<Tile> tiles) {
  const std::size_t first = std::exchange(vertices_, vertices_ + count);
  tiles.push_back({vertices_});
  const auto shared = std::make_shared<const std::vector<Tile>>(std::move(tiles));
  fetch<Vertex>(from, first, count, [this, shared](std::span<const Vertex> vertices, std::size_t index) {
    auto next = std::ranges::upper_bound(*shared, index, {}, &Tile::first_vertex);
    for (const Vertex& vertex : vertices) {
      if (index == next->first_vertex) ++next;
      const glm::dvec3 position = std::prev(next)->corner + voxel_ * glm::dvec3(vertex.position);
      mesh_->positions[index] = {position.x, position.y, position.z};
      mesh_->velocities[index] = vertex.velocity;
      mesh_->normals[index++] = vertex.normal;
    }
  });
}

void MeshDownload::add_triangles(const gpu::Buffer& from, std::size_t count) {
  fetch<Triangle>(from, std::exchange(triangles_, triangles_ + count), count,
                  [this](std::span<const Triangle> triangles, std::size_t index) {
                    std::ranges::copy(triangles, &mesh_->triangles[index]);
                  });
}

void MeshDownload::finish() {
  transfers_.flush();
  resize(vertices_, triangles_);
  mesh_ = nullptr;
}

void MeshDownload::abandon() {
  if (mesh_ != nullptr) resize(0, 0);
  mesh_ = nullptr;
}

// Fresh memory is slow to touch, so each array has a thread.
void MeshDownload::resize(std::size_t vertices, std::size_t triangles) {
  const bool grows_much = vertices > mesh_->positions.size() + bytes_per_thread / sizeof(Vertex);
  base::for_each_in_parallel(4, grows_much ? 4 : 1, [&](std::size_t array) {
    if (array == 0) mesh_->positions.resize(vertices);
    if (array == 1) mesh_->velocities.resize(vertices);
    if (array == 2) mesh_->normals.resize(vertices);
    if (array == 3) mesh_->triangles.resize(triangles);
  });
}

}  // namespace myriad::meshing
