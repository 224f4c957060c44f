#include "myriad/scene_file.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

Scene with(const std::vector<std::string>& overrides) {
  return parse_scene(small_scene, "a.toml", overrides).scene;
}

std::string error_with(const std::string& assignment) {
  return message_of([&] { with({assignment}); });
}

TEST(Overrides, ApplyInOrder) {
  EXPECT_EQ(with({"fluid.spacing=-1", "fluid.spacing = 5e-2"}).fluid.spacing, 0.05);
}

TEST(Overrides, TakeTextWithOrWithoutQuotes) {
  EXPECT_EQ(with({"domain.boundary=open"}).domain.boundary, Boundary::open);
  EXPECT_EQ(with({"domain.boundary=\"open\""}).domain.boundary, Boundary::open);
  const std::vector both{FrameFormat::vtk, FrameFormat::png};
  EXPECT_EQ(with({"output.formats=[vtk, png]"}).output.formats, both);
  EXPECT_EQ(with({"output.formats=['vtk','png']"}).output.formats, both);
  EXPECT_TRUE(with({"output.formats=[]"}).output.formats.empty());
}

TEST(Overrides, ReachIntoLists) {
  EXPECT_EQ(with({"fluid.volumes[0].velocity=[1,0,0]"}).fluid.volumes.at(0).velocity, (Vec3{1, 0, 0}));
  EXPECT_EQ(with({"fluid.volumes.0.velocity=[1,0,0]"}).fluid.volumes.at(0).velocity, (Vec3{1, 0, 0}));
  EXPECT_EQ(with({"domain.max[2]=3"}).domain.max, (Vec3{2, 1, 3}));
}

TEST(Overrides, AddEntriesAtTheEnd) {
  const Scene scene = with({"probes[0].name=a=b", "probes[0].height_at=[1,1]",
                            "fluid.volumes[1]={sphere={center=[1,1,1],radius=0.2}}"});
  EXPECT_EQ(scene.probes.at(0).name, "a=b");
  EXPECT_EQ(std::get<Sphere>(scene.fluid.volumes.at(1).shape).radius, 0.2);
}

TEST(Overrides, AreBlamedForTheirErrors) {
  for (const auto& [assignment, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"fluid.spacing=0", "fluid.spacing: must be from"},
           {"fluid.spacing=0,05", "decimal comma"},
           {"fluid.spacng=1", "did you mean \"spacing\"?"},
           {"spacing=1", "it belongs in [fluid]"},
           {"domain.max[0]=-1", "domain.max: must be above min along x"},
           {"fluid.spacing", "must be KEY=VALUE"},
           {"fluid.spacing=", "the value is missing"},
           {"=1", "the key must look like"},
           {"fluid.volumes[0.velocity=1", "the key must look like"},
           {"domain.max=[1,2", "not valid TOML"},
           {"fluid.spacing.x=1", "fluid.spacing: is a single value"},
           {"fluid.volumes.velocity=[1,0,0]", "as in fluid.volumes[0]"},
           {"fluid.volumes[2].velocity=[1,0,0]", "there is no entry 2"},
       }) {
    const std::string message = error_with(assignment);
    EXPECT_TRUE(holds(message, "a.toml, --set \"" + assignment + "\": "));
    EXPECT_TRUE(holds(message, cause));
  }
}

}  // namespace
}  // namespace myriad::test
