#include <thrust/device_vector.h>

#include <algorithm>
#include <chrono>
#include <cub/cub.cuh>
#include <vector>

#include "cub_times.hpp"

namespace {

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

// `work` takes CUB's scratch memory and its size.
template <class Work>
double time_calls(unsigned trials, unsigned calls, Work work) {
  std::size_t bytes = 0;
  check(work(nullptr, bytes));
  thrust::device_vector<char> scratch(bytes);
  std::vector<double> seconds;
  for (unsigned trial = 0; trial <= trials; ++trial) {
    check(cudaDeviceSynchronize());
    const auto start = std::chrono::steady_clock::now();
    for (unsigned call = 0; call < calls; ++call) check(work(scratch.data().get(), bytes));
    check(cudaDeviceSynchronize());
    if (trial > 0)
      seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
                        calls);
  }
  std::sort(seconds.begin(), seconds.end());
  return seconds[seconds.size() / 2];
}

}  // namespace

CubTimes time_cub(const float* numbers, std::uint32_t* keys, int count, unsigned trials, unsigned calls) {
  using Words = thrust::device_vector<std::uint32_t>;
  const thrust::device_vector<float> addends(numbers, numbers + count);
  thrust::device_vector<float> total(1);
  const Words given(keys, keys + count);
  Words output(count);
  Words values(count);
  Words sorted_values(count);
  CubTimes times{};
  times.sum = time_calls(trials, calls, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, addends.data().get(), total.data().get(), count);
  });
  times.scan = time_calls(trials, calls, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, given.data().get(), output.data().get(), count);
  });
  times.sort = time_calls(trials, 1, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, given.data().get(), output.data().get(),
                                           values.data().get(), sorted_values.data().get(), count);
  });
  thrust::copy(output.begin(), output.end(), keys);
  return times;
}
