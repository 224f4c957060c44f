#pragma once

#include "scene/bodies.hpp"
#include "scene/claims.hpp"
#include "system/contents.hpp"

namespace myriad::world {

/// Keeps a scene's list of bodies in step with the slots that its solids have. The founders are the entries
/// that the world was laid out with. Each later entry is one body, whose slot is used again once it is
/// removed.
class Roster {
 public:
  /// The scene must outlive this.
  Roster(Scene& scene, std::size_t founders);

  std::size_t founders() const { return founders_; }
  std::uint64_t changes() const { return changes_; }
  /// Also of one that was removed, if the scene still names it.
  std::optional<std::uint32_t> number_of(const std::string& name) const { return numbers_.find(name); }

  struct Slot {
    std::size_t entry;
    std::uint32_t number;
  };
  Slot free_slot(const system::SolidSet& solids) const;
  /// For a body that has none.
  std::string name_for(const Slot& slot);
  /// Throws a SceneError unless the body can join the scene.
  void check(const Body& body);
  void enter(const Slot& slot, Body body);
  /// Frees the name, unless it is that of a copy or the scene refers to it.
  void strike(const std::string& name);

 private:
  const scene::Claims& claims();

  Scene* scene_;
  std::size_t founders_;
  std::uint32_t first_spawned_;  ///< The number of the first body past the founders
  scene::BodyNumbers numbers_;
  std::optional<scene::Claims> claims_;  ///< Once they are needed
  std::uint64_t changes_ = 0;
};

}  // namespace myriad::world
