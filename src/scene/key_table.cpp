// To add a key, give its struct a member with a default, add a row here, and describe it in the manual.
// A row is {name, member, range, traits}. Rules that tie several keys together are in validate.cpp.

#include "scene/key_table.hpp"

#include <algorithm>

namespace myriad::scene {
namespace rows {
namespace {

using namespace trait;
using Keys = std::vector<Key>;

constexpr Range from(double low, double high = max_magnitude) {
  return {Range::Kind::closed, low, high};
}

constexpr Range above_zero(double high = max_magnitude) {
  return {Range::Kind::positive, 0, high};
}

constexpr Range any{};
constexpr Range velocity{Range::Kind::velocity};
constexpr Range rotation{Range::Kind::rotation};
constexpr Range spatial{Range::Kind::spatial};
constexpr Range length = from(min_length);
constexpr Range time_span = from(1e-9);
constexpr Range density = from(1e-6);
constexpr Range friction = from(0, 100);
constexpr Range restitution = from(0, 1);
constexpr Range bits = from(0, 0xFFFFFFFF);
constexpr double max_stiffness = 1e15;

template <class Enum>
Choice choice(Enum& value, Choices words) {
  static_assert(std::is_same_v<std::underlying_type_t<Enum>, std::uint8_t>);
  return {reinterpret_cast<std::uint8_t*>(&value), words};
}

template <class Object>
Nested one(Object& object);
template <class Object>
Nested optional(std::optional<Object>& object);
template <class Object>
Nested list(std::vector<Object>& objects, std::size_t limit = max_scene_objects);

Keys operator+(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Keys all_with(unsigned traits, Keys keys) {
  for (Key& key : keys) key.traits |= traits;
  return keys;
}

Keys only_if(bool allowed, std::string_view otherwise, Keys keys) {
  if (!allowed)
    for (Key& key : keys) key.ruled_out = otherwise;
  return keys;
}

// Shapes

Table describe(Box& box) {
  return {"box = { ... }", {{"min", &box.min, any, required}, {"max", &box.max, any, required}}};
}

Table describe(Sphere& sphere) {
  return {"sphere = { ... }",
          {{"center", &sphere.center, any, required}, {"radius", &sphere.radius, above_zero(), required}}};
}

Table describe(Rod& rod) {
  return {"cylinder = { ... }",
          {{"from", &rod.from, spatial, required},
           {"to", &rod.to, spatial, required},
           {"radius", &rod.radius, above_zero(), required}}};
}

Table describe(Sheet& sheet) {
  return {"sheet = { ... }",
          {
              {"corner", &sheet.corner, any, required},
              {"u", &sheet.u, any, required},
              {"v", &sheet.v, any, required},
              {"spacing", &sheet.spacing, length, required},
          }};
}

Table describe(Mesh& mesh) {
  return {"a shape's table",
          {
              {"scale", &mesh.scale, spatial, uniform},
              {"rotate", &mesh.rotate, spatial},
              {"translate", &mesh.translate, spatial},
          }};
}

Keys shape_keys(const Member& shape) {
  Keys keys{{"box", shape},
            {"sphere", Grouped{}},
            {"cylinder", Grouped{}},
            {"capsule", Grouped{}},
            {"mesh", Grouped{}}};
  Mesh placement;
  for (const Key& key : describe(placement).keys) keys.push_back({key.name, Grouped{}});
  return keys;
}

// The simulation, the domain and the fluid

constexpr std::array<std::string_view, 2> precisions{"f32", "compact"};
constexpr std::array<std::string_view, 2> up_axes{"z", "y"};

Table describe(Simulation& simulation) {
  return {"[simulation]",
          {
              {"duration", &simulation.duration, from(0), required | free_on_resume},
              {"fps", &simulation.fps, above_zero()},
              {"probe_rate", &simulation.probe_rate, above_zero()},
              {"dimensions", &simulation.dimensions, from(2, 3)},
              {"up", choice(simulation.up, up_axes)},
              {"gravity", &simulation.gravity},
              {"acceleration", &simulation.acceleration},
              {"precision", choice(simulation.precision, precisions)},
              {"sleep", &simulation.sleep},
              {"sleep_speed", &simulation.sleep_speed, from(1e-9)},
              {"seed", &simulation.seed, from(0, 0x1p64)},
              {"particle_step", &simulation.particle_step, time_span},
              {"solid_step", &simulation.solid_step, time_span},
              {"body_step", &simulation.body_step, from(1e-6, 0.1)},
          }};
}

constexpr std::array<std::string_view, 2> boundaries{"wall", "open"};

Table describe(Domain& domain) {
  return {"[domain]",
          {
              {"min", &domain.min, any, required},
              {"max", &domain.max, any, required},
              {"boundary", choice(domain.boundary, boundaries)},
              {"periodic", &domain.periodic},
              {"open", OpenSides{&domain}},
              {"no_slip", &domain.no_slip},
              {"wall_law", &domain.wall_law},
              {"roughness", &domain.roughness, from(0, 100)},
              {"slide", SlidingSides{&domain}},
              {"friction", &domain.friction, friction},
              {"restitution", &domain.restitution, restitution},
          }};
}

Table describe_sliding_sides(void* object) {
  auto& domain = *static_cast<Domain*>(object);
  Table table{.heading = "slide = { ... }", .keys = {}, .object = object, .rebind = describe_sliding_sides};
  for (std::size_t side = 0; side < side_words.size(); ++side)
    table.keys.push_back(
        {side_words[side], &(side % 2 == 0 ? domain.slide_min : domain.slide_max)[side / 2], velocity});
  return table;
}

Table describe(Whitewater& whitewater) {
  return {"[whitewater]",
          {
              {"amount", &whitewater.amount, above_zero(1000)},
              {"lifetime", &whitewater.lifetime, time_span},
              {"onset_speed", &whitewater.onset_speed, from(1e-6, max_speed)},
              {"buoyancy", &whitewater.buoyancy, from(0, 100)},
              {"drag", &whitewater.drag, from(0, 1e6)},
          }};
}

Table describe(FluidVolume& volume) {
  return {"[[fluid.volumes]]",
          shape_keys(ShapeKeys{&volume.shape, &volume.points}) + Keys{{"points", Grouped{}},
                                                                      {"level", Grouped{}},
                                                                      {"velocity", &volume.velocity},
                                                                      {"material", &volume.material}}};
}

constexpr Range stress = from(0);
constexpr Range flow_index = from(0.1, 2);
constexpr Range tension = from(0, 1e4);
constexpr Range contact_angle = from(0, 180);

Table describe(Material& material) {
  return {"[[fluid.materials]]",
          {
              {"name", &material.name, any, required},
              {"preset", &material.preset},
              {"density", &material.density, density},
              {"viscosity", &material.viscosity, from(0)},
              {"yield_stress", &material.yield_stress, stress},
              {"flow_index", &material.flow_index, flow_index},
              {"surface_tension", &material.surface_tension, tension},
              {"contact_angle", &material.contact_angle, contact_angle},
              {"friction_angle", &material.friction_angle, above_zero(60)},
              {"cohesion", &material.cohesion, stress},
              {"crush_strength", &material.crush_strength, above_zero()},
              {"hardening", &material.hardening, from(0, 20)},
              {"colour", &material.colour, spatial, free_on_resume},
          }};
}

constexpr std::array<std::string_view, 3> solvers{"auto", "flip", "sph"};

Table describe(Fluid& fluid) {
  return {"[fluid]",
          {
              {"spacing", &fluid.spacing, from(min_length, 1e6), required},
              {"density", &fluid.density, density},
              {"viscosity", &fluid.viscosity, from(0)},
              {"yield_stress", &fluid.yield_stress, stress, flip_only},
              {"flow_index", &fluid.flow_index, flow_index, flip_only},
              {"surface_tension", &fluid.surface_tension, tension, flip_only},
              {"contact_angle", &fluid.contact_angle, contact_angle, flip_only},
              {"solver", choice(fluid.solver, solvers)},
              {"courant", &fluid.courant, above_zero(3.5)},
              {"smoothing", &fluid.smoothing, from(1, 3), sph_only},
              {"sound_speed", &fluid.sound_speed, from(1e-6), sph_only},
              {"artificial_viscosity", &fluid.artificial_viscosity, from(0, 100), sph_only},
              {"density_diffusion", &fluid.density_diffusion, from(0, 1), sph_only},
              {"cfl", &fluid.cfl, above_zero(2), sph_only},
              {"materials", list(fluid.materials, max_materials - 1)},
              {"volumes", list(fluid.volumes)},
          }};
}

// Waves and currents

constexpr std::array<std::string_view, 3> spectra{"regular", "jonswap", "solitary"};

Key side_key(DomainSide& side) {
  return {"side", choice(side, side_words), any, required};
}

Table describe(Waves& waves) {
  const Keys all{
      side_key(waves.side),
      {"height", &waves.height, above_zero(), required},
      {"spectrum", choice(waves.spectrum, spectra)},
      {"absorb", &waves.absorb},
      {"start", &waves.start, from(0)},
  };
  const Keys periodic{
      {"period", &waves.period, time_span, required},
      {"stop", &waves.stop, from(waves.start)},
  };
  const Keys random{
      {"peak_enhancement", &waves.peak_enhancement, from(1, 20)},
      {"seed", &waves.seed, from(0, 0x1p64)},
  };
  return {"[[waves]]",
          all +
              only_if(waves.spectrum != Spectrum::solitary, "has no meaning for a solitary wave", periodic) +
              only_if(waves.spectrum == Spectrum::jonswap, R"(is only for spectrum = "jonswap")", random)};
}

Table describe(Absorber& absorber) {
  return {"[[absorbers]]", {{"box", one(absorber.box), any, required}}};
}

Table describe(Inlet& inlet) {
  return {"[[inlets]]",
          {side_key(inlet.side),
           {"discharge", DischargeKey{&inlet}, any, required},
           {"level", &inlet.level},
           {"material", &inlet.material}}};
}

Table describe(Outlet& outlet) {
  return {"[[outlets]]", {side_key(outlet.side), {"level", &outlet.level}}};
}

// Plain particles, emitters and sinks

Keys motion_keys(ParticleMotion& motion) {
  return {
      {"lifetime", &motion.lifetime, time_span},
      {"spread", &motion.spread, from(0, max_speed)},
      {"drag", &motion.drag, from(0)},
      {"wind", &motion.wind, velocity},
      {"turbulence", &motion.turbulence, from(0, max_speed)},
      {"eddy_size", &motion.eddy_size, length},
      {"restitution", &motion.restitution, from(0, 1)},
      {"friction", &motion.friction, friction},
      {"force", &motion.force},
  };
}

Table describe(ParticleVolume& volume) {
  const Keys count{{"count", &volume.count, from(1, max_particles), required}};
  const Keys own{
      {"points", Grouped{}},
      {"velocity", &volume.velocity, velocity},
      {"respawn", &volume.respawn},
  };
  return {"[[particles]]", shape_keys(ShapeKeys{&volume.shape, &volume.points}) +
                               only_if(!volume.points, "follows from the points; leave it out", count) + own +
                               motion_keys(volume.motion)};
}

constexpr std::array<std::string_view, 2> emitted{"fluid", "particles"};

Table describe(Emitter& emitter) {
  const bool has_shape = emitter.shape.has_value();
  const Keys disc{
      {"center", &emitter.center, any, required},
      {"radius", &emitter.radius, from(0), required},
  };
  const Keys flow{
      {"velocity", &emitter.velocity, velocity, has_shape ? 0 : required},
      {"speed", &emitter.speed},
      {"start", &emitter.start, from(0)},
      {"stop", &emitter.stop, from(emitter.start)},
      {"animation", Grouped{}},
      {"motion", optional(emitter.shape_motion)},
  };
  const Keys own = Keys{{"emits", choice(emitter.emits, emitted), any, required}} +
                   shape_keys(EmitterShapeKeys{&emitter.shape}) +
                   only_if(!has_shape, "is for a disc, and cannot stand beside a shape", disc) + flow +
                   only_if(has_shape, only_for_shaped_emitters, {{"loop", &emitter.loop}});
  const Keys rate{{"rate", &emitter.rate, from(1e-9, 1e12), required}};
  return {"[[emitters]]", own +
                              only_if(emitter.emits == Emits::fluid, R"(is only for emits = "fluid")",
                                      {{"material", &emitter.material}}) +
                              only_if(emitter.emits == Emits::particles, R"(is only for emits = "particles")",
                                      rate + motion_keys(emitter.motion))};
}

Table describe(Sink& sink) {
  return {"[[sinks]]", shape_keys(ShapeKeys{&sink.shape})};
}

// Solids

Table describe(Motion& motion) {
  return {.heading = "motion = { ... }",
          .keys =
              {
                  {"velocity", &motion.velocity, velocity},
                  {"spin", &motion.spin, rotation},
                  {"amplitude", &motion.amplitude},
                  {"swing", &motion.swing, rotation},
                  {"frequency", &motion.frequency, from(0, 1e6)},
                  {"phase", &motion.phase},
                  {"start", &motion.start, from(0)},
                  {"stop", &motion.stop, from(motion.start)},
                  {"pivot", &motion.pivot},
                  {"table", &motion.table},
                  {"columns", Grouped{}},
              },
          .shorthand = "table"};
}

/// Where nothing can refer to a collider, its name is only a label.
bool refers_to_colliders(const Scene& scene) {
  return has_free_solids(scene) || scene.output.solids ||
         std::ranges::count(scene.output.formats, FrameFormat::usd) > 0 ||
         std::ranges::any_of(scene.probes, [](const Probe& probe) { return !probe.on.empty(); });
}

Table describe(Collider& collider) {
  const Keys own{
      {"animation", Grouped{}},
      {"height_map", Grouped{}},
      {.name = "name", .member = &collider.name, .compared_if = refers_to_colliders},
      {"motion", optional(collider.motion)},
      {"surface_velocity", &collider.surface_velocity, velocity},
      {"friction", &collider.friction, friction},
      {"restitution", &collider.restitution, restitution},
      {"roughness", &collider.roughness, from(0, 100)},
      {"hollow", &collider.hollow},
      {"loop", &collider.loop},
  };
  return {"[[colliders]]", shape_keys(ShapeKeys{.shape = &collider.shape, .is_collider = true}) + own};
}

Table describe(Repeat& repeat) {
  return {"repeat = { ... }",
          {{"count", &repeat.count, spatial, required}, {"step", &repeat.step, any, required}}};
}

Table describe(Body& body) {
  const Keys own{
      {"name", &body.name},
      {"mass", &body.mass, from(1e-12, 1e12)},
      only_if(!body.mass, "cannot stand beside mass",
              {{"density", &body.density, density, body.mass ? 0 : required}})
          .front(),
      {"center_of_mass", &body.center_of_mass},
      {"inertia", &body.inertia, spatial},
      {"velocity", &body.velocity, velocity},
      {"spin", &body.spin, rotation},
      {"friction", &body.friction, friction},
      {"static_friction", &body.static_friction, friction},
      {"rolling_friction", &body.rolling_friction, from(0)},
      {"restitution", &body.restitution, restitution},
      {"collision_group", &body.collision_group, bits},
      {"collision_mask", &body.collision_mask, bits},
      {"repeat", optional(body.repeat)},
  };
  return {"[[bodies]]", shape_keys(ShapeKeys{&body.shape}) + own};
}

constexpr std::array<std::string_view, 4> joint_kinds{"hinge", "ball", "slider", "fixed"};

Table describe(Joint& joint) {
  const Keys all{
      {"name", &joint.name},
      {"kind", choice(joint.kind, joint_kinds), any, required},
      {"bodies", &joint.bodies, any, required},
      {"at", &joint.at, any, required},
  };
  const Keys along_axis{
      {"axis", &joint.axis, spatial},
      {"limits", &joint.limits},
      {"stiffness", &joint.stiffness, from(0, max_stiffness)},
      {"damping", &joint.damping, from(0, max_stiffness)},
      {"speed", &joint.speed},
      {"max_force", &joint.max_force, from(0, max_stiffness)},
  };
  const bool has_axis = joint.kind == JointKind::hinge || joint.kind == JointKind::slider;
  return {"[[joints]]", all + only_if(has_axis, "is only for a hinge or a slider", along_axis)};
}

Table describe(Rope& rope) {
  return {"[[ropes]]",
          {
              {"name", &rope.name},
              {"from", &rope.from, any, required},
              {"to", &rope.to, any, required},
              {"from_on", &rope.from_on},
              {"to_on", &rope.to_on},
              {"length", &rope.length, from(1e-6), required},
              {"stiffness", &rope.stiffness, from(1e-6, max_stiffness), required},
              {"linear_density", &rope.linear_density, from(1e-6, 1e6), required},
              {"diameter", &rope.diameter, length},
              {"drag_coefficient", &rope.drag_coefficient, from(0, 100)},
              {"damping", &rope.damping, from(0)},
              {"friction", &rope.friction, friction},
              {"segments", &rope.segments, from(2, 1024)},
          }};
}

constexpr std::array<std::string_view, 5> channels{"none", "red", "green", "blue", "alpha"};

Table describe(Pin& pin) {
  const bool is_box = pin.vertices.empty() && pin.paint == Channel::none;
  return {"pin = [{ ... }]",
          Keys{{"vertices", &pin.vertices, bits}} +
              only_if(pin.vertices.empty(),
                      "and vertices are two ways to choose what a pin holds; give each a pin of its own",
                      {{"paint", choice(pin.paint, channels)}}) +
              only_if(is_box, "is for a pin that is a box, and this one has vertices or paint",
                      {{"min", &pin.min, any, required}, {"max", &pin.max, any, required}}) +
              Keys{{"to", &pin.to}}};
}

Table describe(Seam& seam) {
  return {"seams = [{ ... }]", {{"from", &seam.from, bits, required}, {"to", &seam.to, bits, required}}};
}

/// What cloths and soft bodies share.
Keys deformable_keys(auto& solid) {
  return {
      {"name", &solid.name},
      {"spacing", &solid.spacing, length},
      {"pin", list(solid.pin), any, stored_as_box},
      {"velocity", &solid.velocity, velocity},
      {"damping", &solid.damping, from(0)},
      {"friction", &solid.friction, friction},
  };
}

Table describe(Cloth& cloth) {
  const Keys own{
      {"sheet", Grouped{}},
      {"areal_density", &cloth.areal_density, density},
      {"stretch_stiffness", &cloth.stretch_stiffness, above_zero(max_stiffness)},
      {"shear_stiffness", &cloth.shear_stiffness, from(0, max_stiffness)},
      {"bend_stiffness", &cloth.bend_stiffness, from(0)},
      {"wind", &cloth.wind, velocity},
      {"air_density", &cloth.air_density, from(0, 1e6)},
      {"thickness", &cloth.thickness, length},
      {"relative_thickness", &cloth.relative_thickness, from(0.01, 1)},
      {"self_collision", &cloth.self_collision},
      {"seams", list(cloth.seams)},
      {"pressure", &cloth.pressure, from(0)},
      {"tear_strain", &cloth.tear_strain, from(1e-3, 100)},
  };
  return {"[[cloths]]", shape_keys(ClothShapeKeys{&cloth.shape}) + own + deformable_keys(cloth)};
}

Table describe(SoftBody& body) {
  const Keys own{
      {"density", &body.density, density},
      {"youngs_modulus", &body.youngs_modulus, above_zero(max_stiffness)},
      {"poisson_ratio", &body.poisson_ratio, from(0, 0.499)},
  };
  return {"[[soft_bodies]]", shape_keys(ShapeKeys{&body.shape}) + own + deformable_keys(body)};
}

// Probes, output and the view

Table describe(Probe& probe) {
  Keys keys{
      {"name", &probe.name, any, required},
      {"pressure_at", MeasureKeys{&probe}},
      {"velocity_at", Grouped{}},
      {"height_at", Grouped{}},
      {"on", &probe.on},
  };
  for (const std::string_view word : gauge_words) keys.push_back({word, Grouped{}});
  return {"[[probes]]", keys};
}

Table describe(Output& output) {
  Nested region = optional(output.region);
  region.heading = "region = { ... }";
  return {"[output]",
          {
              {"formats", FormatList{&output.formats}},
              {"ids", &output.ids},
              {"solids", &output.solids},
              {"fields", FieldList{&output.fields}},
              {"region", region, any, stored_as_box},
              {"every", &output.every, from(1)},
              {"surface", &output.surface},
              {"fluid", &output.fluid},
          }};
}

Table describe(Meshing& meshing) {
  return {
      "[meshing]",
      {{"resolution", &meshing.resolution, from(0.5, 8)}, {"smoothing", &meshing.smoothing, from(1.5, 4)}}};
}

bool writes_video(const Scene& scene) {
  return std::ranges::count(scene.output.formats, FrameFormat::mp4) > 0;
}

constexpr std::array<std::string_view, 4> colourings{"speed", "pressure", "age", "material"};

Table describe(View& view) {
  Style& style = view.style;
  const Keys picture{
      {"eye", &view.eye, spatial},
      {"target", &view.target, spatial},
      {"field_of_view", &view.field_of_view, from(0.1, 150)},
      {"supersampling", &style.supersampling, from(1, 4)},
      {"surface", &style.surface},
      {"colour", choice(style.colour, colourings)},
      {"range", &style.range, from(-1e15, 1e15)},
      {"legend", &style.legend},
      {"shadows", &style.shadows},
      {"outline", &style.outline},
      {"chunks", &style.chunks},
      {"culling", &style.culling},
  };
  // A video has one size throughout.
  const Key size{.name = "size",
                 .member = &view.size,
                 .range = from(1, max_picture_side),
                 .traits = always_stored,
                 .compared_if = writes_video};
  return {"[view]", all_with(free_on_resume, picture) + Keys{size}};
}

Table describe(Scene& scene) {
  return {"the top level",
          {
              {"simulation", one(scene.simulation), any, required},
              {"domain", one(scene.domain), any, required},
              {.name = "fluid", .member = one(scene.fluid), .checked_if = has_fluid},
              {"whitewater", optional(scene.whitewater)},
              {"colliders", list(scene.colliders)},
              {"probes", list(scene.probes)},
              {"output", one(scene.output)},
              {"particles", list(scene.particles)},
              {"emitters", list(scene.emitters)},
              {"sinks", list(scene.sinks)},
              {"waves", list(scene.waves)},
              {"absorbers", list(scene.absorbers, max_absorbers)},
              {"inlets", list(scene.inlets)},
              {"outlets", list(scene.outlets)},
              {"bodies", list(scene.bodies, max_bodies)},
              {"joints", list(scene.joints, max_joints)},
              {"ropes", list(scene.ropes)},
              {"cloths", list(scene.cloths)},
              {"soft_bodies", list(scene.soft_bodies)},
              {"meshing", one(scene.meshing)},
              {"view", one(scene.view)},
          }};
}

// Binding the rows to objects. It comes last, so that it sees every describe().

/// It is never written to.
template <class Object>
Object& default_object() {
  static Object object;
  return object;
}

// Optimising the rows for speed would only lengthen the build.
template <class Object>
[[gnu::cold, gnu::noinline]] Table bind(void* object) {
  Table table = describe(*static_cast<Object*>(object));
  mark_defaults(table, describe(default_object<Object>()));
  table.object = object;
  table.rebind = bind<Object>;
  return table;
}

template <class Object>
Table bind_const(const Object& object) {
  return bind<Object>(const_cast<Object*>(&object));
}

template <class Object>
Table blank() {
  return bind<Object>(&default_object<Object>());
}

template <class Object>
Nested one(Object& object) {
  const auto entry = [](void* holder, std::size_t /*index*/) { return bind<Object>(holder); };
  return {Nested::Count::one, &object, 1, entry, blank<Object>};
}

template <class Object>
Nested optional(std::optional<Object>& object) {
  const auto entry = [](void* holder, std::size_t /*index*/) {
    auto& held = *static_cast<std::optional<Object>*>(holder);
    return bind<Object>(held ? &*held : &held.emplace());
  };
  return {Nested::Count::optional, &object, object ? 1U : 0U, entry, blank<Object>};
}

template <class Object>
Nested list(std::vector<Object>& objects, std::size_t limit) {
  const auto entry = [](void* holder, std::size_t index) {
    auto& held = *static_cast<std::vector<Object>*>(holder);
    return bind<Object>(index < held.size() ? &held[index] : &held.emplace_back());
  };
  return {Nested::Count::list, &objects, objects.size(), entry, blank<Object>, {}, limit};
}

}  // namespace
}  // namespace rows

Table table_of(const Scene& scene) {
  return rows::bind_const(scene);
}

Table table_of(const View& view) {
  return rows::bind_const(view);
}

Table table_of(const Meshing& meshing) {
  return rows::bind_const(meshing);
}

Table table_of(const Body& body) {
  return rows::bind_const(body);
}

Table table_of(const Box& box) {
  return rows::bind_const(box);
}

Table table_of(const Sphere& sphere) {
  return rows::bind_const(sphere);
}

Table table_of(const Rod& rod) {
  return rows::bind_const(rod);
}

Table table_of(const Sheet& sheet) {
  return rows::bind_const(sheet);
}

Table table_of(const Mesh& mesh) {
  return rows::bind_const(mesh);
}

Table table_of(SlidingSides sides) {
  return rows::describe_sliding_sides(sides.domain);
}

}  // namespace myriad::scene
