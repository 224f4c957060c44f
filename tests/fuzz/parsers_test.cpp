#include <fmt/format.h>

#include "base/text_file.hpp"
#include "fuzz/mutations.hpp"
#include "gpu/shader.hpp"
#include "io/checkpoint/migration.hpp"
#include "io/points/formats.hpp"
#include "io/support.hpp"
#include "myriad/checkpoint.hpp"
#include "myriad/scene_file.hpp"
#include "units.hpp"

namespace myriad::test {
namespace {

using namespace std::string_literals;
using Fuzzing = InFolder;

const char* const fixtures = MYRIAD_SOURCE "/tests/io/program/fixtures/";

TEST_F(Fuzzing, Sizes) {
  fuzz({"65536", "256KiB", "1.5 GB", "2tib"}, 3000,
       [](const std::string& text) { app::parse_size("--size", text); });
  fuzz({"100", "2000000"}, 1000, [](const std::string& text) { app::parse_count("--steps", text); });
}

TEST_F(Fuzzing, Overrides) {
  fuzz({"fluid.spacing=0.05", "fluid.volumes[0].velocity=[1, 0, 0]", "output.formats=[vtk, png]",
        "fluid.volumes.0.box.max=[1,1,1]", "probes[0]={ name = \"p\", height_at = [1, 0.5] }",
        "domain.boundary=open"},
       3000, [](const std::string& text) { parse_scene(small_scene, "scene", {text}); });
}

TEST_F(Fuzzing, Scenes) {
  fuzz({small_scene, base::read_text_file(fixtures + "everything.toml"s, 1U << 20U)}, 1000,
       [](const std::string& text) { parse_scene(text, fixtures + "scene"s); });
}

TEST_F(Fuzzing, ShaderIncludes) {
  fuzz({"#include \"myriad/noise.wgsl\"\nfn force(p: Particle) -> vec3f { return vec3f(); }",
        "/* a /* b */ */ // c\r\n  #include \"myriad/random.wgsl\" // d\nfn force() {}"},
       1000, [](const std::string& text) {
         gpu::compose({"gpu/dispatch.wgsl",
                       "",
                       64,
                       Wgsl{.text = text},
                       {"fn force(particle: Particle) -> vec3f", true}});
       });
}

TEST_F(Fuzzing, Points) {
  const std::string properties =
      " 1.0\nelement edge 1\nproperty list uchar short ends\nelement vertex 1\nproperty float x\nproperty "
      "double y\nproperty char z\nend_header\n";
  fuzz({"ply\nformat ascii" + properties + "2 0 0\n1 2 3\n",
        "ply\nformat binary_big_endian" + properties + "\1aabbbbccccccccd"},
       3000, [](const std::string& text) { io::read_ply_points(text); });
  fuzz({"# vtk DataFile Version 5.1\nx\nASCII\nDATASET POLYDATA\nPOINTS 1 float\n1 2 "
        "3\nMETADATA\nINFORMATION 0\n\nVERTICES 2 1\n"
        "OFFSETS vtktypeint64\n0 1\nCONNECTIVITY vtktypeint64\n0\nPOINT_DATA 1\nSCALARS pressure "
        "float\nLOOKUP_TABLE default\n7\n"
        "FIELD f 1\nv 3 1 double\n4 5 6\n",
        "# vtk DataFile Version 4.2\nx\nBINARY\nPOINTS 1 short\naabbcc\nCELLS 1 2\naaaabbbb\nPOINT_DATA "
        "1\nCOLOR_SCALARS c 3\nrgb\n"},
       3000, [](const std::string& text) { io::read_vtk_points(text); });
}

constexpr std::array record_names{"scene",       "run",         "world",           "clock",
                                  "clock.ticks", "fluid",       "fluid.schema",    "fluid.block",
                                  "fluid.sleep", "solids.rows", "plain particles", "plain particles.block"};

TEST_F(Fuzzing, CheckpointFiles) {
  fuzz({base::read_text_file(fixtures + "version1_f32.myriad"s, 1U << 20U)}, 500,
       [&](const std::string& bytes) {
         write("damaged", bytes);
         io::RecordReader reader(folder / "damaged");
         for (const char* name : record_names) io::migrated_records(reader)(name, [](system::Bytes) {});
       });
}

// Behind checksums that hold, as a program with a fault might write them.
TEST_F(Fuzzing, CheckpointRecords) {
  const Device device;
  for (const char* precision : {"f32", "compact"}) {
    const Scene scene =
        load_scene(fixtures + "everything.toml"s, {"simulation.precision="s + precision}).scene;
    std::vector<std::pair<const char*, std::string>> records;
    io::RecordReader reader(fmt::format("{}version1_{}.myriad", fixtures, precision));
    for (const char* name : record_names) {
      io::migrated_records(reader)(name, [&](system::Bytes bytes) {
        records.emplace_back(name, std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
      });
    }
    for (const auto& damaged : records) {
      fuzz({damaged.second}, 12, [&](const std::string& bytes) {
        io::RecordWriter writer(folder / "damaged", {});
        for (const auto& record : records)
          writer.add(record.first, std::as_bytes(std::span(&record == &damaged ? bytes : record.second)), {});
        writer.commit();
        load_checkpoint(device, scene, folder / "damaged");
      });
    }
  }
}

}  // namespace
}  // namespace myriad::test
