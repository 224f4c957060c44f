#pragma once

// A unit cube in every format, as exporters write it.

#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

namespace myriad::test {

using Json = nlohmann::json;
/// File names and contents.
using Samples = std::map<std::string, std::string>;

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes()};
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

/// The coordinates of the cube's corners. The bits of a corner's number are its x, y and z.
template <class Number = float>
std::vector<Number> cube_corners(Number side = 1) {
  std::vector<Number> coordinates;
  coordinates.reserve(24);
  for (int bit = 0; bit < 24; ++bit) coordinates.push_back((bit / 3 >> bit % 3 & 1) != 0 ? side : 0);
  return coordinates;
}
std::vector<std::uint16_t> cube_indices();

std::string cube_as_text_stl(double x = 0);
Samples obj_cubes();
Samples stl_cubes();
Samples ply_cubes();

/// A glTF file under construction. It starts with the cube as mesh 0, on node 0.
struct Gltf {
  Gltf();

  std::size_t add_view(const std::string& bytes);
  template <class Number>
  std::size_t add(const std::vector<Number>& numbers, const std::string& type, bool normalized = false) {
    const int whole = 5120 + (sizeof(Number) == 2 ? 2 : 0) + (std::is_signed_v<Number> ? 0 : 1);
    return add_accessor(bytes_of(numbers), numbers.size(), std::is_floating_point_v<Number> ? 5126 : whole,
                        type, normalized);
  }
  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  /// Adds an animation of one second, from the first half of `values` to the second.
  void animate(std::size_t node, const std::string& path, const std::vector<float>& values);
  /// Gives every vertex these joints and weights, four to a set.
  template <class Weight>
  void bind(int set, const std::vector<std::uint8_t>& joints, const std::vector<Weight>& weights) {
    primitive()["attributes"]["JOINTS_" + std::to_string(set)] = add(for_each_corner(joints), "VEC4");
    primitive()["attributes"]["WEIGHTS_" + std::to_string(set)] =
        add(for_each_corner(weights), "VEC4", std::is_integral_v<Weight>);
  }
  std::string glb() const;

  Json json;
  std::string buffer;

 private:
  std::size_t add_accessor(const std::string& bytes, std::size_t numbers, int component,
                           const std::string& type, bool normalized);
  template <class Number>
  static std::vector<Number> for_each_corner(const std::vector<Number>& numbers) {
    std::vector<Number> all;
    for (int corner = 0; corner < 8; ++corner) all.insert(all.end(), numbers.begin(), numbers.end());
    return all;
  }
};

/// Each holds nothing but the cube.
std::map<std::string, Gltf> gltf_cubes();
/// Two instances and a skinned copy of a cube that morphs, all animated.
Gltf busy_gltf();

}  // namespace myriad::test
