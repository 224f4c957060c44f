#include <fmt/format.h>

#include "base/text_file.hpp"
#include "fuzz/mutations.hpp"
#include "gpu/shader.hpp"
#include "io/checkpoint/migration.hpp"
#include "io/map_samples.hpp"
#include "io/point_samples.hpp"
#include "io/points/formats.hpp"
#include "io/scene/scene_tables.hpp"
#include "io/support.hpp"
#include "io/terrain/formats.hpp"
#include "myriad/checkpoint.hpp"
#include "myriad/mesh_file.hpp"
#include "myriad/scene_file.hpp"
#include "units.hpp"

namespace myriad::test {
namespace {

using namespace std::string_literals;

std::vector<std::string> contents_of(const Samples& samples) {
  const auto contents = std::views::values(samples);
  return {contents.begin(), contents.end()};
}

class Fuzzing : public InFolder {
 protected:
  void fuzz_mesh(const std::string& name, const std::vector<std::string>& samples) const {
    fuzz(samples, 1000, [&](const std::string& bytes) {
      write(name, bytes);
      load_mesh(folder / name);
    });
  }
};

const char* const fixtures = MYRIAD_FIXTURES;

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

TEST_F(Fuzzing, Obj) {
  fuzz_mesh("a.obj", contents_of(obj_cubes()));
}

TEST_F(Fuzzing, Stl) {
  fuzz_mesh("a.stl", contents_of(stl_cubes()));
}

TEST_F(Fuzzing, PlyMeshes) {
  fuzz_mesh("a.ply", contents_of(ply_cubes()));
}

// With the buffer in a file of its own, a change in the JSON's length does no other harm.
TEST_F(Fuzzing, Gltf) {
  std::map<std::string, Gltf> files = gltf_cubes();
  files.insert({{"busy", busy_gltf()}, {"busy again", busy_gltf()}});
  std::vector<std::string> samples{busy_gltf().glb(), files["meshopt"].glb()};
  for (auto& [name, file] : files) {
    write(name, file.buffer);
    file.json["buffers"][0]["uri"] = name;
    samples.push_back(file.json.dump());
  }
  fuzz_mesh("a.gltf", samples);
}

TEST_F(Fuzzing, MotionTables) {
  for (const std::vector<std::string>& columns : {std::vector<std::string>{}, {"time", "", "x_mm"}}) {
    fuzz({"Run 3;;\r\nTime;X;\"RY (deg)\"\r\n0;0;0\r\n0,5;-0,25;90\r\n", "# t x y z\n0 0 0 0\n1e-1 2 3 4\n",
          "t,x,z\ns,mm,m\n0,1,2\n"},
         1000, [&](const std::string& text) {
           write("a.csv", text);
           io::load_motion_table(folder / "a.csv", columns);
         });
  }
}

TEST_F(Fuzzing, HeightMaps) {
  Scene scene;
  scene.domain = {{512000, 5403000, 0}, {512002, 5403001, 9}};
  scene.fluid.spacing = 0.3;
  fuzz(esri_grids(), 2000, [&](const std::string& text) { terrain(io::read_esri_grid(text), scene); });
  fuzz({grey_png()}, 1000, [](const std::string& bytes) { io::read_png_heights(bytes, {{}, {1, 1, 1}}); });
}

TEST_F(Fuzzing, XmlVtk) {
  fuzz(contents_of(xml_vtk_samples()), 3000, [](const std::string& text) { io::read_vtk_xml_points(text); });
}

TEST_F(Fuzzing, PlyPoints) {
  const std::string properties =
      " 1.0\nelement edge 1\nproperty list uchar short ends\nelement vertex 1\nproperty float x\nproperty "
      "double y\nproperty char z\nend_header\n";
  fuzz({"ply\nformat ascii" + properties + "2 0 0\n1 2 3\n",
        "ply\nformat binary_big_endian" + properties + "\1aabbbbccccccccd"},
       3000, [](const std::string& text) { io::read_ply_points(text); });
}

TEST_F(Fuzzing, LegacyVtk) {
  std::vector<std::string> samples = contents_of(legacy_vtk_samples());
  samples.insert(
      samples.end(),
      {"# vtk DataFile Version 5.1\nx\nASCII\nDATASET POLYDATA\nPOINTS 1 float\n1 2 "
       "3\nMETADATA\nINFORMATION 0\n\nVERTICES 2 1\n"
       "OFFSETS vtktypeint64\n0 1\nCONNECTIVITY vtktypeint64\n0\nPOINT_DATA 1\nSCALARS pressure "
       "float\nLOOKUP_TABLE default\n7\n"
       "FIELD f 1\nv 3 1 double\n4 5 6\n",
       "# vtk DataFile Version 4.2\nx\nBINARY\nPOINTS 1 short\naabbcc\nCELLS 1 2\naaaabbbb\nPOINT_DATA "
       "1\nCOLOR_SCALARS c 3\nrgb\n"});
  fuzz(samples, 3000, [](const std::string& text) { io::read_vtk_points(text); });
}

constexpr std::array record_names{"scene",
                                  "run",
                                  "world",
                                  "clock",
                                  "clock.ticks",
                                  "fluid",
                                  "fluid.schema",
                                  "fluid.block",
                                  "fluid.sleep",
                                  "solids.rows",
                                  "plain particles",
                                  "plain particles.block",
                                  "plain particles.stragglers"};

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
    // The first byte of a sample tells which record it stands for.
    std::vector<std::string> samples;
    samples.reserve(records.size());
    for (const auto& record : records) samples.push_back(static_cast<char>(samples.size()) + record.second);
    fuzz(samples, 150, [&](const std::string& sample) {
      const auto& damaged = records[static_cast<unsigned char>(sample[0]) % records.size()];
      const std::string bytes = sample.substr(std::min<std::size_t>(1, sample.size()));
      io::RecordWriter writer(folder / "damaged", {});
      for (const auto& record : records)
        writer.add(record.first, std::as_bytes(std::span(&record == &damaged ? bytes : record.second)), {});
      writer.commit();
      load_checkpoint(device, scene, folder / "damaged");
    });
  }
}

}  // namespace
}  // namespace myriad::test
