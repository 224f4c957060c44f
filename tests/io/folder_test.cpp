#include "io/output/folder.hpp"

#include "io/output/surface_file.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

class OutputFolder : public InFolder {
 protected:
  Names ours{"report.json",
             "report.json.part",
             "probes.csv",
             "bodies.csv",
             "frames/fluid_00000.ply",
             "frames/fluid_123456.vtk",
             "frames/fluid_00007.ply.part",
             "frames/view_00012.png",
             "frames/fluid.vtk.series"};
  Names theirs{"scene.toml",
               "fluid_00000.ply",
               "report.json.bak",
               "frames/fluid_1.ply",
               "frames/fluid_00000.png",
               "frames/fluid_00000_surface.vtk",
               "frames/surface_00000.vtk",
               "frames/best/view_00012.png"};
};

TEST_F(OutputFolder, IsRefusedForAnyOneFinishedFileOfARun) {
  for (const std::string& name : theirs) write(name);
  EXPECT_NO_THROW(io::check_folder(folder, false));
  for (const std::string& name : ours) {
    write(name);
    const std::string message = message_of([&] { io::check_folder(folder, false); });
    EXPECT_EQ(static_cast<bool>(holds(message, "--overwrite")), !name.ends_with(".part")) << name;
    EXPECT_EQ(io::holds_a_bare_start(folder), name.ends_with(".part")) << name;
    EXPECT_NO_THROW(io::check_folder(folder, true));
    std::filesystem::remove(folder / name);
  }
}

TEST_F(OutputFolder, LosesOnlyTheFilesOfARun) {
  for (const std::string& name : theirs) write(name);
  for (const std::string& name : ours) write(name);
  io::clear_folder(folder);
  EXPECT_EQ(files(), theirs);
}

TEST_F(OutputFolder, TellsASolidsFramesFromCopiesOfThem) {
  write("frames/a_1.vtk.series");
  write("frames/a_1_00002.vtk.part");
  for (const char* name : {"a_1_00000.vtk", "a_1_00001.vtk", "best_00001.vtk"})
    io::write_surface(folder / "frames" / name, FrameFormat::vtk, {.name = "a_1"}, false);
  io::rewind_folder(folder, 1);
  EXPECT_EQ(files(), (Names{"frames/a_1_00000.vtk", "frames/best_00001.vtk"}));
  io::clear_folder(folder);
  EXPECT_EQ(files(), Names{"frames/best_00001.vtk"});
}

TEST_F(OutputFolder, CannotBeAFileOrBelowOne) {
  write("file", "kept");
  EXPECT_TRUE(holds(message_of([&] { io::check_folder(folder / "file", true); }), "not a folder"));
  EXPECT_TRUE(holds(message_of([&] { io::create_folder(folder / "file/out", true); }), "Not a directory"));
  EXPECT_EQ(read("file"), "kept");
}

}  // namespace
}  // namespace myriad::test
