#include <fmt/format.h>
#include <cctype>
#include <map>

#include "myriad/error.hpp"
#include "scene/check_values.hpp"
#include "scene/names.hpp"

namespace myriad::scene {
namespace {

constexpr std::size_t max_name_bytes = 100;

void check_file_name(const std::string& key, const std::string& name) {
  if (name.size() > max_name_bytes)
    throw SceneError(key, fmt::format("may have at most {} bytes", max_name_bytes));
  if (name.starts_with('.') || name.find_first_of(R"(/\:*?"<>|)") != std::string::npos ||
      std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
    throw SceneError(
        key,
        R"(names files, so it must not start with a dot, or hold a control character or any of / \ : * ? " < > |)");
}

/// Some file systems do not tell upper from lower case.
class Claims {
 public:
  void add(const std::string& list, const auto& solids, const std::string& kind, bool names_files) {
    std::vector<std::string> names;
    add_names(names, solids, kind);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto owner = fmt::format("{}[{}]", list, i);
      if (names_files) check_file_name(owner + ".name", names[i]);
      std::string folded = names[i];
      for (char& c : folded) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      const auto [found, is_new] = owners_.try_emplace(folded, owner);
      if (!is_new && names_files)
        throw SceneError(owner + ".name", fmt::format("\"{}\" already names {}", names[i], found->second));
    }
  }

 private:
  std::map<std::string, std::string> owners_{{"fluid", "the fluid's frames"},
                                             {"particles", "the plain particles' frames"},
                                             {"view", "the pictures"}};
};

void check_carrier(const std::string& key, const std::string& name, std::ptrdiff_t matches,
                   const char* kinds) {
  if (name.empty() || matches == 1) return;
  throw SceneError(key,
                   fmt::format("{} {} is named \"{}\"", matches == 0 ? "no" : "more than one", kinds, name));
}

void check_pins(const Scene& scene, const std::string& list, const auto& solids) {
  for (std::size_t i = 0; i < solids.size(); ++i)
    for (std::size_t pin = 0; pin < solids[i].pin.size(); ++pin) {
      const std::string& name = solids[i].pin[pin].to;
      check_carrier(fmt::format("{}[{}].pin[{}].to", list, i, pin), name,
                    std::ranges::count(scene.colliders, name, &Collider::name), "collider");
    }
}

}  // namespace

void check_names(const Scene& scene) {
  Claims claims;
  // Unless it names a file, a collider's name is any label.
  claims.add("colliders", scene.colliders, "collider", scene.output.solids);
  claims.add("bodies", scene.bodies, "body", true);
  claims.add("cloths", scene.cloths, "cloth", true);
  claims.add("soft_bodies", scene.soft_bodies, "soft_body", true);
  check_pins(scene, "cloths", scene.cloths);
  check_pins(scene, "soft_bodies", scene.soft_bodies);
  for (std::size_t i = 0; i < scene.probes.size(); ++i) {
    const std::string& name = scene.probes[i].on;
    check_carrier(
        fmt::format("probes[{}].on", i), name,
        std::ranges::count(scene.colliders, name, &Collider::name) + (find_body(scene, name) ? 1 : 0),
        "collider or body");
  }
}

}  // namespace myriad::scene
