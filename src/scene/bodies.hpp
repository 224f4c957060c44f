#pragma once
// A scene's bodies with their repeats. These are numbered in the scene's order, each followed by its copies.

#include <map>

#include "myriad/scene.hpp"

namespace myriad::scene {

/// 1 for a body that is not repeated.
std::uint32_t copies_of(const Body& body);
/// m
Vec3 shift_of_copy(const Body& body, std::uint32_t copy);
Box box_around_copies(const Body& body);
/// `name` is the body's own, or what stands for it.
MYRIAD_INTERNAL_API std::string name_of_copy(const Body& body, const std::string& name, std::uint32_t copy);
MYRIAD_INTERNAL_API void add_body_names(std::vector<std::string>& names, const Scene& scene);

/// Finds bodies' numbers by their names.
class BodyNumbers {
 public:
  explicit BodyNumbers(const Scene& scene);
  std::optional<std::uint32_t> find(std::string_view name) const;
  /// The same among the copies alone.
  std::optional<std::uint32_t> find_copy(std::string_view name) const;

  /// `index` is its place in the scene's list, and `first` its number.
  void add(const Body& body, std::size_t index, std::uint32_t first);
  /// Forgets a body that is not repeated, and returns its place in the list. A copy stays.
  std::optional<std::size_t> erase(const std::string& name);

 private:
  struct Entry {
    std::size_t index;
    std::uint32_t first;
    std::uint32_t copies;  ///< 0 unless it is repeated
  };
  std::map<std::string, Entry, std::less<>> entries_;
};

inline std::optional<std::uint32_t> find_body(const Scene& scene, std::string_view name) {
  return BodyNumbers(scene).find(name);
}

}  // namespace myriad::scene
