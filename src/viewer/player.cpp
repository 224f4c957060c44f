#include "viewer/player.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/triangles.hpp"
#include "myriad/error.hpp"
#include "world/picture_room.hpp"

namespace myriad::viewer {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double stepping_seconds = 0.025;  // Of wall time between two pictures
constexpr double longest_advance = 0.05;    // Simulated seconds

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// The eye may be behind a wall or a vessel's near side, which the picture leaves out, so the ray starts near
// the point.
std::string body_under(const World& world, const Ray& ray, const Vec3& point) {
  const glm::dvec3 start = glm::mix(geometry::to_glm(point), geometry::to_glm(ray.origin), 0.005);
  const std::optional<RayHit> hit = world.raycast(geometry::to_vec3(start), ray.direction);
  const auto& colliders = world.scene().colliders;
  return hit && std::ranges::count(colliders, hit->name, &Collider::name) == 0 ? hit->name : "";
}

}  // namespace

Player::Player(Device device, Scene scene, const RenderOptions& size)
    : device_(std::move(device)),
      scene_(world::with_pictures(std::move(scene), size)),
      live_(std::make_unique<Live>(device_, scene_, size)) {}

void Player::reset() {
  let_go();
  const Camera camera = renderer().camera();
  const Style style = renderer().style();
  const RenderOptions size = renderer().size();
  live_.reset();  // There may be no room for two.
  live_ = std::make_unique<Live>(device_, world::with_pictures(scene_, size), size);
  renderer().set_camera(camera);
  renderer().set_style(style);
  readings_ = {};
  stop_ = 0;
}

void Player::set_paused(bool paused) {
  is_paused_ = paused;
  stop_ = 0;
}

void Player::step() {
  const double fps = scene_.simulation.fps;
  is_paused_ = true;
  stop_ = (std::floor(std::max(world().time(), stop_) * fps + 1e-6) + 1) / fps;
}

void Player::advance(double seconds, bool times_stages) {
  if (!readings_.failure.empty()) return;
  const double before = world().time();
  try {
    simulate(is_paused_ ? stop_ : before + std::min(seconds, longest_advance));
    if (times_stages && seconds_since(timed_at_) > 1) time_stages();
    readings_.statistics = world().statistics();
  } catch (const SimulationError& error) {
    readings_.failure = error.what();
    is_paused_ = true;
  }
  if (pointer_stirrer_) pointer_stirrer_->follow(world().time() - before);
  if (seconds > 0) readings_.speed = std::lerp(readings_.speed, (world().time() - before) / seconds, 0.2);
}

void Player::simulate(double until) {
  World& world = live_->world;
  if (until <= world.time()) return;
  if (grip_ && pointer_stirrer_) grip_->target = pointer_stirrer_->stirrer().center;
  world.set_grip(grip_);
  world.set_stirrer(pointer_stirrer_ && !grip_ ? std::optional(pointer_stirrer_->stirrer()) : std::nullopt);
  device_.finish();
  const auto start = Clock::now();
  const std::uint64_t first = world.steps();
  world.advance_to(until, first + static_cast<std::uint64_t>(steps_per_frame_));
  const double rate = static_cast<double>(world.steps() - first) / std::max(seconds_since(start), 1e-6);
  steps_per_frame_ = std::clamp(rate * stepping_seconds, 1.0, 2 * steps_per_frame_);
}

void Player::time_stages() {
  if (!is_paused_) readings_.step_stages = live_->world.profile(1);
  readings_.picture_stages = renderer().profile();
  timed_at_ = Clock::now();
}

bool Player::touch(double x, double y) {
  using enum Sight::Kind;
  const std::optional<Sight> sight = is_paused_ ? std::nullopt : renderer().sight_at(x, y);
  if (!sight || sight->kind == floor || sight->kind == collider) return false;
  const Ray ray = renderer().ray_through(x, y);
  const std::string name = sight->kind == body ? body_under(world(), ray, sight->point) : "";
  if (sight->kind == body && name.empty()) return false;
  const Stirrer sphere = pointer_stirrer_.emplace(world(), renderer(), x, y).stirrer();
  if (sight->kind <= soft_body) grip_ = {sphere.center, sphere.radius, sphere.center, name};
  return true;
}

void Player::drag_to(double x, double y) {
  if (pointer_stirrer_) pointer_stirrer_->aim(renderer().ray_through(x, y));
}

void Player::let_go() {
  pointer_stirrer_.reset();
  grip_.reset();
  live_->world.set_grip(std::nullopt);
}

GpuImage Player::draw() {
  if (readings_.failure.empty()) return picture_ = renderer().draw_on_gpu();
  // A resize has freed the last picture.
  const auto [width, height] = renderer().size();
  if (width != picture_.width || height != picture_.height) picture_ = {width, height};
  return picture_;
}

}  // namespace myriad::viewer
