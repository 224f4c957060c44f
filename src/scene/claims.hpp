#pragma once

#include <map>

#include "myriad/scene.hpp"

namespace myriad::scene {

/// The names that a scene's solids have in output. Some file systems do not tell upper from lower case.
class Claims {
 public:
  /// Throws a SceneError for a name that two have, or that no file can have.
  explicit Claims(const Scene& scene);

  /// The same for one more, whose table has the key `owner`.
  void require_free(const std::string& owner, const std::string& name) const;
  bool is_free(const std::string& name) const;
  void add(const std::string& owner, const std::string& name);
  void release(const std::string& name);

 private:
  std::map<std::string, std::string> owners_{{"fluid", "the fluid's frames"},
                                             {"particles", "the plain particles' frames"},
                                             {"view", "the pictures"}};
};

}  // namespace myriad::scene
