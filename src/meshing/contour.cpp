#include "meshing/contour.hpp"

#include <fmt/format.h>

#include "gpu/queue.hpp"
#include "meshing/cube_cases.hpp"
#include "myriad/error.hpp"
#include "scene/meshing.hpp"

namespace myriad::meshing {
namespace {

using Vertex = MeshDownload::Vertex;

std::uint32_t vertices_in(std::uint32_t total) {
  return total & 0xFFFFU;
}

}  // namespace

Contour::Contour(gpu::Context& context, const Lattice& lattice, const Capacity& capacity)
    : download_(context, capacity.transfer_bytes / gpu::StagingRing::slot_count,
                units_per_voxel * lattice.unit()) {}

void Contour::begin(SurfaceState& mesh) {
  download_.begin(mesh);
  first_vertices_.clear();
}

void Contour::add(const Sources& sources, const Capacity& capacity, const BlockField& field,
                  const CellBox& owned) {
  const std::size_t slots = field.slots().size();
  if (slots == 0) return;
  gpu::Context& context = sources.context();
  gpu::Queue& queue = context.queue();
  if (cases_.bytes() == 0) cases_ = queue.upload("cases of marching cubes", cube_cases());
  rows_.reserve(context, "rows of the surface", slots * rows_per_tile * 2 * sizeof(std::uint32_t));
  numbered_.reserve(context, "tiles of the surface", slots * sizeof(Tile));
  sources.run("count", Sources::Solids::ignored, slots * rows_per_tile,
              field.bindings() + gpu::Bindings{{"cases", cases_}, {"rows", rows_}, {"totals", numbered_}});
  const gpu::Readback totals = queue.read(numbered_, 0, slots * sizeof(std::uint32_t));
  // The last block's mesh is unpacked while the GPU works on this one's field.
  queue.submit();
  download_.catch_up();
  totals_ = totals.items<std::uint32_t>();
  const std::vector<Run> runs = number(field, owned, capacity.transfer_bytes);
  queue.write(numbered_, std::as_bytes(std::span(tiles_)));
  for (const Run& run : runs)
    if (run.vertices != 0 || run.triangles != 0) fetch(sources, field, run);
}

std::vector<Contour::Run> Contour::number(const BlockField& field, const CellBox& owned,
                                          std::uint64_t run_bytes) {
  std::vector<Run> runs{{.first_vertex = static_cast<std::uint32_t>(download_.vertices())}};
  tiles_.assign(totals_.size(), {});
  for (std::uint32_t slot = 0; slot < totals_.size(); ++slot) {
    const auto& [key, index, tile] = field.slots()[slot];
    if (!owned.contains(tile)) {
      if (const auto earlier = first_vertices_.find(key); earlier != first_vertices_.end())
        tiles_[slot].first_vertex = earlier->second;
      continue;
    }
    const std::uint32_t vertices = vertices_in(totals_[slot]);
    const std::uint32_t triangles = totals_[slot] >> 16U;
    const std::uint32_t first_vertex = runs.back().first_vertex + runs.back().vertices;
    if (first_vertex + vertices > scene::max_surface_vertices)
      throw Error(fmt::format("the liquid's surface has more than {} vertices; lower meshing.resolution",
                              scene::max_surface_vertices));
    if ((runs.back().vertices + vertices) * sizeof(Vertex) > run_bytes ||
        (runs.back().triangles + triangles) * sizeof(Triangle) > run_bytes)
      runs.push_back({.first_slot = slot, .first_vertex = first_vertex});
    Run& run = runs.back();
    tiles_[slot] = {index, first_vertex, run.triangles, vertices + triangles != 0 ? 1U : 0U};
    if (vertices != 0 && !owned.contains(tile + 1)) first_vertices_[key] = first_vertex;
    run.end_slot = slot + 1;
    run.vertices += vertices;
    run.triangles += triangles;
  }
  return runs;
}

void Contour::fetch(const Sources& sources, const BlockField& field, const Run& run) {
  gpu::Context& context = sources.context();
  gpu::Queue& queue = context.queue();
  vertices_.reserve(context, "vertices of the surface", run.vertices * sizeof(Vertex));
  triangles_.reserve(context, "triangles of the surface", run.triangles * sizeof(Triangle));
  const gpu::Buffer record = queue.upload("run of tiles", run);
  const gpu::Bindings all =
      field.bindings() + gpu::Bindings{{"run", record},         {"cases", cases_},
                                       {"rows", rows_},         {"numbered", numbered_},
                                       {"vertices", vertices_}, {"triangles", triangles_}};
  const std::uint64_t slots = run.end_slot - run.first_slot;
  sources.run("triangles", Sources::Solids::ignored, slots * rows_per_tile, all);
  sources.run("vertices", Sources::Solids::met, slots * lanes_per_tile, all);

  std::vector<MeshDownload::Tile> tiles;
  for (std::uint32_t slot = run.first_slot; slot < run.end_slot; ++slot)
    if (tiles_[slot].is_owned * vertices_in(totals_[slot]) != 0)
      tiles.push_back({tiles_[slot].first_vertex,
                       sources.lattice().to_metres(field.slots()[slot].tile * units_per_tile)});
  download_.add_triangles(triangles_, run.triangles);
  download_.add_vertices(vertices_, run.vertices, std::move(tiles));
}

}  // namespace myriad::meshing
