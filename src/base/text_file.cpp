#include "base/text_file.hpp"

#include <fmt/format.h>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "myriad/error.hpp"
#include "myriad/wgsl.hpp"

namespace myriad {

std::string base::read_up_to(const std::filesystem::path& path, std::size_t limit) {
  std::string text(limit + 1, '\0');
  std::ifstream stream(path, std::ios::binary);
  stream.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (stream.fail() && !stream.eof())
    throw InputError(
        fmt::format("{}: cannot be read: {}", path.string(), std::generic_category().message(errno)));
  text.resize(static_cast<std::size_t>(stream.gcount()));
  return text;
}

Wgsl load_wgsl(const std::filesystem::path& path) {
  std::string text = base::read_up_to(path, max_wgsl_file_bytes);
  if (text.size() > max_wgsl_file_bytes)
    throw InputError(
        fmt::format("{}: a WGSL file may have at most {} bytes", path.string(), max_wgsl_file_bytes));
  return {path.string(), 1, std::move(text)};
}

}  // namespace myriad
