#include "io/output/subprocess.hpp"

#include "support.hpp"

namespace myriad::test {
namespace {

using Subprocesses = InFolder;

TEST_F(Subprocesses, TakeInputAndGiveWhatTheyPrinted) {
  write("here.txt", "first ");
  io::Subprocess shell("/bin/sh", {"-c", "cat here.txt -; echo ' last' >&2"}, folder);
  shell.write(std::as_bytes(std::span(std::string_view("second"))));
  EXPECT_EQ(shell.finish(), "first second last");
}

TEST_F(Subprocesses, LeadAGroupOfTheirOwnSoThatCtrlCPassesThemBy) {
  EXPECT_NO_THROW(io::Subprocess("/bin/sh", {"-c", "kill -s 0 -- -$$"}, folder).finish());
}

TEST_F(Subprocesses, ThatStopReadingSayWhy) {
  io::Subprocess shell("/bin/sh", {"-c", "echo full; exit 3"}, folder);
  const std::vector<std::byte> more_than_a_pipe_holds(std::size_t{1} << 22);
  EXPECT_TRUE(holds(message_of<OutputError>([&] { shell.write(more_than_a_pipe_holds); }),
                    "failed with status 3: full"));
}

TEST_F(Subprocesses, ThatCannotStartSayWhy) {
  EXPECT_TRUE(holds(message_of<OutputError>([&] { io::Subprocess(folder / "none", {}, folder).finish(); }),
                    "No such file"));
  EXPECT_TRUE(holds(message_of<OutputError>([&] { io::Subprocess("/bin/sh", {}, folder / "none").finish(); }),
                    "cannot start /bin/sh: No such file"));
}

TEST_F(Subprocesses, AreKilledIfTheyAreNotFinished) {
  {
    const io::Subprocess shell("/bin/sh", {"-c", "cat; echo > ended"}, folder);
  }
  EXPECT_EQ(files(), Names{});
}

}  // namespace
}  // namespace myriad::test
