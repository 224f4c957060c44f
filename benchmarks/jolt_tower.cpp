// Times Jolt Physics on the scene of `myriad bench --case bodies`, with every core. The arguments are
// overrides.
#include <Jolt/Jolt.h>  // Before Jolt's other headers

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <fmt/format.h>
#include <chrono>
#include <iostream>
#include <myriad/scene_file.hpp>

#include "myriad/tower_scene.hpp"

namespace {

constexpr JPH::ObjectLayer fixed = 0;
constexpr JPH::ObjectLayer moving = 1;

class Layers final : public JPH::BroadPhaseLayerInterface {
 public:
  JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
  }
};

JPH::Vec3 to_jolt(const myriad::Vec3& vector) {
  return {static_cast<float>(vector[0]), static_cast<float>(vector[1]), static_cast<float>(vector[2])};
}

void add_walls(JPH::BodyInterface& bodies, const myriad::Domain& domain) {
  const JPH::Vec3 size = to_jolt(domain.max) - to_jolt(domain.min);
  for (const JPH::Vec3 axis : {JPH::Vec3::sAxisX(), JPH::Vec3::sAxisY(), JPH::Vec3::sAxisZ()}) {
    for (const float side : {-1.0F, 1.0F}) {
      JPH::BodyCreationSettings wall(new JPH::BoxShape(size / 2),
                                     to_jolt(domain.min) + size / 2 + side * axis * size,
                                     JPH::Quat::sIdentity(), JPH::EMotionType::Static, fixed);
      wall.mFriction = static_cast<float>(domain.friction);
      bodies.CreateAndAddBody(wall, JPH::EActivation::DontActivate);
    }
  }
}

void add_cubes(JPH::BodyInterface& bodies, const myriad::Body& cube) {
  const auto& box = std::get<myriad::Box>(cube.shape);
  const myriad::Repeat repeat = cube.repeat.value_or(myriad::Repeat{});
  const JPH::Vec3 half = (to_jolt(box.max) - to_jolt(box.min)) / 2;
  JPH::BodyCreationSettings settings(new JPH::BoxShape(half), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                                     JPH::EMotionType::Dynamic, moving);
  settings.mAngularVelocity = to_jolt(cube.spin) * JPH::DegreesToRadians(1);
  settings.mFriction = static_cast<float>(cube.friction);
  settings.mLinearDamping = settings.mAngularDamping = 0;
  settings.mAllowSleeping = false;
  for (int z = 0; z < repeat.count[2]; ++z) {
    for (int y = 0; y < repeat.count[1]; ++y) {
      for (int x = 0; x < repeat.count[0]; ++x) {
        settings.mPosition =
            to_jolt(box.min) + half + to_jolt({1.0 * x, 1.0 * y, 1.0 * z}) * to_jolt(repeat.step);
        bodies.CreateAndAddBody(settings, JPH::EActivation::Activate);
      }
    }
  }
}

}  // namespace

int main(int count, char** arguments) try {
  const std::vector<std::string> overrides(arguments + 1, arguments + count);
  const myriad::Scene scene = myriad::parse_scene(myriad::app::tower_scene, "tower.toml", overrides).scene;
  const auto cubes = static_cast<JPH::uint>(myriad::count_bodies(scene));

  JPH::RegisterDefaultAllocator();
  JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
  JPH::TempAllocatorImplWithMallocFallback scratch(2000U << 20U);
  JPH::JobSystemThreadPool jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers);
  const Layers layers;
  const JPH::ObjectVsBroadPhaseLayerFilter every_layer;
  const JPH::ObjectLayerPairFilter every_pair;
  JPH::PhysicsSystem system;
  system.Init(cubes + 6, 0, 16 * cubes, 8 * cubes, layers, every_layer, every_pair);
  system.SetGravity(to_jolt(scene.simulation.gravity));
  add_walls(system.GetBodyInterface(), scene.domain);
  add_cubes(system.GetBodyInterface(), scene.bodies.front());
  system.OptimizeBroadPhase();

  const auto frames = static_cast<int>(scene.simulation.duration * scene.simulation.fps);
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; frame < frames; ++frame)
    if (system.Update(static_cast<float>(1 / scene.simulation.fps), 1, &scratch, &jobs) !=
        JPH::EPhysicsUpdateError::None)
      throw std::runtime_error("one of Jolt's lists is full");
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  std::cout << fmt::format("Jolt, {} bodies on {} threads: {:.1f} ms for each of {} frames\n", cubes,
                           jobs.GetMaxConcurrency(), taken.count() / frames, frames);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
