#include "io/output/shared_queue.hpp"

#include <cstring>
#include <latch>

#include "io/output/frame_writer.hpp"
#include "myriad/scene_file.hpp"
#include "support.hpp"
#include "support/thread_ranks.hpp"

namespace myriad::test {
namespace {

class SharedFrames : public InFolder {
 protected:
  static constexpr int ranks = 3;

  SharedFrames() { std::filesystem::create_directory(folder / "frames"); }

  /// Each particle has the number of its rank and that of the frame as its position.
  static void add_frame(io::FrameWriter& writer, int rank, int number) {
    writer.begin_particles(1);
    writer.add_particles(std::vector<FluidParticle>{{.position = {1.0 * rank, 1.0 * number, 0}}});
    writer.end_frame(number);
  }

  void on_writers(const std::function<void(io::FrameWriter&, const ranks::Communicator&)>& work) const {
    on_ranks(ranks, {}, [&](const DeviceOptions& options) {
      const ranks::Communicator communicator(options.ranks);
      io::FrameWriter writer(scene, folder, {}, communicator);
      work(writer, communicator);
    });
  }

  std::vector<float> positions(int number) const {
    const std::string ply = read("frames/fluid_0000" + std::to_string(number) + ".ply");
    const std::string body = ply.substr(ply.find("end_header\n") + 11);
    std::vector<float> numbers(body.size() / sizeof(float));
    std::memcpy(numbers.data(), body.data(), body.size());
    return numbers;
  }

  Scene scene = parse_scene(small_scene, "", {"output.formats=[ply]", "output.fields=[]"}).scene;
};

TEST_F(SharedFrames, HoldUpNoRankWhileOneDiskIsBusyAndAppearOnlyWhenWhole) {
  for (int slow = 0; slow < ranks; ++slow) {
    std::filesystem::remove_all(folder / "frames");
    std::filesystem::create_directory(folder / "frames");
    std::latch disk(1);
    on_writers([&](io::FrameWriter& writer, const ranks::Communicator& communicator) {
      if (communicator.rank() == slow) writer.queue().push(0, [&] { disk.wait(); });
      for (int number = 0; number < 3; ++number) add_frame(writer, communicator.rank(), number);
      writer.keep_up();
      if (communicator.rank() == slow) {
        EXPECT_FALSE(std::filesystem::exists(folder / "frames/fluid_00000.ply"));
        disk.count_down();
      }
      writer.finish();
      EXPECT_EQ(writer.frames_written(), 3U);
    });
    EXPECT_EQ(files().size(), 4U);
    EXPECT_EQ(positions(0), (std::vector<float>{0, 0, 0, 1, 0, 0, 2, 0, 0}));
    EXPECT_EQ(positions(2), (std::vector<float>{0, 2, 0, 1, 2, 0, 2, 2, 0}));
  }
}

TEST_F(SharedFrames, AppearWithoutBeingFinished) {
  on_writers([&](io::FrameWriter& writer, const ranks::Communicator& communicator) {
    add_frame(writer, communicator.rank(), 0);
    while (communicator.any(writer.frames_written() == 0)) writer.keep_up();
    EXPECT_EQ(positions(0).size(), 9U);
  });
}

TEST_F(SharedFrames, ThatOneRankFailsToWriteNeverAppear) {
  const auto work = [&](io::FrameWriter& writer, const ranks::Communicator& communicator) {
    add_frame(writer, communicator.rank(), 0);
    writer.finish();
    if (communicator.rank() == 2) writer.queue().push(0, [] { throw OutputError("the disk is full"); });
    add_frame(writer, communicator.rank(), 1);
    writer.finish();
  };
  EXPECT_EQ(message_of<OutputError>([&] { on_writers(work); }), "the disk is full");
  EXPECT_EQ(files(), (Names{"frames/fluid_00000.ply", "frames/fluid.ply.series"}));
}

TEST(SharedQueue, LetsNoRankRunFarAheadOfAnothersDisk) {
  std::atomic<std::uint64_t> closed = 0;
  on_ranks(2, {}, [&](const DeviceOptions& options) {
    const ranks::Communicator communicator(options.ranks);
    io::SharedQueue queue(communicator, 1U << 20U);
    for (std::uint64_t pushed = 1; pushed <= 3 * io::SharedQueue::most_closings; ++pushed) {
      queue.push_closing([&] {
        if (communicator.is_root()) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        ++closed;
      });
      EXPECT_LT(pushed, closed + io::SharedQueue::most_closings);
    }
    queue.flush();
  });
}

}  // namespace
}  // namespace myriad::test
