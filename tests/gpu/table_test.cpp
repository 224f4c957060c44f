#include "gpu/table.hpp"

#include <gtest/gtest.h>

#include "gpu/context.hpp"

namespace myriad::gpu {
namespace {

TEST(Table, KeepsEveryRowFarPastTheBindingCap) {
  const Device device({.max_binding_bytes = 1U << 20U});
  for (const std::uint32_t size : {1U, 3U, 513U, (1U << 21U) + 5}) {
    std::vector<Row> rows(size);
    for (std::uint32_t row = 0; row < size; ++row) rows[row] = {row, ~row, size, 0x7FC00001};
    EXPECT_TRUE(Table(*device.context(), "rows", rows).read() == rows) << size;
    EXPECT_EQ(Table(*device.context(), "rows", size).read(size - 1, 1).front(), Row(0));
  }
  EXPECT_LE(device.memory().largest_binding_bytes, 1U << 20U);
}

}  // namespace
}  // namespace myriad::gpu
