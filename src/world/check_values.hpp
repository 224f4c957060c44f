#pragma once
// Checks that the parts of a scene share. Each throws a SceneError for `key`.

#include <string>
#include <vector>

#include "myriad/scene.hpp"

namespace myriad::world {

// The magnitudes are such that the solvers' squares and products stay within f32.
inline constexpr double max_magnitude = 1e9;
inline constexpr double min_length = 1e-9;
inline constexpr std::string_view axis_names = "xyz";

std::vector<std::size_t> axes_of(const Scene& scene);

void check_range(const std::string& key, double value, double low, double high);
void check_positive(const std::string& key, double value, double high);
void check_vector(const Scene& scene, const std::string& key, const Vec3& vector);
void check_count(const std::string& key, std::size_t count);
/// Returns the number of axes along which the box has no thickness.
int check_corners(const Scene& scene, const std::string& key, const Box& box, bool may_be_flat);
void check_shape(const Scene& scene, const std::string& key, const Shape& shape, bool may_be_flat);
/// The shape has a volume, some of which is in the domain.
void check_region(const Scene& scene, const std::string& key, const Shape& shape);
void check_inside(const Scene& scene, const std::string& key, const Vec3& point);

/// [[particles]], [[emitters]] and [[sinks]].
void check_sources_and_sinks(const Scene& scene);

}  // namespace myriad::world
