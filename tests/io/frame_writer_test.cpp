#include "io/output/frame_writer.hpp"

#include <cstring>

#include "myriad/scene_file.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

std::vector<FluidParticle> numbered_particles(std::size_t count) {
  std::vector<FluidParticle> particles(count);
  for (std::size_t i = 0; i < count; ++i)
    particles[i] = {{static_cast<double>(i), 2, 3}, {4, 5, 6}, 1000, static_cast<float>(i), i + 7};
  return particles;
}

class Frames : public InFolder {
 protected:
  Frames() { std::filesystem::create_directory(folder / "frames"); }

  static void add_frame(io::FrameWriter& writer, std::size_t count, std::size_t block, double time) {
    const std::vector<FluidParticle> particles = numbered_particles(count);
    writer.begin_particles(count);
    for (std::size_t first = 0; first < count; first += block)
      writer.add_particles(std::span(particles).subspan(first, std::min(block, count - first)));
    writer.end_frame(time);
  }

  Scene scene = parse_scene(small_scene, "", {"output.formats=[ply,vtk]", "output.ids=true"}).scene;
};

TEST_F(Frames, DoNotDependOnHowTheParticlesAreCutIntoBlocks) {
  io::FrameWriter writer(scene, folder);
  add_frame(writer, 150'000, 150'000, 0);
  add_frame(writer, 150'000, 999, 0.5);
  writer.finish();
  EXPECT_EQ(writer.frames_written(), 2U);
  EXPECT_TRUE(read("frames/fluid_00000.ply") == read("frames/fluid_00001.ply"));
  EXPECT_TRUE(read("frames/fluid_00000.vtk") == read("frames/fluid_00001.vtk"));

  const std::string ply = read("frames/fluid_00001.ply");
  ASSERT_EQ(ply.size(), ply.find("end_header\n") + 11 + std::size_t{150'000} * 36);
  std::array<float, 8> last{};
  std::memcpy(last.data(), &ply[ply.size() - 36], sizeof last);
  EXPECT_EQ(last, (std::array<float, 8>{149'999, 2, 3, 4, 5, 6, 1000, 149'999}));
}

TEST_F(Frames, BeforeAFullDiskAreKeptAndListed) {
  const std::string message = message_of<OutputError>([&] {
    const FullDisk full(10'000);
    io::FrameWriter writer(scene, folder);
    add_frame(writer, 10, 10, 0);
    add_frame(writer, 1000, 100, 0.5);
    add_frame(writer, 10, 10, 1);
    writer.finish();
  });
  EXPECT_TRUE(holds(message, "fluid_00001.vtk: File too large"));
  EXPECT_EQ(files(), (Names{"frames/fluid_00000.ply", "frames/fluid_00000.vtk", "frames/fluid.ply.series",
                            "frames/fluid.vtk.series"}));
  EXPECT_TRUE(read("frames/fluid.vtk.series").ends_with("\"fluid_00000.vtk\", \"time\": 0}\n  ]\n}\n"));
}

TEST_F(Frames, ThatLackParticlesAreAnErrorAndNotAFile) {
  io::FrameWriter writer(scene, folder);
  writer.begin_particles(3);
  writer.add_particles(numbered_particles(2));
  writer.end_frame(0);
  EXPECT_TRUE(holds(message_of<OutputError>([&] { writer.finish(); }), "should have 3 particles, but got 2"));
  EXPECT_EQ(files(), Names{});
}

}  // namespace
}  // namespace myriad::test
