// A file with no path, which others open through /proc. Unlike one in /dev/shm, it does not outlive a process
// that is killed, and a container's small limit there does not hold for it.
#include "platform/shared_memory.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <random>

namespace myriad::platform {
namespace {

/// Takes over the file.
std::shared_ptr<std::byte> map_whole(int file, std::size_t bytes) {
  if (file < 0) return nullptr;
  void* start = ftruncate(file, static_cast<off_t>(bytes)) == 0
                    ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                    : MAP_FAILED;
  if (start == MAP_FAILED) {
    close(file);
    return nullptr;
  }
  return {static_cast<std::byte*>(start), [file, bytes](std::byte* mapped) {
            munmap(mapped, bytes);
            close(file);
          }};
}

std::string label_of(const SharedName& name) {
  return fmt::format("myriad-{:x}", name.token);
}

}  // namespace

std::shared_ptr<std::byte> share_memory(std::size_t bytes, SharedName& name) {
  rlimit file_size{};
  getrlimit(RLIMIT_FSIZE, &file_size);
  if (file_size.rlim_cur < bytes) return nullptr;  // A larger file would raise a signal.
  std::random_device entropy;
  name = {.token = std::uniform_int_distribution<std::uint64_t>()(entropy), .process = getpid()};
  name.file = memfd_create(label_of(name).c_str(), MFD_CLOEXEC);
  return map_whole(name.file, bytes);
}

// In another container, the same numbers may belong to another file.
std::shared_ptr<std::byte> map_shared_memory(std::size_t bytes, const SharedName& name) {
  const std::string path = fmt::format("/proc/{}/fd/{}", name.process, name.file);
  std::error_code ignored;
  if (!std::filesystem::read_symlink(path, ignored).string().starts_with("/memfd:" + label_of(name)))
    return nullptr;
  return map_whole(open(path.c_str(), O_RDWR | O_CLOEXEC), bytes);
}

}  // namespace myriad::platform
