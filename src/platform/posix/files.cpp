#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <ranges>

namespace myriad::platform {

std::error_code sync_to_disk(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC);
#ifdef F_FULLFSYNC  // On macOS, fsync reaches only the drive's cache. Not every file system has more.
  if (descriptor >= 0) fcntl(descriptor, F_FULLFSYNC);
#endif
  const int cause = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
  if (descriptor >= 0) close(descriptor);
  return {cause, std::generic_category()};
}

FolderLock lock_folder(const std::filesystem::path& folder, bool& is_taken) {
  is_taken = false;
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  FolderLock lock(new int(descriptor), [](const int* held) {
    close(*held);
    delete held;
  });
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return lock;
  is_taken = errno == EWOULDBLOCK;
  return nullptr;
}

std::filesystem::path find_program(std::string_view name) {
  namespace fs = std::filesystem;
  const char* folders = std::getenv("PATH");
  for (const auto folder : std::views::split(std::string_view(folders != nullptr ? folders : ""), ':')) {
    std::error_code ignored;
    fs::path path = fs::absolute(fs::path(folder.begin(), folder.end()) / name, ignored);
    if (!folder.empty() && fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) return path;
  }
  return {};
}

}  // namespace myriad::platform
