#pragma once

#include <filesystem>
#include <vector>

#include "io/output/file.hpp"
#include "myriad/scene.hpp"

namespace myriad::io {

/// joints.csv
class JointTable {
 public:
  /// Goes on after the first `kept_bytes` of a table, or starts one if that is 0.
  JointTable(const std::filesystem::path& path, const Scene& scene, std::uint64_t kept_bytes);

  void add_rows(double time, const std::vector<JointState>& joints);

 private:
  GrowingFile file_;
  std::vector<std::string> names_;
};

}  // namespace myriad::io
