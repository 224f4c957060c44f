#include "units.hpp"

#include "support.hpp"

namespace myriad::test {
namespace {

TEST(Units, SizesAreBinaryOrDecimal) {
  EXPECT_EQ(app::parse_size("", "65536"), 65'536U);
  EXPECT_EQ(app::parse_size("", "256KiB"), 262'144U);
  EXPECT_EQ(app::parse_size("", "128 mib"), 134'217'728U);
  EXPECT_EQ(app::parse_size("", "1.5GB"), 1'500'000'000U);
  EXPECT_EQ(app::parse_size("", "2TiB"), std::uint64_t{1} << 41);
}

TEST(Units, WhatIsNoSizeIsRefused) {
  for (const char* text : {"", "MiB", "0", "-1MiB", "1,5GiB", "4G", "nan", "inf", "1e30", "1MiB x"})
    EXPECT_TRUE(holds(message_of([&] { app::parse_size("--cap", text); }), "--cap: \"")) << text;
}

TEST(Units, CountsAreWholeAndDecimal) {
  EXPECT_EQ(app::parse_count("", "010"), 10U);
  for (const char* text : {"", "-1", "1.5", "1,000", "99999999999999999999"})
    EXPECT_TRUE(holds(message_of([&] { app::parse_count("--steps", text); }), "is not a count")) << text;
}

TEST(Units, AreWrittenForPeople) {
  EXPECT_EQ(app::format_size(1023), "1023 B");
  EXPECT_EQ(app::format_size(std::uint64_t{3} << 29), "1.5 GiB");
  EXPECT_EQ(app::format_count(100'002'030), "100,002,030");
  EXPECT_EQ(app::format_duration(59.4), "59 s");
  EXPECT_EQ(app::format_duration(119.6), "2 min 00 s");
  EXPECT_EQ(app::format_duration(7500), "2 h 05 min");
}

}  // namespace
}  // namespace myriad::test
