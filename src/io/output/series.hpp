#pragma once

#include <filesystem>
#include <string_view>

#include "io/output/file.hpp"

namespace myriad::io {

/// The JSON list from which ParaView takes the time of each frame.
class Series {
 public:
  explicit Series(const std::filesystem::path& path);

  /// `name` must need no escaping in JSON.
  void add(std::string_view name, double time);

 private:
  GrowingFile file_;
  bool empty_ = true;
};

}  // namespace myriad::io
