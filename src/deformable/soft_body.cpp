// The rows of "deformable/lattice.wgsl" and "deformable/links.wgsl".

#include "deformable/soft_body.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <numeric>

#include "deformable/collision_proxies.hpp"
#include "deformable/mesh_measures.hpp"
#include "myriad/error.hpp"

namespace myriad::deformable {
namespace {

using geometry::to_glm;

constexpr double default_cells = 12;          // Along the side of a cube as large as the shape's box
constexpr float least_fill = 1.0F / 16;       // Of a cell with a proxy in it
constexpr double proxy_mass_share = 1.0 / 3;  // Of a point's mass, to the proxies near it
constexpr double tether_rate = 0.3;           // As a share of the cells'
constexpr double depth_per_edge = 1.0 / 12;   // Under its skin, of the surface by which it meets others
// How far a wave may go in a substep: a share of the body's breadth, and a number of its cells. With more, it
// would seem to have too much inertia when it turns or bends. A third of a cell needs no coarse level.
constexpr double breadths_per_substep = 0.1;
constexpr double cells_per_substep = 6;
constexpr std::uint32_t unused = 0xFFFFFFFF;

glm::ivec3 offset_of(int corner) {
  return {corner % 2, corner / 2 % 2, corner / 4};
}

struct Link {
  std::uint32_t force_row = 0;
  float weight = 0;
};

// One soft body on its way into the network.
class SoftBodyBuilder {
 public:
  SoftBodyBuilder(Network& network, const SoftBody& body, const std::string& key,
                  std::optional<double> substep);

  void add_proxies(Network& network);
  /// Once every soft body's proxies are in.
  void add_lattice(Network& network, std::uint32_t first_proxy, std::uint32_t proxies);

  geometry::Triangles skin;

 private:
  static double spacing_of(const SoftBody& body, const std::string& key);
  void number_cells(double volume, const std::string& key);
  void share_mass();
  void choose_material(Piece& piece, std::optional<double> substep);
  void add_springs(Network& network, std::uint32_t first_point, std::size_t cell) const;

  std::uint32_t point_of(const glm::ivec3& cell, int corner) const {
    return point_numbers_[Lattice::index_in(lattice_.counts + 1, cell + offset_of(corner))];
  }
  glm::dvec3 place_in_cell(const CollisionProxy& proxy) const {
    return glm::clamp(lattice_.place_of(proxy.centre) - glm::dvec3(lattice_.cell_at(proxy.centre)), 0.0, 1.0);
  }
  template <class Visit>
  void for_each_anchor(const CollisionProxy& proxy, const Visit& visit) const {
    const glm::dvec3 place = place_in_cell(proxy);
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 weights = glm::mix(1.0 - place, place, glm::dvec3(offset_of(corner)));
      visit(point_of(lattice_.cell_at(proxy.centre), corner), weights.x * weights.y * weights.z);
    }
  }

