#include "platform/memory.hpp"

#include "platform/windows/api.hpp"
// These need it first.
#include <dxgi1_4.h>
#include <psapi.h>
#include <wrl/client.h>

#include <algorithm>
#include <filesystem>

#include "platform/shared_memory.hpp"

namespace myriad::platform {

bool gpu_shares_host_memory() {
  return true;
}

std::shared_ptr<std::byte> share_memory(std::size_t /*bytes*/, SharedName& /*name*/) {
  return nullptr;
}

std::shared_ptr<std::byte> map_shared_memory(std::size_t /*bytes*/, const SharedName& /*name*/) {
  return nullptr;
}

std::uint64_t host_memory_bytes() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof(status);
  GlobalMemoryStatusEx(&status);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof(job), nullptr);
  const bool is_confined = (job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0;
  return is_confined ? std::min<std::uint64_t>(job.JobMemoryLimit, status.ullTotalPhys) : status.ullTotalPhys;
}

std::uint64_t peak_resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
  return counters.PeakWorkingSetSize;
}

std::optional<GraphicsMemory> graphics_memory(const std::string& name) {
  using Microsoft::WRL::ComPtr;
  ComPtr<IDXGIFactory1> factory;
  if (FAILED(CreateDXGIFactory1(IID_PPV_ARGS(&factory)))) return std::nullopt;
  ComPtr<IDXGIAdapter1> adapter;
  for (UINT index = 0; SUCCEEDED(factory->EnumAdapters1(index, &adapter)); ++index) {
    DXGI_ADAPTER_DESC1 description{};
    ComPtr<IDXGIAdapter3> budgeted;
    DXGI_QUERY_VIDEO_MEMORY_INFO local{};
    if (SUCCEEDED(adapter->GetDesc1(&description)) &&
        std::filesystem::path(description.Description).string() == name && SUCCEEDED(adapter.As(&budgeted)) &&
        SUCCEEDED(budgeted->QueryVideoMemoryInfo(0, DXGI_MEMORY_SEGMENT_GROUP_LOCAL, &local))) {
      return GraphicsMemory{std::max<std::uint64_t>(description.DedicatedVideoMemory, local.Budget),
                            local.Budget - std::min(local.Budget, local.CurrentUsage)};
    }
  }
  return std::nullopt;
}

}  // namespace myriad::platform
