#include <fmt/format.h>
#include <gtest/gtest.h>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "solids/solids.hpp"

namespace myriad {
namespace {

constexpr const char* asking_shader = R"(
#include "collision/impulse.wgsl"
var<uniform> question: array<vec4f, 2>; // A point and a way, in m
var<storage, read_write> answer: array<vec4f, 4>;

@compute @workgroup_size(1)
fn main() {
  let point = moved_by(vec3i(), question[0].xyz);
  let found = query_solids(point, 0.05, ANY_SOLID);
  let crossing = first_crossing(point, question[1].xyz, ANY_SOLID | WALL);
  answer[0] = vec4f(found.contact.normal, found.contact.distance);
  answer[1] = vec4f(found.velocity, found.cover);
  answer[2] = vec4f(crossing.contact.normal, crossing.share);
  answer[3] = vec4f(f32(i32(found.contact.shape)));
  apply_impulse(found.contact, point, Impulse(vec3f(0.0, 0.0, 2.0), 0.0));
})";

// A named step on the floor, a cube that is a moving mesh, a body and a cloth, as shapes 0 to 3.
struct SolidQueries : testing::Test {
  static Scene make_scene() {
    const geometry::Triangles cube = geometry::triangles_of(Box{{0.4, 0.4, 0.4}, {0.6, 0.6, 0.6}});
    MeshData data;
    for (const glm::dvec3& vertex : cube.vertices) data.vertices.push_back(geometry::to_vec3(vertex));
    data.triangles = cube.faces;
    Scene scene{.domain = {.max = {1, 1, 1}}};
    scene.simulation.gravity = {};
    scene.fluid.spacing = 0.025;
    scene.fluid.volumes = {{Box{{0.9, 0.9, 0}, {1, 1, 0.1}}}};
    scene.colliders.resize(2);
    scene.colliders[0].shape = Box{{0, 0, 0}, {0.3, 1, 0.2}};
    scene.colliders[0].name = "step";
    scene.colliders[1].shape = Mesh{.data = std::make_shared<MeshData>(data)};
    scene.colliders[1].motion = Motion{.velocity = {0, 0.5, 0}};
    scene.bodies = {{.name = "ball", .shape = Sphere{{0.8, 0.2, 0.5}, 0.1}, .density = 500}};
    scene.cloths = {{.name = "rag", .shape = Sheet{{0, 0, 0.9}, {0.4, 0, 0}, {0, 0.4, 0}, 0.1}}};
    return scene;
  }

  std::vector<glm::vec4> ask(const glm::vec3& point, const glm::vec3& way = {}) {
    const gpu::Buffer question =
        context->queue().upload("question", std::array{glm::vec4(point, 0), glm::vec4(way, 0)});
    const gpu::Buffer answer(*context, "answer", 4 * sizeof(glm::vec4));
    context->queue().run(
        kernel.over(1, access.windows.at(0) + gpu::Bindings{{"question", question}, {"answer", answer}}));
    return context->queue().read(answer).items<glm::vec4>();
  }

  static gpu::ShaderFiles files() {
    gpu::ShaderFiles all = gpu::embedded_shaders();
    all.emplace("ask.wgsl", asking_shader);
    return all;
  }

  static constexpr double step = 1e-4;           // s
  static constexpr double particle_mass = 0.01;  // kg
  Device device;
  gpu::Context* context = device.context().get();
  Scene scene = make_scene();
  solids::Model model{scene, collision::FluidScale{0.05, step, particle_mass, true}};
  solids::Solids all{device, model};
  collision::ShaderAccess access = collision::shader_access(&all.surfaces());
  gpu::Kernel kernel{*context, {"ask.wgsl", access.declarations, 1}, files()};
};

void expect_row(const glm::vec4& found, const glm::vec4& wanted) {
  EXPECT_LT(glm::distance(found, wanted), 1e-4F)
      << fmt::format("{} {} {} {}", found.x, found.y, found.z, found.w);
}

TEST_F(SolidQueries, AnswerAlikeForEveryKindOfSolid) {
  EXPECT_EQ(ask({0.8, 0.8, 0.8})[3].x, -1);
  // The step's face on the wall is no surface.
  expect_row(ask({0, 0.5, 0.18})[0], {0, 0, 1, -0.02});
  for (const float distance : {0.02F, -0.02F}) {
    const std::vector<glm::vec4> answer = ask({0.5, 0.5, 0.6F + distance});
    expect_row(answer[0], {0, 0, 1, distance});
    expect_row(answer[1], {0, 0.5, 0, 0.5F - 10 * distance});
    EXPECT_EQ(answer[3].x, 1);
  }
  expect_row(ask({0.5, 0.5, 0.5})[1], {0, 0.5, 0, 1});
  expect_row(ask({0.8, 0.2, 0.59})[0], {0, 0, 1, -0.01});
  expect_row(ask({0.22, 0.21, 0.89})[0], {0, 0, -1, 0.01});

  expect_row(ask({0.22, 0.21, 0.8}, {0, 0, 0.4})[2], {0, 0, -1, 0.25});
  expect_row(ask({0.22, 0.21, 0.95}, {0, 0, -1})[2], {0, 0, 1, 0.05});
  expect_row(ask({0.8, 0.8, 0.1}, {0, 0, -0.2})[2], {0, 0, 1, 0.5});
  EXPECT_GT(ask({0.8, 0.8, 0.8}, {0.1, 0, 0})[2].w, 1);
}

TEST_F(SolidQueries, PassAnImpulseToWhateverWasFound) {
  for (const glm::vec3& point : {glm::vec3(0.1, 0.5, 0.21), glm::vec3(0.8, 0.2, 0.39),
                                 glm::vec3(0.22, 0.21, 0.89), glm::vec3(0.8, 0.8, 0.8)})
    ask(point);
  context->queue().write_record(all.surfaces().time_step, collision::TimeStep{step, step});
  all.take_fluid_loads(solids::Solids::Shares::whole);
  all.step();
  const double impulse = 2 * particle_mass;
  const std::vector<BodyState> states = all.read_bodies(device.context()).get();
  EXPECT_NEAR(states.at(0).mass * states.at(0).velocity[2], impulse, 1e-6);
  EXPECT_NEAR(states.at(1).fluid_force[2] * step, impulse, 1e-6);
  EXPECT_NEAR(states.at(1).fluid_torque[1] * step, 0.05 * impulse, 1e-6);
  const auto& deformables = all.deformables();
  ASSERT_TRUE(deformables);
  EXPECT_NEAR(deformables ? deformables->read().at(0).momentum[2] : 0, impulse, 0.02 * impulse);
}

}  // namespace
}  // namespace myriad