  const SoftBody* body_;
  std::uint32_t piece_;
  double spacing_;
  geometry::Triangles surface_;
  Lattice lattice_;
  PinFinder pins_;
  std::vector<CollisionProxy> proxies_;
  std::vector<std::uint32_t> cell_numbers_;
  std::vector<std::uint32_t> point_numbers_;
  std::vector<glm::dvec3> points_;
  std::vector<double> point_masses_;
  std::vector<double> proxy_masses_;
  double cell_rate_ = 0;  ///< 1/s^2; bounds the square of a cell's highest frequency
};

double SoftBodyBuilder::spacing_of(const SoftBody& body, const std::string& key) {
  const Box box = geometry::box_around(body.shape);
  const glm::dvec3 size = to_glm(box.max) - to_glm(box.min);
  const double volume = size.x * size.y * size.z;
  if (!(volume > 0)) throw SceneError(key, "its shape is flat; make it a cloth");
  const double spacing = body.spacing.value_or(std::cbrt(volume) / default_cells);
  const glm::dvec3 counts = Lattice::counts_for(box, spacing);
  if (counts.x * counts.y * counts.z > Lattice::max_cells) {
    throw SceneError(key + ".spacing",
                     fmt::format("gives {:.3g} cells in the box round the shape, and the limit is {}",
                                 counts.x * counts.y * counts.z, Lattice::max_cells));
  }
  return spacing;
}

SoftBodyBuilder::SoftBodyBuilder(Network& network, const SoftBody& body, const std::string& key,
                                 std::optional<double> substep)
    : body_(&body),
      piece_(static_cast<std::uint32_t>(network.pieces.size())),
      spacing_(spacing_of(body, key)),
      surface_(geometry::triangles_of(body.shape)),
      lattice_(surface_, geometry::box_around(body.shape), spacing_),
      pins_(body.pin, glm::length(lattice_.cell_size * glm::dvec3(lattice_.counts)), key) {
  const double longest_edge =
      1.001 * std::min(spacing_ * std::numbers::sqrt2, glm::length(lattice_.cell_size));
  network.require_room(2 * area_of(surface_) / (longest_edge * longest_edge), key + ".spacing");
  geometry::Lineage lineage;
  skin = geometry::subdivided(surface_, longest_edge, &lineage);
  const Numbering numbering(&body.shape, surface_.vertices.size());
  pins_.number(numbering, lineage);
  proxies_ = proxies_under(skin, lattice_);
  number_cells(geometry::mass_properties_of(surface_).volume, key);
  share_mass();

  Piece& piece = network.pieces.emplace_back();
  piece.name = body.name;
  piece.key = key;
  piece.velocity = to_glm(body.velocity);
  // A box or a sphere has no vertices of its own to keep.
  const geometry::Triangles& shown = std::holds_alternative<Mesh>(body.shape) ? surface_ : skin;
  piece.shown_points = static_cast<std::uint32_t>(shown.vertices.size());
  piece.shown_faces = shown.faces;
  piece.edge = std::numbers::sqrt2 * quantile(covering_radii(skin), 0.5);
  piece.thickness = depth_per_edge * piece.edge;
  if (numbering.layout() != nullptr) piece.layout = {std::get<Mesh>(body.shape).data, numbering.layout()};
  piece.surface_density = std::accumulate(proxy_masses_.begin(), proxy_masses_.end(), 0.0) / area_of(skin);
  choose_material(piece, substep);
}

void SoftBodyBuilder::number_cells(double volume, const std::string& key) {
  std::vector<float>& fills = lattice_.fills;
  if (!(volume > 0) || std::ranges::max(fills) == 0)
    throw SceneError(key, "its shape encloses nothing at this spacing; it must be closed, or be a cloth");
  for (const CollisionProxy& proxy : proxies_) {
    float& fill = fills[Lattice::index_in(lattice_.counts, lattice_.cell_at(proxy.centre))];
    fill = std::max(fill, least_fill);
  }
  const double cell_volume = lattice_.cell_size.x * lattice_.cell_size.y * lattice_.cell_size.z;
  const double correction = volume / (cell_volume * std::accumulate(fills.begin(), fills.end(), 0.0));
  cell_numbers_.resize(fills.size());
  point_numbers_.assign(Lattice::index_in(lattice_.counts + 1, lattice_.counts) + 1, unused);
  std::uint32_t cells = 0;
  for (std::size_t index = 0; index < fills.size(); ++index) {
    if (fills[index] == 0) continue;
    fills[index] *= static_cast<float>(correction);
    cell_numbers_[index] = cells++;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::ivec3 point = Lattice::item_in(lattice_.counts, index) + offset_of(corner);
      std::uint32_t& number = point_numbers_[Lattice::index_in(lattice_.counts + 1, point)];
      if (number == unused) {
        number = static_cast<std::uint32_t>(points_.size());
        points_.push_back(lattice_.origin + glm::dvec3(point) * lattice_.cell_size);
        point_masses_.push_back(0);
      }
      point_masses_[number] += body_->density * cell_volume * fills[index] / 8;
    }
  }
}

