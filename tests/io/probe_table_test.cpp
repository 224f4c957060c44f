#include "io/output/probe_table.hpp"

#include "support.hpp"

namespace myriad::test {
namespace {

using ProbeTable = InFolder;

TEST_F(ProbeTable, HasAColumnForEachValue) {
  io::ProbeTable table(folder / "p.csv", {{"P1", PressureAt{}}, {"u", VelocityAt{}}, {"h_x1.5", HeightAt{}}});
  table.add_row(0.035, {{-9810.5}, {1, 2, 3e-9}, {0.25}});
  EXPECT_EQ(read("p.csv"), "time,P1,u_x,u_y,u_z,h_x1.5\n0.035,-9810.5,1,2,3e-09,0.25\n");
}

TEST_F(ProbeTable, KeepsNamesAsText) {
  const io::ProbeTable table(folder / "p.csv",
                             {{"a,b"}, {"6\" pipe"}, {"=1+1"}, {"-x"}, {" @a"}, {"a;+1"}, {"a-b"}});
  EXPECT_EQ(read("p.csv"), "time,\"a,b\",\"6\"\" pipe\",'=1+1,'-x, '@a,\"a;'+1\",a-b\n");
}

}  // namespace
}  // namespace myriad::test
