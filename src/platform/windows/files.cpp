#include "platform/files.hpp"

#include <cstdlib>
#include <string>

#include "platform/windows/api.hpp"

namespace myriad::platform {

std::error_code sync_to_disk(const std::filesystem::path& file) {
  HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                              OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return last_error();
  const std::error_code cause = FlushFileBuffers(handle) != 0 ? std::error_code() : last_error();
  CloseHandle(handle);
  return cause;
}

// A folder that is open without sharing could not be listed, so the lock is a file in it.
FolderLock lock_folder(const std::filesystem::path& folder, bool& is_taken) {
  HANDLE handle = CreateFileW((folder / ".myriad.lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                              FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  is_taken = handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION;
  return handle == INVALID_HANDLE_VALUE ? nullptr : FolderLock(handle, CloseHandle);
}

std::filesystem::path find_program(std::string_view name) {
  const wchar_t* folders = _wgetenv(L"PATH");
  if (folders == nullptr) return {};
  std::wstring path(longest_path, L'\0');
  path.resize(
      SearchPathW(folders, std::filesystem::path(name).c_str(), L".exe", longest_path, path.data(), nullptr));
  return path;
}

}  // namespace myriad::platform
