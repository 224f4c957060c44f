#pragma once

#include <filesystem>

namespace myriad::io {

/// Keeps other runs out of an output folder, until it is destroyed or the process ends in any way.
class FolderLock {
 public:
  FolderLock() = default;
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// Does nothing if the folder is not there, or is already ours. Throws an InputError if it is another
  /// run's.
  void take(const std::filesystem::path& folder);

 private:
  int descriptor_ = -1;
};

}  // namespace myriad::io
