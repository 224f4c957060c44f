#include "io/output/file.hpp"

#include "support.hpp"

namespace myriad::test {
namespace {

using Files = InFolder;

TEST_F(Files, AtomicFileHasItsNameOnlyOnceCommitted) {
  io::AtomicFile file(folder / "a");
  file.write(3, "def");
  file.write(0, "abc");
  EXPECT_EQ(files(), Names{"a.part"});
  file.commit();
  EXPECT_EQ(files(), Names{"a"});
  EXPECT_EQ(read("a"), "abcdef");
}

TEST_F(Files, AtomicFileLeavesNothingOnAFullDisk) {
  const std::string message = message_of<OutputError>([&] {
    const FullDisk full(4);
    io::AtomicFile file(folder / "a");
    file.write(0, "abcdef");
    file.commit();
  });
  EXPECT_EQ(message, "cannot write " + (folder / "a").string() + ": File too large");
  EXPECT_EQ(files(), Names{});
}

TEST_F(Files, GrowingFileIsWholeAfterEveryEntry) {
  io::GrowingFile file(folder / "a", "[", "]");
  EXPECT_EQ(read("a"), "[]");
  file.append("one");
  EXPECT_EQ(read("a"), "[one]");
  file.append(",two");
  EXPECT_EQ(read("a"), "[one,two]");
}

TEST_F(Files, GrowingFileTakesBackAnEntryThatDoesNotFit) {
  io::GrowingFile file(folder / "a", "[", "]");
  file.append("one");
  const std::string message = message_of<OutputError>([&] {
    const FullDisk full(7);
    file.append(",two");
  });
  EXPECT_TRUE(holds(message, "File too large"));
  EXPECT_EQ(read("a"), "[one]");
}

}  // namespace
}  // namespace myriad::test
