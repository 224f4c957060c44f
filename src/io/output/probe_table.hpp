#pragma once

#include <filesystem>
#include <vector>

#include "io/output/file.hpp"
#include "myriad/scene.hpp"

namespace myriad::io {

/// probes.csv
class ProbeTable {
 public:
  ProbeTable(const std::filesystem::path& path, const std::vector<Probe>& probes);

  /// `readings` as World::read_probes gives them.
  void add_row(double time, const std::vector<std::vector<double>>& readings);

 private:
  GrowingFile file_;
};

}  // namespace myriad::io
