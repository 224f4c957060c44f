#include "gpu/text_file.hpp"

#include <cerrno>
#include <format>
#include <fstream>
#include <system_error>

#include "myriad/error.hpp"
#include "myriad/wgsl.hpp"

namespace myriad {

std::string gpu::read_up_to(const std::filesystem::path& path, std::size_t limit) {
  std::string text(limit + 1, '\0');
  std::ifstream stream(path, std::ios::binary);
  stream.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (stream.fail() && !stream.eof())
    throw InputError(
        std::format("{}: cannot be read: {}", path.string(), std::generic_category().message(errno)));
  text.resize(static_cast<std::size_t>(stream.gcount()));
  return text;
}

Wgsl load_wgsl(const std::filesystem::path& path) {
  std::string text = gpu::read_up_to(path, max_wgsl_file_bytes);
  if (text.size() > max_wgsl_file_bytes)
    throw InputError(
        std::format("{}: a WGSL file may have at most {} bytes", path.string(), max_wgsl_file_bytes));
  return {path.string(), 1, std::move(text)};
}

}  // namespace myriad