// A proxy's share goes by the area of skin that it stands for, so that the skin is evenly stiff.
void SoftBodyBuilder::share_mass() {
  std::vector<double> areas(proxies_.size(), 1e-6);
  for (std::size_t face = 0; face < skin.faces.size(); ++face)
    for (const std::uint32_t vertex : skin.faces[face])
      areas[vertex] += glm::length(normal_of(skin, face)) / (6 * spacing_ * spacing_);
  std::vector<double> claims(points_.size());
  for (std::size_t proxy = 0; proxy < proxies_.size(); ++proxy)
    for_each_anchor(proxies_[proxy],
                    [&](std::uint32_t point, double weight) { claims[point] += weight * areas[proxy]; });
  proxy_masses_.resize(proxies_.size());
  const std::vector<double> whole_masses = point_masses_;
  for (std::size_t proxy = 0; proxy < proxies_.size(); ++proxy) {
    for_each_anchor(proxies_[proxy], [&](std::uint32_t point, double weight) {
      const double portion =
          proxy_mass_share * whole_masses[point] * weight * areas[proxy] / std::max(claims[point], 0.5);
      point_masses_[point] -= portion;
      proxy_masses_[proxy] += portion;
    });
  }
}

void SoftBodyBuilder::choose_material(Piece& piece, std::optional<double> substep) {
  const double poisson = body_->poisson_ratio;
  const double shear = 1 / (2 * (1 + poisson));
  const double bulk = shear / (1 - 2 * poisson);
  const glm::dvec3& size = lattice_.cell_size;
  const double shortest = std::min({size.x, size.y, size.z});
  const double breadth =
      6 * geometry::mass_properties_of(surface_).volume / area_of(surface_);  // A cube's side
  const double way = std::clamp(breadths_per_substep * breadth, shortest / 3, cells_per_substep * shortest);
  const double product =
      way * way * body_->density / (bulk + shear);  // Of the modulus and the square of the longest substep
  const double modulus =
      std::min(body_->youngs_modulus, substep ? product / (*substep * *substep) : HUGE_VAL);
  cell_rate_ = 4 * (widest_cofactor * bulk + 2 * shear) * modulus / (body_->density * shortest * shortest);
  piece.longest_substep = std::sqrt(product / modulus);
  piece.stiffness = modulus * width_of(skin);

  Material& material = piece.material;
  material.cell_size = size;
  material.youngs_modulus = static_cast<float>(modulus);
  material.shear_modulus = static_cast<float>(shear * modulus);
  material.bulk_modulus = static_cast<float>(bulk * modulus);
  material.damping = static_cast<float>(body_->damping);
  material.root_friction = static_cast<float>(std::sqrt(body_->friction));
  material.meets_itself = 1;
}

void SoftBodyBuilder::add_proxies(Network& network) {
  Piece& piece = network.pieces[piece_];
  network.require_room(static_cast<double>(proxies_.size()), piece.key + ".spacing");
  piece.material.anchor = piece.surface.first = network.size();
  for (std::size_t index = 0; index < proxies_.size(); ++index) {
    const CollisionProxy& proxy = proxies_[index];
    // Where a pin holds the lattice, pinned proxies would move the clamp inwards.
    Hold hold = pins_.at(skin.vertices[index], static_cast<std::uint32_t>(index));
    for_each_anchor(proxy, [&](std::uint32_t point, double /*weight*/) {
      if (pins_.at(points_[point]).is_firm()) hold = {};
    });
    const auto radius = static_cast<float>(proxy.radius);
    network.add_node(piece_, proxy.centre, proxy_masses_[index],
                     {.radius = std::min(radius, static_cast<float>(piece.thickness)), .cover = radius},
                     hold);
  }
  piece.surface.end = network.size();
}

// Along a cell's edges. They are as stiff as a long wave of pressure finds it, with some room for strain.
void SoftBodyBuilder::add_springs(Network& network, std::uint32_t first_point, std::size_t cell) const {
  const glm::dvec3& size = lattice_.cell_size;
  const double volume = lattice_.fills[cell] * size.x * size.y * size.z;
  const Material& material = network.pieces[piece_].material;
  const auto node_at = [&](int corner) {
    return first_point + point_of(Lattice::item_in(lattice_.counts, cell), corner);
  };
  for (int corner = 0; corner < 8; ++corner) {
    network.traits[node_at(corner)].constant += static_cast<float>(cell_rate_ * body_->density * volume / 8);
    for (int axis = 0; axis < 3; ++axis) {
      const double stiffness =
          (2.5 * material.bulk_modulus + material.shear_modulus) * volume / (4 * size[axis] * size[axis]);
      if (offset_of(corner)[axis] == 0)
        network.springs.push_back(
            {node_at(corner), node_at(corner + (1 << axis)), static_cast<float>(stiffness)});
    }
  }
}

