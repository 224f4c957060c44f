#pragma once

#include <filesystem>
#include <vector>

#include "io/output/file.hpp"
#include "myriad/scene.hpp"

namespace myriad::io {

/// bodies.csv
class BodyTable {
 public:
  /// Goes on after the first `kept_bytes` of a table, or starts one if that is 0.
  BodyTable(const std::filesystem::path& path, const Scene& scene, std::uint64_t kept_bytes);

  /// Those of the heading and the rows of the first `samples` times. Throws an InputError if rows are lost.
  static std::uint64_t bytes_of_samples(const std::filesystem::path& path, const Scene& scene,
                                        std::uint64_t samples);

  /// `bodies` as World::read_bodies gives them.
  void add_rows(double time, const std::vector<BodyState>& bodies);

 private:
  GrowingFile file_;
  std::vector<std::string> names_;
};

}  // namespace myriad::io
