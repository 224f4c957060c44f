#include "io/output/joint_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/output/probe_table.hpp"
#include "scene/names.hpp"

namespace myriad::io {

JointTable::JointTable(const std::filesystem::path& path, const Scene& scene, std::uint64_t kept_bytes)
    : file_(kept_bytes > 0 ? GrowingFile(path, kept_bytes)
                           : GrowingFile(path, "time,name,coordinate,fx,fy,fz,tx,ty,tz,power\n", "")) {
  scene::add_names(names_, scene.joints, "joint");
  for (std::string& name : names_) name = name_cell(name);
}

void JointTable::add_rows(double time, const std::vector<JointState>& joints) {
  std::string rows;
  for (std::size_t index = 0; index < joints.size(); ++index) {
    const JointState& joint = joints[index];
    rows += fmt::format("{},{},{:.9g},{:.9g},{:.9g},{:.9g}\n", time, names_.at(index), joint.coordinate,
                        fmt::join(joint.force, ","), fmt::join(joint.torque, ","), joint.power);
  }
  file_.append(rows);
}

}  // namespace myriad::io
