#include "fuzz/mutations.hpp"

#include <gtest/gtest.h>

#include <array>
#include <ctime>
#include <random>

#include "myriad/error.hpp"

namespace myriad::test {
namespace {

using namespace std::string_view_literals;

constexpr std::array troubles{"0"sv,
                              "-1"sv,
                              "4294967295"sv,
                              "18446744073709551616"sv,
                              "1e999"sv,
                              "nan"sv,
                              "["sv,
                              "]"sv,
                              "."sv,
                              "="sv,
                              "{"sv,
                              "\""sv,
                              "\n"sv,
                              "#"sv,
                              "\xFF\xFF\xFF\x7F"sv,
                              "\0\0\0\0"sv,
                              "\0\0\0\x80"sv};

/// This leaves the syntax whole, and so reaches what lies behind it.
void change_number(std::string& text, std::size_t from, std::mt19937& random) {
  const std::size_t start = std::min(text.find_first_of("0123456789", from), text.size());
  const std::size_t length = text.find_first_not_of("0123456789", start) - start;
  text.replace(start, length,
               random() % 4 == 0 ? std::string(troubles.at(random() % 5))
                                 : std::to_string(random() >> random() % 32 >> (random() % 2 * 28)));
}

void mutate(std::string& text, const std::string& donor, std::mt19937& random) {
  const std::size_t at = random() % (text.size() + 1);
  const std::size_t length = 1 + random() % (std::size_t{1} << random() % 7);
  const std::string_view trouble = troubles.at(random() % troubles.size());
  switch (random() % 8) {
    case 0:
      text.erase(at, length);
      break;
    case 1:
      text.insert(at, donor, random() % donor.size(), length);
      break;
    case 2:
      text.insert(at, trouble);
      break;
    case 3:
      text.replace(at, trouble.size(), trouble);
      break;
    case 4:
      text.replace(at, 1, 1, static_cast<char>(random()));
      break;
    case 5:
      text.resize(at);
      break;
    default:
      change_number(text, at, random);
  }
}

}  // namespace

void fuzz(const std::vector<std::string>& samples, int count,
          const std::function<void(const std::string&)>& parse) {
  for (const std::string& sample : samples) ASSERT_NO_THROW(parse(sample)) << sample;
  const char* seconds = std::getenv("MYRIAD_FUZZ_SECONDS");
  const std::clock_t end = seconds != nullptr ? std::clock() + std::stol(seconds) * CLOCKS_PER_SEC : 0;
  int refused = 0;
  for (int seed = 0; seed < count || std::clock() < end; ++seed) {
    std::mt19937 random(seed);
    std::string text = samples[random() % samples.size()];
    for (auto changes = 1 + random() % 3; changes > 0; --changes)
      mutate(text, samples[random() % samples.size()], random);
    try {
      parse(text);
    } catch (const Error&) {
      ++refused;
    } catch (const std::exception& error) {
      FAIL() << error.what() << ", for " << testing::PrintToString(text.substr(0, 2000));
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace myriad::test
