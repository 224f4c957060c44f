#pragma once

// Files that are never left short. Every failure is an OutputError.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace myriad::io {

inline constexpr std::string_view unfinished_suffix = ".part";

/// A helper writes its part of a file that the owner, on another rank, has opened and commits after it.
enum class FileRole : std::uint8_t { owner, helper };

/// Gets its name at commit(), and is removed if it never gets there.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, FileRole role = FileRole::owner);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::uint64_t offset, std::string_view bytes);
  enum class Wait : std::uint8_t { no, for_the_disk };
  void commit(Wait wait = Wait::no);

 private:
  std::filesystem::path path_;
  std::filesystem::path unfinished_;
  std::ofstream stream_;
  FileRole role_;
  bool committed_ = false;
};

/// A head, any number of whole entries and a tail. An entry costs only its own length.
class GrowingFile {
 public:
  GrowingFile(std::filesystem::path path, const std::string& head, std::string tail);

  /// One that is there already, cut to its first `bytes`. It has no tail.
  GrowingFile(std::filesystem::path path, std::uint64_t bytes);

  /// If this fails, the file is as it was before.
  void append(const std::string& entry);

 private:
  std::filesystem::path path_;
  std::string tail_;
  std::uint64_t tail_offset_;
  std::ofstream stream_;
};

}  // namespace myriad::io
