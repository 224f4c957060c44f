#include "particles/support.hpp"
#include "support/evidence.hpp"

namespace myriad::test {
namespace {

MYRIAD_IN_BOTH_PRECISIONS(PlainMotion);

glm::dvec3 shift_of(const PlainParticle& before, const PlainParticle& after) {
  return to_vector(after.position) - to_vector(before.position);
}

TEST_P(PlainMotion, IsAParabolaUnderGravity) {
  cloud().velocity = {1, -0.5, 3};
  double worst = 0;
  follow(0.7, [&](const auto& before, const auto& after) {
    worst = std::max(
        worst, glm::distance(shift_of(before, after), glm::dvec3(0.7, -0.35, 2.1 - gravity * 0.49 / 2)));
    EXPECT_LT(glm::distance(to_vector(after.velocity), glm::dvec3(1, -0.5, 3 - gravity * 0.7)), 3e-3);
  });
  expect_error("Plain particles: the worst after a throw of 0.7 s", 1e3 * worst, 1, "mm");
}

TEST_P(PlainMotion, RelaxesToTheWindAtAnyDrag) {
  motion().wind = {1, 0, 0.5};
  for (const double drag : {0.01, 4.0, 100.0, 1e6}) {
    motion().drag = drag;
    const glm::dvec3 terminal = to_vector(motion().wind) - glm::dvec3(0, 0, gravity / drag);
    const double gained = -std::expm1(-drag * 0.5);
    follow(0.5, [&](const auto& before, const auto& after) {
      EXPECT_LT(glm::distance(to_vector(after.velocity), terminal * gained), 2e-3) << drag;
      EXPECT_LT(glm::distance(shift_of(before, after), terminal * (0.5 - gained / drag)), 1e-3) << drag;
    });
  }
}

TEST_P(PlainMotion, NeitherDriftsNorFreezes) {
  // A step moves a thousandth of the finest position that compact storage has.
  scene.domain.max = {1000, 1000, 1000};
  scene.simulation.gravity = {0, 0, 0};
  cloud() = {20'000, Sphere{{900, 900, 900}, 10}, {1.5e-5, 0, -1.5e-5}};
  glm::dvec3 mean(0);
  follow(4, [&](const auto& before, const auto& after) {
    mean += shift_of(before, after) / 20'000.0;
    EXPECT_EQ(after.position[1], before.position[1]);
  });
  for (const double drift : {mean.x, -mean.z})
    expect_error("Plain particles: the mean drift at 1/1,000 of the compact resolution a step",
                 drift / 6e-5 - 1, 0.02);
}

TEST_P(PlainMotion, AddsUpAFaintForceBesideAHighSpeed) {
  scene.domain.periodic[0] = true;
  scene.simulation.gravity = {0, 0, -0.01};
  cloud().velocity = {50, 0, 0};
  double mean = 0;
  follow(2, [&](const auto& before, const auto& after) {
    mean += after.velocity[2] / 2000;
    EXPECT_NEAR(after.position[0], before.position[0], 1e-3);  // After 25 laps
  });
  EXPECT_NEAR(mean, -0.02, 0.02 * 0.02);
}

TEST_P(PlainMotion, BouncesToTheHeightThatRestitutionGives) {
  cloud().shape = Box{{1.9, 1.9, 2}, {2.1, 2.1, 2.0001}};
  for (const double floor : {0.0, 1.0}) {
    if (floor > 0) scene.colliders = {{Box{{1, 1, floor}, {3, 3, floor}}}};
    for (const double restitution : {1.0, 0.6}) {
      motion().restitution = restitution;
      double worst = 0;
      follow(std::sqrt(2 * (2 - floor) / gravity) * (1 + restitution), [&](const auto&, const auto& after) {
        worst =
            std::max(worst, std::abs(after.position[2] - floor - restitution * restitution * (2 - floor)));
      });
      expect_error("Plain particles: the worst height of a bounce from 1 or 2 m", 1e3 * worst, 2, "mm");
    }
  }
}

TEST_P(PlainMotion, SlidesToRestAsCoulombSays) {
  cloud() = {100, Box{{0.5, 1, 0}, {0.6, 3, 1e-5}}, {3, 0, 0}, false, {.friction = 0.3}};
  follow(1.5, [](const auto& before, const auto& after) {
    EXPECT_NEAR(shift_of(before, after).x, 9 / (2 * 0.3 * gravity), 0.01);
    EXPECT_LT(glm::length(to_vector(after.velocity)) + after.position[2], 1e-4);
  });
}

TEST_P(PlainMotion, NeverCrossesASolidAndKeepsItsSpeedIfElastic) {
  scene.simulation.gravity = {0, 0, 0};
  scene.colliders = {
      {Box{{3, 0, 0}, {3, 4, 4}}}, {Sphere{{1, 1, 1}, 0.9}}, {Box{{0.5, 2.5, 0}, {1.5, 3.5, 3}}}};
  motion() = {.spread = 300, .restitution = 1};
  for (const int dimensions : {3, 2}) {
    scene.simulation.dimensions = dimensions;
    follow(1, [&](const auto& before, const auto& after) {
      const glm::dvec3 point = to_vector(after.position);
      const bool flat = dimensions == 2;
      EXPECT_TRUE(point.x >= 0 && point.x < 3 && point.y >= 0 && point.y <= (flat ? 0 : 4) && point.z >= 0 &&
                  point.z <= 4);
      EXPECT_GE(glm::distance(point, glm::dvec3(1, flat ? 0 : 1, 1)), 0.9);
      EXPECT_FALSE(std::abs(point.x - 1) < 0.5 && (flat || std::abs(point.y - 3) < 0.5) && point.z < 3);
      EXPECT_NEAR(glm::length(to_vector(after.velocity)), glm::length(to_vector(before.velocity)), 0.3);
    });
  }
}

TEST_P(PlainMotion, SettlesInAWedgeWithoutLeaking) {
  scene.colliders = {{Sphere{{1, 2, 0}, 1.2}}, {Sphere{{3, 2, 0}, 1.2}}};
  motion().friction = 0.1;
  follow(4, [](const auto&, const auto& after) {
    for (const double x : {1.0, 3.0})
      EXPECT_GE(glm::distance(to_vector(after.position), glm::dvec3(x, 2, 0)), 1.2);
    EXPECT_LT(after.position[2], 0.7);
  });
}

TEST_P(PlainMotion, InTurbulenceHasItsSpeedAndStaysEvenlySpread) {
  scene.simulation.gravity = {0, 0, 0};
  scene.domain.max = {40, 40, 40};
  cloud() = {
      20'000, Box{{10, 10, 10}, {30, 30, 30}}, {}, false, {.drag = 1e4, .turbulence = 1.5, .eddy_size = 1}};
  double squares = 0;
  std::array<int, 512> counts{};  // In cubes of 1 m
  follow(0.5, [&](const auto&, const auto& after) {
    squares += std::pow(glm::length(to_vector(after.velocity)), 2) / 20'000;
    const glm::ivec3 cube = glm::floor(to_vector(after.position) - 16.0);
    if (glm::clamp(cube, 0, 7) == cube) ++counts.at(64 * cube.x + 8 * cube.y + cube.z);
  });
  EXPECT_NEAR(std::sqrt(squares), 1.5, 0.05);
  double variance = 0;
  for (const int count : counts) variance += std::pow(count - 2.5, 2) / 512;
  EXPECT_NEAR(variance, 2.5, 0.5);  // Poisson's; a flow with divergence would clump them.
}

TEST_P(PlainMotion, FollowsTheUsersForce) {
  scene.simulation.gravity = {0, 0, 0};
  // The engine has its own `fly`, `arena` and `TURN`.
  motion().force = {"spring.wgsl", 1, R"(
    const TURN = 6.283185307;
    const arena = vec3f(2.0);
    fn fly(position: vec3f) -> vec3f { return TURN * TURN * (arena - position); }
    fn force(particle: Particle) -> vec3f { return fly(particle.position); })"};
  follow(5.5, [](const auto& before, const auto& after) {
    EXPECT_LT(glm::distance(to_vector(after.position), 4.0 - to_vector(before.position)), 1e-3);
  });

  motion().force = {"mine.wgsl", 1,
                    "fn force(p: Particle) -> vec3f { return vec3f(p.time, p.age, f32(p.id % 2u)); }"};
  follow(1, [](const auto&, const auto& after) {
    EXPECT_LT(glm::distance(to_vector(after.velocity), glm::dvec3(0.5, 0.5, after.id % 2)), 1e-3);
  });
}

TEST_P(PlainMotion, IsNotChangedByAForceThatHidesBuiltIns) {
  motion().drag = 200;
  motion().force = {"hiding.wgsl", 1, R"(
    const length = 3.0;
    struct Rod { length: f32 }
    fn exp(x: f32) -> f32 { return x; }
    fn force(particle: Particle) -> vec3f { return vec3f(exp(Rod(length).length), 0.0, 0.0); })"};
  follow(0.2, [](const auto&, const auto& after) {
    EXPECT_LT(glm::distance(to_vector(after.velocity), glm::dvec3(3, 0, -gravity) / 200.0), 1e-5);
  });
}

TEST_P(PlainMotion, ReportsAFaultyForce) {
  motion().force = {"mine.wgsl", 1, "fn force(particle: Particle) -> vec3f {\n  return particle.speed;\n}"};
  EXPECT_THAT([&] { estimate(device, scene); }, throws<InputError>("mine.wgsl:2:", "speed"));
  motion().force = {"mine.wgsl", 1, "\nfn force(particle: Particle) -> f32 { return 1.0; }\nfn main() {}"};
  EXPECT_THAT([&] { World(device, scene); }, throws<InputError>("mine.wgsl:3:", "main"));
  for (const char* text :
       {"\nfn force(position: vec3f) -> vec3f { return position; }",
        "\nfn force(particle: Particle) -> f32 { return 1.0; }",
        "\nfn force(particle: Particle) -> vec2f { return vec2f(); }",
        "\nfn force() -> vec3f { return vec3f(); }", "\nfn force(particle: Particle) {}"}) {
    motion().force = {"mine.wgsl", 1, text};
    EXPECT_THAT([&] { World(device, scene); },
                throws<InputError>("mine.wgsl:2:", "must be fn force(particle: Particle) -> vec3f"));
  }
  motion().force = {
      "mine.wgsl", 1,
      "\noverride k: f32;\nfn force(particle: Particle) -> vec3f { let x = k; return vec3f(x); }"};
  EXPECT_THAT([&] { World(device, scene); }, throws<InputError>("mine.wgsl:2:", "override"));

  motion().force = {"mine.wgsl", 1,
                    "fn force(particle: Particle) -> vec3f { return vec3f(sqrt(0.1 - particle.time)); }"};
  World world(device, scene);
  EXPECT_THAT([&] { world.advance_to(1); },
              throws<SimulationError>("particles[0] blew up at t = 0.104", "mine.wgsl"));
  EXPECT_THROW(plain_of(world), SimulationError);
}

}  // namespace
}  // namespace myriad::test
