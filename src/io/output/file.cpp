#include "io/output/file.hpp"

#include <fmt/format.h>
#include <cerrno>
#include <system_error>

#include "myriad/error.hpp"
#include "platform/files.hpp"

namespace myriad::io {
namespace {

std::error_code last_error() {
  return {errno, std::generic_category()};
}

[[noreturn]] void fail(const std::filesystem::path& path, std::error_code cause) {
  throw OutputError(fmt::format("cannot write {}: {}", path.string(), cause.message()));
}

/// Without a buffer, a write fails when it is made and leaves nothing to be flushed later.
bool open_unbuffered(std::ofstream& stream, const std::filesystem::path& path, std::ios::openmode mode) {
  stream.rdbuf()->pubsetbuf(nullptr, 0);
  stream.open(path, mode | std::ios::binary);
  return stream.is_open();
}

bool write_at(std::ofstream& stream, std::uint64_t offset, std::string_view bytes) {
  stream.seekp(static_cast<std::streamoff>(offset));
  return !stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).fail();
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path path, FileRole role)
    : path_(std::move(path)), unfinished_(path_), role_(role) {
  unfinished_ += unfinished_suffix;
  if (open_unbuffered(stream_, unfinished_, role == FileRole::owner ? std::ios::trunc : std::ios::in)) return;
  if (role == FileRole::helper && errno == ENOENT)
    throw OutputError(
        fmt::format("cannot find {}: all ranks must see the same folder", unfinished_.string()));
  fail(path_, last_error());
}

AtomicFile::~AtomicFile() {
  if (committed_ || role_ == FileRole::helper) return;
  stream_.close();
  std::error_code ignored;
  std::filesystem::remove(unfinished_, ignored);
}

void AtomicFile::write(std::uint64_t offset, std::string_view bytes) {
  if (!write_at(stream_, offset, bytes)) fail(path_, last_error());
}

void AtomicFile::commit(Wait wait) {
  stream_.close();
  if (stream_.fail()) fail(path_, last_error());
  if (wait == Wait::for_the_disk) {
    if (const std::error_code cause = platform::sync_to_disk(unfinished_)) fail(path_, cause);
  }
  if (role_ == FileRole::helper) return;
  std::error_code error;
  std::filesystem::rename(unfinished_, path_, error);
  if (error) fail(path_, error);
  committed_ = true;
}

GrowingFile::GrowingFile(std::filesystem::path path, const std::string& head, std::string tail)
    : path_(std::move(path)), tail_(std::move(tail)), tail_offset_(head.size()) {
  AtomicFile first(path_);
  first.write(0, head + tail_);
  first.commit();
  if (!open_unbuffered(stream_, path_, std::ios::in)) fail(path_, last_error());
}

GrowingFile::GrowingFile(std::filesystem::path path, std::uint64_t bytes)
    : path_(std::move(path)), tail_offset_(bytes) {
  std::error_code error;
  std::filesystem::resize_file(path_, bytes, error);
  if (error) fail(path_, error);
  if (!open_unbuffered(stream_, path_, std::ios::in)) fail(path_, last_error());
}

void GrowingFile::append(const std::string& entry) {
  if (write_at(stream_, tail_offset_, entry + tail_)) {
    tail_offset_ += entry.size();
    return;
  }
  const std::error_code cause = last_error();
  // Putting the tail back takes no new space, so it works on a full disk.
  std::error_code ignored;
  std::filesystem::resize_file(path_, tail_offset_ + tail_.size(), ignored);
  stream_.clear();
  write_at(stream_, tail_offset_, tail_);
  fail(path_, cause);
}

}  // namespace myriad::io
