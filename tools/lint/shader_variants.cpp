// Prints every variant of the engine's shaders, and the generated ones that were dumped into the folder
// given, as a JSON list of {name, wgsl}.

#include <algorithm>
#include <bitset>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text_file.hpp"
#include "collision/distance_field.hpp"
#include "fluid/flip/method.hpp"
#include "fluid/flip/model.hpp"
#include "fluid/fluid_system.hpp"
#include "fluid/inheritance.hpp"
#include "fluid/seeder.hpp"
#include "fluid/sleep.hpp"
#include "fluid/sph/method.hpp"
#include "fluid/step_integrals.hpp"
#include "meshing/host_particles.hpp"
#include "meshing/shaders.hpp"
#include "particles/particle_system.hpp"
#include "render/shaders.hpp"
#include "render/vertices.hpp"
#include "solids/shown_solids.hpp"
#include "space/store/cell_sorter.hpp"
#include "space/store/chunk_scratch.hpp"
#include "space/store/halos.hpp"
#include "space/store/outbox.hpp"
#include "whitewater/whitewater_system.hpp"

namespace {

using myriad::gpu::Shader;

myriad::Scene particle_scene(std::bitset<6> choices) {
  myriad::Scene scene;
  scene.domain.max = {1, 1, 1};
  scene.particles.resize(1);
  scene.simulation.dimensions = choices[0] ? 2 : 3;
  if (choices[1]) scene.simulation.precision = myriad::Precision::compact;
  scene.domain.periodic[0] = choices[2];
  if (choices[3]) scene.sinks = {{myriad::Sphere{{}, 1}}};
  if (choices[4]) scene.particles[0].motion.turbulence = 1;
  if (choices[5])
    scene.particles[0].motion.force = {.text = "fn force(p: Particle) -> vec3f { return p.position; }"};
  return scene;
}

std::vector<Shader> whitewater_shaders(std::bitset<6> choices, bool meets_shapes) {
  using namespace myriad::whitewater;
  myriad::Scene scene = particle_scene(choices);
  scene.fluid.spacing = 0.1;
  Model model(scene, myriad::fluid::flip::Model(scene, std::nullopt), nullptr);
  model.flight.meets_shapes = meets_shapes;
  std::vector<Shader> all{Population::shader(model)};
  for (const auto& more : {WaterField::shaders(model, myriad::fluid::shown_wgsl()), Births::shaders(model),
                           myriad::render::sphere_shaders(shown_wgsl(model))})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

std::set<Shader> all_shaders() {
  std::set<Shader> all;
  const auto add = [&](const std::vector<Shader>& more) { all.insert(more.begin(), more.end()); };
  add(myriad::gpu::Table::shaders());
  add(myriad::solids::Solids::shaders());
  add({myriad::collision::distance_field_shader()});
  add(myriad::meshing::mesh_shaders(myriad::fluid::shown_wgsl()));
  add(myriad::meshing::mesh_shaders(myriad::meshing::HostParticles::wgsl()));
  add(myriad::render::picture_shaders());
  add(myriad::render::sphere_shaders(myriad::fluid::shown_wgsl()));
  add(myriad::render::sphere_shaders(myriad::fluid::shown_wgsl(myriad::max_materials - 1), true));
  add({myriad::render::vertex_shader(myriad::fluid::shown_wgsl()), myriad::fluid::SolidStepper::shader(),
       myriad::fluid::mesh_sinks_shader(), myriad::fluid::wet_points_shader(),
       myriad::render::mesh_vertex_shader(myriad::solids::ShownSolids::wgsl()),
       myriad::render::surface_vertex_shader(myriad::solids::ShownSolids::wgsl())});
  add({myriad::fluid::ProbeBatch::carry_shader(), myriad::fluid::Stepper::extend_clock_shader()});
  for (const bool leapfrogs : {false, true}) add(myriad::fluid::StepIntegrals::shaders(leapfrogs));
  add({Shader{"viewer/screen.wgsl"}});
  add(myriad::fluid::flip::all_shaders());
  for (const bool choice : {false, true}) {
    add(myriad::space::Partition::shaders(choice));
    add({myriad::space::Halos::shader(choice)});
    add(myriad::space::CellSorter::shaders(choice));
    const myriad::space::Schema schema{{{"velocity", myriad::space::Codec::shared_exponent, 30},
                                        {"compression", myriad::space::Codec::signed_root, 2}},
                                       choice ? 3U : 0U,
                                       choice};
    for (const bool ids : {false, true})
      for (const auto precision : {myriad::Precision::f32, myriad::Precision::compact}) {
        const auto encoding = myriad::space::Encoding::of(precision, ids, schema);
        add(myriad::space::ChunkScratch::shaders(encoding));
        add({myriad::space::Outbox::shader(encoding)});
      }
  }
  for (const myriad::geometry::Variant& variant : myriad::geometry::Variant::all()) {
    add({myriad::space::PairCounter::shader(variant), myriad::fluid::Sleep::shader(variant)});
    add(myriad::fluid::sph::all_shaders(variant));
    add(myriad::fluid::PistonGauges::shaders(variant));
    for (const bool choice : {false, true}) {
      add(myriad::fluid::Seeder::shaders(variant, choice, false, false));
      add(myriad::fluid::Seeder::shaders(variant, choice, true, true));
      add({myriad::fluid::Emitters::shader("emitter_count", variant, choice),
           myriad::fluid::Emitters::shader("emitter_blocked", variant, true),
           myriad::fluid::Emitters::shader("shape_count", variant, true),
           myriad::fluid::BoxGauges::shader(variant, choice),
           myriad::fluid::Stepper::accelerate_shader(choice)});
    }
  }
  for (const unsigned choices : {0U, 1U, 12U, 13U}) add(whitewater_shaders(choices, choices % 3 == 0));
  for (unsigned choices = 0; choices < 64; ++choices) {
    myriad::particles::Model model(particle_scene(choices));
    model.meets_shapes = choices % 7 == 3;
    if (choices % 5 == 3) model.sources.front().points = std::make_shared<myriad::Points>();
    if (choices % 3 == 1) model.sources.front().speeds = {{0, 1}};
    if (model.meets_shapes && choices % 2 == 0) model.sources.front().species.carrier = 0;
    add({myriad::particles::Population::drag_shader(model),
         myriad::render::vertex_shader(myriad::particles::shown_wgsl(model))});
    add(myriad::particles::Population::shaders(model, model.sources.front()));
    add(myriad::render::sphere_shaders(myriad::particles::shown_wgsl(model)));
  }
  return all;
}

bool is_included(std::string_view file) {
  const std::string line = "#include \"" + std::string(file) + '"';
  return std::ranges::any_of(myriad::gpu::embedded_shaders(), [&](const auto& other) {
    return other.second.find(line) != std::string_view::npos;
  });
}

int print_shaders(const std::filesystem::path& dumped) {
  nlohmann::json list = nlohmann::json::array();
  std::set<std::filesystem::path> stems;
  for (const Shader& shader : all_shaders()) {
    list.push_back({{"name", shader.file}, {"wgsl", myriad::gpu::compose(shader).wgsl}});
    stems.insert(std::filesystem::path(shader.file).stem());
  }
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(dumped)) {
    list.push_back({{"name", path}, {"wgsl", myriad::base::read_text_file(path, std::size_t{1} << 24U)}});
    stems.insert(path.stem().stem());
  }
  for (const auto& [file, text] : myriad::gpu::embedded_shaders()) {
    const bool has_entry =
        text.find("@compute") != std::string_view::npos || text.find("@vertex") != std::string_view::npos;
    if (has_entry && !is_included(file) && !stems.contains(std::filesystem::path(file).stem())) {
      std::cerr << file << " has an entry point, but was not dumped and is missing from " << __FILE__ << '\n';
      return 1;
    }
  }
  std::cout << list;
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return print_shaders(argc > 1 ? argv[1] : "");
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
