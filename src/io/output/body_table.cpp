#include "io/output/body_table.hpp"

#include <fmt/format.h>

#include "io/output/probe_table.hpp"
#include "io/parsing/text.hpp"
#include "scene/names.hpp"

namespace myriad::io {
namespace {

constexpr const char* body_columns = "time,name,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz,fx,fy,fz,tx,ty,tz\n";

}  // namespace

BodyTable::BodyTable(const std::filesystem::path& path, const Scene& scene, std::uint64_t kept_bytes)
    : file_(kept_bytes > 0 ? GrowingFile(path, kept_bytes) : GrowingFile(path, body_columns, "")),
      names_(scene::body_names(scene)) {
  for (std::string& name : names_) name = name_cell(name);
}

std::uint64_t BodyTable::bytes_of_samples(const std::filesystem::path& path, const Scene& scene,
                                          std::uint64_t samples) {
  const std::uint64_t per_sample = scene::body_names(scene).size();
  if (!scene.bodies.empty()) return ProbeTable::bytes_of_rows(path, samples * per_sample);

  // Releases without this table took named colliders too, so theirs may be missing or start late.
  const double end =
      (static_cast<double>(samples) - 0.5) / scene.simulation.probe_rate.value_or(scene.simulation.fps);
  std::ifstream table(path, std::ios::binary);
  std::uint64_t bytes = 0;
  for (std::string row; std::getline(table, row).good(); bytes += row.size() + 1)
    if (number_in<double>(std::string_view(row).substr(0, row.find(','))).value_or(0) > end) break;
  return bytes;
}

void BodyTable::add_rows(double time, const std::vector<BodyState>& bodies) {
  std::string rows;
  const auto add = [&](const auto& values) {
    for (const double value : values) rows += fmt::format(",{:.9g}", value);
  };
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const BodyState& body = bodies[index];
    rows += fmt::format("{},{},{},{},{}", time, names_.at(index), body.position[0], body.position[1],
                        body.position[2]);
    add(body.orientation);
    for (const Vec3& vector : {body.velocity, body.angular_velocity, body.fluid_force, body.fluid_torque})
      add(vector);
    rows += '\n';
  }
  file_.append(rows);
}

}  // namespace myriad::io
