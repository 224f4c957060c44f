#include "myriad/points_file.hpp"

#include "point_samples.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

using PointFiles = InFolder;

TEST_F(PointFiles, GiveTheirPointsWhateverElseTheyHold) {
  Samples samples = legacy_vtk_samples();
  samples.merge(xml_vtk_samples());
  for (const auto& [name, bytes] : samples) {
    write(name, bytes);
    const Points points = load_points(folder / name);
    EXPECT_EQ(points.positions, (std::vector<Vec3>{{1, 2, 3}})) << name;
    EXPECT_EQ(points.velocities, (std::vector<std::array<float, 3>>{{4, 5, 6}})) << name;
  }
}

TEST_F(PointFiles, InXmlAreRefusedWhereverTheyAreCut) {
  for (const auto& [name, bytes] : xml_vtk_samples()) {
    const std::filesystem::path path = folder / name;
    for (std::size_t size = 0; size < std::min(bytes.rfind('\6'), bytes.size() - 2); ++size) {
      write(name, bytes.substr(0, size));
      EXPECT_TRUE(holds(message_of([&] { load_points(path); }), name + ": ")) << size;
    }
  }
}

}  // namespace
}  // namespace myriad::test
