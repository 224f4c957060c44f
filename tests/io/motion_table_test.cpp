#include "io/scene/scene_tables.hpp"
#include "io/scene/time_table.hpp"

#include "support.hpp"

namespace myriad::test {
namespace {

class MotionTables : public InFolder {
 protected:
  std::vector<Keyframe> load(const std::string& text, const std::vector<std::string>& columns = {}) {
    write("a.csv", text);
    return io::load_motion_table(folder / "a.csv", columns);
  }
};

TEST_F(MotionTables, AreTheSameHoweverTheyAreSaved) {
  const std::vector<Keyframe> clean{{0, {0, 0, 0}, {0, 0, 0}}, {0.5, {-0.25, 0, 2}, {0, 90, 0}}};
  for (const char* text : {
           "time,x,y,z,rx,ry,rz\n0,0,0,0,0,0,0\n0.5,-0.25,0,2,0,90,0\n",
           "0,0,0,0,0,0,0\r0.5,-0.25,0,2,0,90,0",
           "\uFEFFRun, 3;;\r\n;;;\r\nTime;X;Y;Z;RY;;\r\n0;0;0;0;0;;\r\n\r\n0,5;\u22120,25;0;2;90;;\r\n;;\r\n",
           "sep=;\n;0,0;0,0;0;0;0;0;0\n;0,5;-0,25;0;2;0;90;0\n",
           "RY (deg)\tz [cm]\tt/ms\tx_mm\n0\t0\t0\t0\n90\t200\t500\t-250\n",
           "time,x,z,ry\ns,mm,m,\u00B0\n0,0,0,0\n0.5,-250,2,90\n",
           "\"time\",\"x\",\"z\",\"ry\"\n\"0\",\"0\",\"0\",\"0\"\n\"0,5\",\"-0,25\",\"2\",\"90\"\n",
           "# time (s)  x  z  ry\n  0  0 0 0\n# half way\n5e-1 -.25 +2 90\n",
           "time,x,z,ry,Remarks (mine)\n0,0,0,0,\n0.5,-0.25,2,90,full stroke\n",
           ",time,x,z,ry\n0,0,0,0,0\n1,0.5,-0.25,2,90\n",
       })
    EXPECT_TRUE(load(text) == clean) << text;
}

TEST_F(MotionTables, OfBareNumbersTakeTheirColumnsFromTheScene) {
  const std::vector<Keyframe> clean{{0, {0, 0, 0}, {0, 0, 0}}, {0.5, {-0.25, 0, 0}, {0, 90, 0}}};
  for (const char* text :
       {"0 7 0 0\n0.5 7 -250 90\n", "0,7,0,0,1,1\r\n0.5,7,-250,90,1,1\r\n", "0\t7\t0\t0\n0,5\t7\t-250\t90",
        "0 7 0 0\n0,5 7,5 -250,0 90\n", "Run 3\nclock;load;stroke;angle\n0;7;0;0\n0,5;7;-250;90\n"})
    EXPECT_TRUE(load(text, {"time", "", "x (mm)", "ry"}) == clean) << text;
  EXPECT_TRUE(holds(message_of([&] { load("0,1\n1,2\n", {"time", "x", "y"}); }), "a.csv:1: y is missing"));
  for (const char* text : {"n/a,1\n1,2\n", ",1\n1,2\n", "#DIV/0!;1\n1;2\n"})
    EXPECT_TRUE(holds(message_of([&] { load(text, {"time", "x"}); }), "a.csv:1: time is")) << text;
  EXPECT_TRUE(holds(message_of([&] { load("0,1\n", {"time", "w"}); }), "the column \"w\" is not known"));
}

TEST_F(MotionTables, NameTheLineAndCause) {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"", "a.csv: is empty"},
           {"time,x,y,z\n", "a.csv: has no rows"},
           {"time,x,y,z\n1,0,0,0\n\n0.5,0,0,0\n", "a.csv:4: the time goes backwards, from 1 to 0.5 s"},
           {"1,0,0,0\n1,1,0,0\n", "a.csv:2: the time 1 s is given twice"},
           {"time,x\n0,0\n#DIV/0!,1\n", "a.csv:3: time is \"#DIV/0!\", which is not a finite number"},
           {"time;x\n#N/A;0\n1;1\n", "a.csv:2: time is \"#N/A\""},
           {"time,x\n#N/A,#N/A\n1,1\n", "a.csv:2: "},
           {"time,x,y,z\n0,0,,0\n", "a.csv:2: y is missing"},
           {"O,0,0,0\n1,0,0,0\n", "a.csv:1: time is \"O\""},
           {"time,x,y,z\n0,nan,0,0\n", "x is \"nan\", which is not a finite number"},
           {"time,x,y,z\n0,5,0,0,0\n", "separate cells by semicolons"},
           {"time;x\n0,5;1.000\n", "decimal mark"},
           {"time,x,y,w\n0,0,0,0\n", "the column \"w\" is not known"},
           {"a,b,c,d\n0,0,0,0\n", "the column \"a\" is not known"},
           {"time,w\n0,0\n", "the column \"w\" is not known"},
           {",time\n0,0\n", "no column but the time"},
           {"x,y,z\n", "no column \"time\""},
           {"time,x (in)\n", "\"in\" is not a unit of x"},
           {"0,0,0,0,0\n", "has 5 cells"},
           {std::string("\xFF\xFEt\0", 4), "UTF-16"},
       })
    EXPECT_TRUE(holds(message_of([&] { load(fault.first); }), fault.second));
  std::filesystem::resize_file(folder / "a.csv", io::max_table_bytes + 1);
  EXPECT_TRUE(holds(message_of([&] { io::load_motion_table(folder / "a.csv"); }), "the limit is 67108864"));
}

}  // namespace
}  // namespace myriad::test