void SoftBodyBuilder::add_lattice(Network& network, std::uint32_t first_proxy, std::uint32_t proxies) {
  Piece& piece = network.pieces[piece_];
  network.require_room(static_cast<double>(points_.size()), piece.key + ".spacing");
  const std::uint32_t first_point = network.size();
  const auto first_cell = static_cast<std::uint32_t>(network.cells.size() / 3);
  for (std::size_t point = 0; point < points_.size(); ++point)
    network.add_node(piece_, points_[point], point_masses_[point], {}, pins_.at(points_[point]));
  piece.lattice = {first_point, network.size()};
  pins_.require_all_used();

  std::vector<std::vector<Link>> links(points_.size());
  for (std::size_t index = 0; index < lattice_.fills.size(); ++index) {
    if (lattice_.fills[index] == 0) continue;
    std::array<gpu::Row, 3> rows{{{}, {}, {bits_of(lattice_.fills[index]), piece_, 0, 0}}};
    for (int corner = 0; corner < 8; ++corner) {
      const std::uint32_t point = point_of(Lattice::item_in(lattice_.counts, index), corner);
      rows.at(corner / 4)[corner % 4] = first_point + point;
      links[point].push_back({proxies + 8 * (first_cell + cell_numbers_[index]) + corner, 1});
    }
    network.cells.insert(network.cells.end(), rows.begin(), rows.end());
    add_springs(network, first_point, index);
  }
  const auto add_links = [&](std::uint32_t node, std::vector<Link> list) {
    if (list.size() % 2 != 0) list.push_back({list.back().force_row, 0});
    network.link(node, network.links.size(), list.size() / 2);
    for (std::size_t at = 0; at < list.size(); at += 2)
      network.links.emplace_back(list[at].force_row, bits_of(list[at].weight), list[at + 1].force_row,
                                 bits_of(list[at + 1].weight));
  };
  for (std::uint32_t index = 0; index < proxies_.size(); ++index) {
    const CollisionProxy& proxy = proxies_[index];
    const std::uint32_t force_row = piece.surface.first + index - first_proxy;
    const std::uint32_t cell =
        cell_numbers_[Lattice::index_in(lattice_.counts, lattice_.cell_at(proxy.centre))];
    const glm::vec3 place(place_in_cell(proxy));
    network.tethers.emplace_back(bits_of(place.x), bits_of(place.y), bits_of(place.z), first_cell + cell);
    const double stiffness = tether_rate * cell_rate_ * proxy_masses_[index];
    network.tethers.push_back(
        gpu::row_of({(skin.vertices[index] - proxy.centre) / lattice_.cell_size, stiffness}));
    add_links(first_proxy + force_row, {{force_row, -1}});
    for_each_anchor(proxy, [&](std::uint32_t point, double weight) {
      if (weight == 0) return;
      links[point].push_back({force_row, static_cast<float>(weight)});
      const Spring& spring = network.springs.emplace_back(
          Spring{first_proxy + force_row, first_point + point, static_cast<float>(stiffness * weight)});
      for (const std::uint32_t node : {spring.from, spring.to})
        network.traits[node].constant += 2 * spring.stiffness;
    });
  }
  for (std::uint32_t point = 0; point < points_.size(); ++point)
    add_links(first_point + point, std::move(links[point]));
}

}  // namespace

std::vector<geometry::Triangles> add_soft_bodies(Network& network, const Scene& scene) {
  const std::uint32_t first_proxy = network.size();
  std::vector<SoftBodyBuilder> builders;
  for (const SoftBody& body : scene.soft_bodies) {
    const std::string key = fmt::format("soft_bodies[{}]", builders.size());
    builders.emplace_back(network, body, key, scene.simulation.solid_step).add_proxies(network);
  }
  const std::uint32_t proxies = network.size() - first_proxy;
  std::vector<geometry::Triangles> skins;
  for (SoftBodyBuilder& builder : builders) {
    builder.add_lattice(network, first_proxy, proxies);
    skins.push_back(std::move(builder.skin));
  }
  return skins;
}

}  // namespace myriad::deformable
