#include "io/output/series.hpp"

#include <fmt/format.h>

namespace myriad::io {

Series::Series(const std::filesystem::path& path)
    : file_(path, "{\n  \"file-series-version\": \"1.0\",\n  \"files\": [", "\n  ]\n}\n") {}

void Series::add(std::string_view name, double time) {
  file_.append(fmt::format("{}\n    {{\"name\": \"{}\", \"time\": {}}}", empty_ ? "" : ",", name, time));
  empty_ = false;
}

}  // namespace myriad::io
