#include <fmt/format.h>
#include <algorithm>

#include "io/checkpoint/listing.hpp"

namespace myriad::io {
namespace {

using io::list;

void list(Values& values, const std::string& key, const Motion& motion) {
  values[key] = "given";
  const Listing add(values, key, motion);
  add("velocity", &Motion::velocity)("spin", &Motion::spin)("amplitude", &Motion::amplitude);
  add("swing", &Motion::swing)("frequency", &Motion::frequency)("phase", &Motion::phase);
  add("start", &Motion::start)("stop", &Motion::stop)("pivot", &Motion::pivot);
  if (!motion.table.empty())
    values[key + ".table"] =
        fmt::format("{} rows with the hash {}", motion.table.size(), digest(motion.table));
}

void list(Values& values, const std::string& key, const Collider& collider) {
  list(values, key, collider.shape);
  if (collider.motion) list(values, key + ".motion", *collider.motion);
  const Listing add(values, key, collider);
  add("surface_velocity", &Collider::surface_velocity)("friction", &Collider::friction);
  add("hollow", &Collider::hollow)("loop", &Collider::loop);
}

void list(Values& values, const std::string& key, const Body& body) {
  list(values, key, body.shape);
  const Listing add(values, key, body);
  add("name", &Body::name)("density", &Body::density)("velocity", &Body::velocity);
  add("spin", &Body::spin)("friction", &Body::friction);
}

void list(Values& values, const std::string& key, const Sheet& sheet) {
  const Listing add(values, key + ".sheet", sheet);
  add("corner", &Sheet::corner)("u", &Sheet::u)("v", &Sheet::v)("spacing", &Sheet::spacing);
}

/// What cloths and soft bodies share.
template <class Solid>
Listing<Solid> list_deformable(Values& values, const std::string& key, const Solid& solid) {
  for (std::size_t index = 0; index < solid.pin.size(); ++index) {
    const Pin& pin = solid.pin[index];
    values[fmt::format("{}.pin[{}]", key, index)] =
        fmt::format("{} to {}{}{}", spelt(pin.min), spelt(pin.max), pin.to.empty() ? "" : " on ", pin.to);
  }
  const Listing add(values, key, solid);
  add("name", &Solid::name)("spacing", &Solid::spacing)("velocity", &Solid::velocity);
  return add("damping", &Solid::damping)("friction", &Solid::friction);
}

void list(Values& values, const std::string& key, const Cloth& cloth) {
  if (const auto* sheet = std::get_if<Sheet>(&cloth.shape)) list(values, key, *sheet);
  if (const auto* shape = std::get_if<Shape>(&cloth.shape)) list(values, key, *shape);
  const Listing add = list_deformable(values, key, cloth);
  add("areal_density", &Cloth::areal_density)("stretch_stiffness", &Cloth::stretch_stiffness);
  add("shear_stiffness", &Cloth::shear_stiffness)("bend_stiffness", &Cloth::bend_stiffness);
  add("wind", &Cloth::wind)("air_density", &Cloth::air_density);
  add("thickness", &Cloth::thickness)("self_collision", &Cloth::self_collision);
}

void list(Values& values, const std::string& key, const SoftBody& body) {
  list(values, key, body.shape);
  const Listing add = list_deformable(values, key, body);
  add("density", &SoftBody::density)("youngs_modulus", &SoftBody::youngs_modulus);
  add("poisson_ratio", &SoftBody::poisson_ratio);
}

void list_each(Values& values, const char* key, const auto& solids) {
  for (std::size_t index = 0; index < solids.size(); ++index)
    list(values, fmt::format("{}[{}]", key, index), solids[index]);
}

}  // namespace

void list(Values& values, const std::string& key, const Shape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) {
    Listing(values, key + ".box", *box)("min", &Box::min)("max", &Box::max);
  } else if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    Listing(values, key + ".sphere", *sphere)("center", &Sphere::center)("radius", &Sphere::radius);
  } else {
    const Mesh& mesh = std::get<Mesh>(shape);
    Listing(values, key, mesh)("scale", &Mesh::scale)("rotate", &Mesh::rotate)("translate", &Mesh::translate);
    if (!mesh.data) return;
    const MeshData& data = *mesh.data;
    values[key + ".mesh"] = fmt::format("{} triangles with the hash {}", data.triangles.size(),
                                        digest(data.vertices, data.triangles));
    if (const auto& animation = data.animation)
      values[key + ".animation"] = fmt::format("{} poses a second with the hash {}", animation->rate,
                                               digest(animation->skin, animation->poses));
  }
}

void list_solids(Values& values, const Scene& scene) {
  list_each(values, "colliders", scene.colliders);
  list_each(values, "bodies", scene.bodies);
  list_each(values, "cloths", scene.cloths);
  list_each(values, "soft_bodies", scene.soft_bodies);
  // Where nothing can refer to them, colliders' names are labels, which version 1 leaves out.
  const bool probes_ride =
      std::ranges::any_of(scene.probes, [](const Probe& probe) { return !probe.on.empty(); });
  if (!has_free_solids(scene) && !probes_ride && !scene.output.solids) return;
  for (std::size_t index = 0; index < scene.colliders.size(); ++index)
    Listing(values, fmt::format("colliders[{}]", index), scene.colliders[index])("name", &Collider::name);
}

}  // namespace myriad::io
