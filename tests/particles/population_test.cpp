#include <set>

#include "myriad/particle_vertices.hpp"
#include "myriad/renderer.hpp"
#include "particles/support.hpp"
#include "support/homes.hpp"

namespace myriad::test {
namespace {

MYRIAD_IN_BOTH_PRECISIONS(Population);

Emitter fountain(double rate) {
  return {.emits = Emits::particles, .center = {2, 2, 0}, .radius = 0.2, .velocity = {0, 0, 5}, .rate = rate};
}

auto counts(std::uint64_t seeded, std::uint64_t emitted, std::uint64_t removed) {
  return testing::AllOf(testing::Field("seeded", &Statistics::seeded, seeded),
                        testing::Field("emitted", &Statistics::emitted, emitted),
                        testing::Field("removed", &Statistics::removed, removed),
                        testing::Field("particles", &Statistics::particles, seeded + emitted - removed));
}

TEST_P(Population, FillsWhatIsFreeOfItsShapeEvenly) {
  cloud() = {40'000, Sphere{{0, 2, 2}, 1}};
  scene.colliders = {{Box{{0, 0, 0}, {4, 4, 2}}}};
  const auto all = plain_of(World(device, scene));
  ASSERT_EQ(all.size(), 40'000);
  EXPECT_EQ(all.back().id, 39'999);
  glm::dvec3 mean(0);
  for (const PlainParticle& particle : all) mean += to_vector(particle.position) / 40'000.0;
  EXPECT_LT(glm::distance(mean, glm::dvec3(3 / 8.0, 2, 2 + 3 / 8.0)), 0.01);

  scene.simulation.seed = 1;
  EXPECT_NE(plain_of(World(device, scene))[0].position, all[0].position);
  cloud().shape = Sphere{{2, 2, 1}, 0.5};
  EXPECT_THAT([&] { World(device, scene); }, throws<SceneError>("particles[0]", "inside a collider"));
}

// A wide stream falls out of the domain, but for the few that a small ledge catches.
TEST_P(Population, OfAnEmitterTakesMemoryOnlyForTheLivingAndStragglersStayTheSame) {
  scene.simulation.duration = 16;
  scene.simulation.particle_step = 0.05;
  scene.domain.open_min[2] = true;
  scene.colliders = {{Box{{1.8, 1.8, 0}, {2, 2, 0.2}}}};
  scene.particles.clear();
  scene.emitters = {{.emits = Emits::particles,
                     .center = {2, 2, 0.5},
                     .radius = 1.5,
                     .velocity = {0, 0, -1},
                     .rate = 4000,
                     .motion = {.restitution = 0}}};
  World world(device, scene);
  world.advance_to(4);
  const auto early = plain_of(world);
  const std::uint64_t early_bytes = device.memory().bytes;
  world.advance_to(12);
  const auto late = plain_of(world);
  EXPECT_LT(device.memory().bytes, early_bytes + std::uint64_t{4000} * 32);
  EXPECT_LE(world.statistics().chunks, 4);
  ASSERT_GT(early.size(), 50);
  for (std::size_t index = 0; index < 50; ++index) {
    EXPECT_EQ(late[index].id, early[index].id);
    EXPECT_LT(glm::distance(to_vector(late[index].position), to_vector(early[index].position)), 1e-3);
  }
  ParticleVertices shown(world, {.plain = true});
  shown.update();
  std::vector<ParticleVertex> vertices = shown.read_later().get();
  std::ranges::sort(vertices, {}, &ParticleVertex::id);
  EXPECT_TRUE(std::ranges::equal(vertices, late, {}, &ParticleVertex::id, &PlainParticle::id));

  // With batches so large that none is gathered before the end.
  Scene longer = scene;
  longer.simulation.duration = 10'000;
  World whole(device, longer);
  whole.advance_to(16);
  World resumed = reloaded(world, Device({.max_binding_bytes = min_binding_bytes}));
  for (World* other : {&world, &resumed}) {
    other->advance_to(16);
    EXPECT_EQ(other->state_hash(), whole.state_hash());
  }
}

TEST_P(Population, IsEmittedAtItsRateInAnEvenStream) {
  scene.particles.clear();
  scene.emitters = {fountain(10'000)};
  scene.emitters[0].start = 0.1;
  scene.emitters[0].stop = 0.4;
  World world(device, scene);
  world.advance_to(0.1);
  EXPECT_THAT(world.statistics(), counts(0, 0, 0));
  world.advance_to(0.5);
  EXPECT_THAT(world.statistics(), counts(0, 3000, 0));
  double squares = 0;
  for (const PlainParticle& particle : plain_of(world)) {
    const double age = 0.4 - (static_cast<double>(particle.id) + 0.5) / 10'000;
    ASSERT_NEAR(particle.position[2], 5 * age - gravity * age * age / 2, 1e-3);
    squares += std::pow(std::hypot(particle.position[0] - 2, particle.position[1] - 2), 2) / 3000;
  }
  EXPECT_NEAR(squares, 0.2 * 0.2 / 2, 1e-3);
}

TEST_P(Population, DiesAtItsLifetimeOrRespawns) {
  motion().lifetime = 0.5;
  World mortal(device, scene);
  mortal.advance_to(0.499);
  EXPECT_THAT(mortal.statistics(), counts(2000, 0, 0));
  mortal.advance_to(0.5);
  EXPECT_THAT(mortal.statistics(), counts(2000, 0, 2000));
  EXPECT_TRUE(plain_of(mortal).empty());

  cloud().respawn = true;
  World lasting(device, scene);
  for (const std::uint64_t reborn : {400, 2000, 9200}) {
    lasting.advance_to(static_cast<double>(reborn) / 4000);
    EXPECT_THAT(lasting.statistics(), counts(2000, reborn, reborn));
    EXPECT_EQ(plain_of(lasting).front().id, reborn);
  }

  motion().lifetime = 1e-3;  // Less than a step
  World fleeting(device, scene);
  fleeting.advance_to(0.01);
  EXPECT_THAT(fleeting.statistics(), counts(2000, 20'000, 20'000));
}

TEST_P(Population, LeavesBySinksAndOpenSidesAtAnySpeed) {
  scene.particles.push_back(cloud());
  cloud().velocity = {1000, 0, 0};
  scene.sinks = {{Box{{3, 0, 0}, {3.001, 4, 4}}}};
  scene.domain.open_min[2] = true;
  World world(device, scene);
  world.advance_to(0.01);
  EXPECT_THAT(world.statistics(), counts(4000, 0, 2000));
  for (const PlainParticle& particle : plain_of(world)) ASSERT_EQ(particle.id % 2, 1);
  world.advance_to(1);
  EXPECT_THAT(world.statistics(), counts(4000, 0, 4000));
}

TEST_P(Population, TakesMemoryOnlyForTheLiving) {
  scene.particles.clear();
  scene.emitters = {fountain(100'000)};
  scene.emitters[0].motion.lifetime = 0.2;
  scene.simulation.duration = 5;
  World world(device, scene);
  world.advance_to(5);
  EXPECT_THAT(world.statistics(), counts(0, 500'000, 480'000));
  EXPECT_LT(device.memory().peak_bytes, 20'000 * 32 * 2 + (1 << 20));

  scene.emitters[0] = fountain(1e12);
  EXPECT_THAT([&] { World(device, scene); }, throws<SceneError>("emitters[0].rate", "need at least"));
}

TEST_P(Population, HasUniqueIdsAndOneHashUnderAnyCapAndPause) {
  cloud().count = 9000;
  cloud().respawn = true;
  motion() = {.lifetime = 0.2, .spread = 3, .drag = 2, .turbulence = 1};
  motion().force = {.text = "fn force(particle: Particle) -> vec3f { return vec3f(particle.age); }"};
  scene.emitters = {fountain(30'000)};
  scene.sinks = {{Sphere{{2, 2, 1}, 0.1}}};
  scene.fluid = {.spacing = 0.2, .volumes = {{Box{{0, 0, 0}, {1, 1, 1}}}}};
  World straight(device, scene);
  straight.advance_to(0.31);
  World paused(Device({.max_binding_bytes = 2 * min_binding_bytes}), scene);
  for (std::uint64_t step = 1; !paused.advance_to(0.31, step); step += 3) EXPECT_EQ(paused.steps(), step);
  EXPECT_EQ(paused.state_hash(), straight.state_hash());

  std::set<std::uint64_t> ids;
  for (const PlainParticle& particle : plain_of(paused)) ids.insert(particle.id);
  EXPECT_EQ(ids.size(), paused.statistics().plain_particles);
  EXPECT_GT(paused.statistics().removed, 9000 * 0.31 / 0.2);
}

TEST_P(Population, IsDrawn) {
  cloud() = {50'000, Sphere{{2, 2, 2}, 0.6}};
  const World world(device, scene);
  motion().lifetime = 0.01;
  World gone(device, scene);
  gone.advance_to(0.01);
  const auto shows_particles = [](const World& drawn) {
    Renderer renderer(drawn, {101, 101});
    renderer.draw();
    return renderer.sight_at(50.5, 50.5).value_or(Sight{}).kind == Sight::Kind::particles;
  };
  EXPECT_TRUE(shows_particles(world));
  EXPECT_FALSE(shows_particles(gone));
}

}  // namespace
}  // namespace myriad::test
