#include "platform/process.hpp"

#include <bit>

#include <cstdlib>

#include "myriad/error.hpp"
#include "platform/windows/api.hpp"

namespace myriad::platform {

std::filesystem::path program_path() {
  std::wstring path(longest_path, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
  return path;
}

std::filesystem::path core_library_path() {
  static const wchar_t here = 0;
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     &here, &library);
  std::wstring path(longest_path, L'\0');
  path.resize(GetModuleFileNameW(library, path.data(), longest_path));
  return path;
}

void set_default_variable(const char* name, const std::string& value) {
  if (std::getenv(name) == nullptr) _putenv_s(name, value.c_str());
}

// A console that cannot take escape sequences counts as none.
std::optional<std::size_t> terminal_columns() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleMode(console, &mode) == 0 ||
      SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
      GetConsoleScreenBufferInfo(console, &screen) == 0)
    return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::size_t usable_cores() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
  return std::popcount(own);
}

std::string library_name(std::string_view stem) {
  return std::string(stem) + ".dll";
}

void* load_function(const std::filesystem::path& library, const char* name) {
  HMODULE handle = LoadLibraryExW(std::filesystem::path(library).make_preferred().c_str(), nullptr,
                                  LOAD_WITH_ALTERED_SEARCH_PATH);
  FARPROC function = handle != nullptr ? GetProcAddress(handle, name) : nullptr;
  if (function != nullptr) return reinterpret_cast<void*>(function);
  const std::error_code cause = last_error();
  throw Error(library.string() + ": " + cause.message());
}

void* find_vulkan_function(const char* name) {
  HMODULE loader = GetModuleHandleW(L"vulkan-1.dll");
  return loader != nullptr ? reinterpret_cast<void*>(GetProcAddress(loader, name)) : nullptr;
}

}  // namespace myriad::platform
