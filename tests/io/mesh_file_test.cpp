#include "myriad/mesh_file.hpp"

#include <cstdlib>

#include "mesh_samples.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

constexpr const char* square_obj =
    "mtllib none.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1/1 2/1 3/1 -1/1\n";
constexpr const char* square_ply =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 "
    "3\n";
constexpr const char* square_stl =
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\nendloop\nendfacet\n"
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 1 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid "
    "a\n";

std::string binary_ply() {
  const std::string text = replaced(square_ply, "ascii", "binary_little_endian");
  // The first byte after the header is that of a line feed.
  return text.substr(0, text.find("0 0 0")) +
         bytes_of<float>({0x1.000014p-60F, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}) + '\4' +
         bytes_of<int>({0, 1, 2, 3});
}

std::string binary_stl() {
  return "solid" + std::string(75, ' ') + bytes_of<int>({2}) +
         bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0}) + "  " +
         bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0}) + "  ";
}

// A triangle whose last vertex hangs on a second joint. Both joints have one name.
constexpr const char* limb_json = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"mesh": 0, "skin": 0}, {"name": "a", "children": [2], "translation": [0, 0, 5]}, {"name": "a", "translation": [0, 1, 0]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2}}]}],
"skins": [{"joints": [1, 2], "inverseBindMatrices": 3}],
"animations": [
  {"name": "reach", "samplers": [{"input": 4, "output": 5}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
  {"name": "jump", "samplers": [{"input": 4, "output": 5, "interpolation": "STEP"}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
  {"name": "ease", "samplers": [{"input": 4, "output": 6, "interpolation": "CUBICSPLINE"}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}],
"accessors": [
  {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 84, "componentType": 5121, "count": 3, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 2, "type": "MAT4"},
  {"bufferView": 0, "byteOffset": 224, "componentType": 5126, "count": 2, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 232, "componentType": 5126, "count": 2, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 256, "componentType": 5126, "count": 6, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 328}], "buffers": [{"uri": "limb.bin", "byteLength": 328}]})";

std::string limb_buffer() {
  return bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2, 0}) +
         bytes_of<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}) + bytes_of<int>({0, 0, 1}) +
         bytes_of<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}) +
         bytes_of<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}) + bytes_of<float>({0, 1}) +
         bytes_of<float>({0, 1, 0, 4, 1, 0}) +
         bytes_of<float>({0, 0, 0, 0, 1, 0, 8, 0, 0, 0, 0, 0, 4, 1, 0, 0, 0, 0});
}

std::string limb_glb() {
  std::string json = replaced(limb_json, R"("uri": "limb.bin", )", "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto length = static_cast<int>(json.size());
  return "glTF" + bytes_of<int>({2, 28 + length + 328, length}) + "JSON" + json + bytes_of<int>({328}) +
         "BIN" + '\0' + limb_buffer();
}

/// Of the last vertex, a quarter of a second in.
Vec3 posed_tip(const MeshData& mesh) {
  const Animation& animation = mesh.animation.value();  // NOLINT(bugprone-unchecked-optional-access)
  const auto pose = static_cast<std::size_t>(animation.rate / 4);
  const JointMatrix& rows = animation.poses.at(pose * animation.joints + animation.skin.back().joints[0]);
  const auto [x, y, z] = mesh.vertices.back();
  Vec3 tip{};
  for (std::size_t row = 0; row < 3; ++row)
    tip[row] = rows[row][0] * x + rows[row][1] * y + rows[row][2] * z + rows[row][3];
  return tip;
}

class MeshFiles : public InFolder {
 protected:
  MeshFile load(const std::string& name, const std::string& bytes, const AnimationChoice& animation = true) {
    write(name, bytes);
    return load_mesh(folder / name, animation);
  }

  std::string error_of(const std::string& name, const std::string& bytes) {
    return message_of([&] { load(name, bytes); });
  }

  std::vector<std::pair<std::string, std::string>> squares{{"a.obj", square_obj},
                                                           {"a.PLY", square_ply},
                                                           {"b.ply", binary_ply()},
                                                           {"a.STL", square_stl},
                                                           {"b.stl", binary_stl()}};
};

TEST_F(MeshFiles, GiveTheSameSquareInEveryFormat) {
  for (const auto& [name, bytes] : squares) {
    const MeshFile square = load(name, bytes);
    EXPECT_EQ(square.data->vertices.size(), 4) << name;
    EXPECT_EQ(square.data->triangles.size(), 2) << name;
    EXPECT_EQ(square.open_edges, 4) << name;
    EXPECT_EQ(square.data->vertices[2], (Vec3{1, 1, 0})) << name;
  }
}

TEST_F(MeshFiles, GiveTheCubeHoweverExportersWriteIt) {
  for (const Samples& samples : {obj_cubes(), stl_cubes(), ply_cubes()}) {
    for (const auto& [name, bytes] : samples) {
      const MeshFile cube = load(name, bytes);
      EXPECT_EQ(cube.open_edges, 0) << name;
      EXPECT_NEAR(cube.volume, 1, 1e-9) << name;
      EXPECT_EQ(cube.size, (Vec3{1, 1, 1})) << name;
    }
  }
}

TEST_F(MeshFiles, GiveEverySolidOfAnStl) {
  for (const char* between : {"", "# the second\n", "\uFEFF", "\r\n\r\n"})
    EXPECT_NEAR(load("a.stl", cube_as_text_stl() + between + cube_as_text_stl(2)).volume, 2, 1e-9) << between;
}

TEST_F(MeshFiles, KeepTheirPrecisionFarFromTheOrigin) {
  const std::string far = "512000.1 5712000.1 0\n512000.3 5712000.1 0\n512000.1 5712000.3 0\n";
  const std::string header =
      replaced(replaced(square_ply, "vertex 4", "vertex 3"), "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n", "");
  const auto each_line_after = [&](const std::string& word) {
    return word + replaced(replaced(far, "0\n5", "0\n" + word + "5"), "0\n5", "0\n" + word + "5");
  };
  for (const auto& [name, text] :
       Samples{{"a.obj", each_line_after("v ") + "f 1 2 3\n"},
               {"a.stl", "solid\nfacet normal 0 0 1\nouter loop\n" + each_line_after("vertex ") +
                             "endloop\nendfacet\nendsolid\n"},
               {"a.ply", header + far + "3 0 1 2\n"}})
    EXPECT_EQ(load(name, text).data->vertices.back(), (Vec3{512000.1, 5712000.3, 0})) << name;
}

TEST_F(MeshFiles, SplitAConcaveFaceWithinItsOutline) {
  const MeshData arrow = *load("a.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n").data;
  ASSERT_EQ(arrow.triangles.size(), 2);
  for (const Triangle& corners : arrow.triangles)
    EXPECT_EQ(std::ranges::count(corners, 1U) + std::ranges::count(corners, 3U), 2);
}

TEST_F(MeshFiles, AreRefusedWhereverTheyAreCut) {
  squares.emplace_back("a.glb", limb_glb());
  for (const auto& [name, bytes] : squares) {
    // What is left of a text file near its end is a whole mesh.
    const std::size_t end = bytes.size() - (name.starts_with('b') ? 0 : 6);
    for (std::size_t size = 0; size < end - (name == "a.obj" ? 1 : 0); size += name == "a.glb" ? 37 : 1)
      EXPECT_TRUE(holds(error_of(name, bytes.substr(0, size)), name + ": ")) << size;
  }
  EXPECT_TRUE(holds(error_of("b.stl", binary_stl().substr(0, 150)), "truncated"));
  write("limb.bin", limb_buffer().substr(0, 100));
  EXPECT_TRUE(holds(error_of("limb.gltf", limb_json), "truncated"));
}

TEST_F(MeshFiles, NameTheirFaults) {
  EXPECT_TRUE(
      holds(message_of([&] { load_mesh(folder / "no.obj"); }), "no.obj: cannot be read: No such file"));
  EXPECT_TRUE(holds(error_of("a.stl", ""), "a.stl: is empty"));
  EXPECT_TRUE(holds(error_of("a.fbx", "x"), "must end in .obj"));
  EXPECT_TRUE(
      holds(error_of("a.obj", replaced(square_obj, "v 1 0", "v nan 0")), "line 3: a vertex has \"nan\""));
  EXPECT_TRUE(holds(error_of("a.obj", replaced(square_obj, "3/1", "9")), "vertex 9, but there are only 4"));
  EXPECT_TRUE(holds(error_of("a.ply", replaced(square_ply, "1 1 0", "1 nan 0")), "not finite"));
  EXPECT_TRUE(holds(error_of("a.ply", replaced(square_ply, "2 3\n", "2 9\n")), "vertex 9"));
  EXPECT_TRUE(
      holds(error_of("a.ply", replaced(square_ply, "face 1", "face 99999999")), "the limit is 16777216"));
  EXPECT_TRUE(holds(error_of("a.stl", replaced(square_stl, "1 1 0", "1 nan 0")), "not finite"));
  std::filesystem::resize_file(folder / "a.stl", max_mesh_file_bytes + 1);
  EXPECT_TRUE(holds(message_of([&] { load_mesh(folder / "a.stl"); }), "the limit is 2147483648"));
}

TEST_F(MeshFiles, LoseDegenerateTrianglesWithACount) {
  const MeshFile mesh = load("a.obj", square_obj + std::string("v 2 0 0\nf 1 1 2\nf 1 2 5\n"));
  EXPECT_EQ(mesh.dropped_triangles, 2);
  EXPECT_EQ(mesh.data->triangles.size(), 2);
  EXPECT_EQ(mesh.data->vertices.size(), 4);
  EXPECT_TRUE(holds(error_of("a.obj", "v 1 1 1\nf 1 1 1\n"), "1 degenerate"));
}

TEST_F(MeshFiles, PlayTheChosenAnimationOfASkin) {
  write("limb.bin", limb_buffer());
  EXPECT_EQ(posed_tip(*load("limb.gltf", limb_json).data), (Vec3{1, 2, 5}));
  EXPECT_EQ(posed_tip(*load("limb.GLB", limb_glb()).data), (Vec3{1, 2, 5}));
  EXPECT_EQ(posed_tip(*load("limb.gltf", limb_json, std::size_t{1}).data), (Vec3{0, 2, 5}));
  EXPECT_EQ(posed_tip(*load("limb.gltf", limb_json, "ease").data), (Vec3{1.75, 2, 5}));
  const MeshFile still = load("limb.gltf", limb_json, false);
  EXPECT_FALSE(still.data->animation);
  EXPECT_EQ(still.data->vertices.back(), (Vec3{0, 2, 5}));
  EXPECT_TRUE(holds(message_of([&] { load("limb.gltf", limb_json, "walk"); }),
                    R"(choose "reach", "jump" or "ease")"));
}

TEST_F(MeshFiles, MoveWithTheirNodesAndAreNotWeldedAcrossThem) {
  write("limb.bin", limb_buffer());
  const std::string rigid = replaced(
      replaced(replaced(limb_json, R"(, "skin": 0)", ""), R"("translation": [0, 1, 0])", R"("mesh": 0)"),
      "[0, 0, 5]", "[0, -1, 0]");
  const MeshFile mesh = load("limb.gltf", replaced(rigid, R"(, "WEIGHTS_0": 1, "JOINTS_0": 2)", ""));
  EXPECT_EQ(mesh.data->vertices.size(), 6);
  EXPECT_EQ(posed_tip(*mesh.data), (Vec3{1, 2, 0}));
}

TEST(ReferenceMeshes, GiveTheirCounts) {
  const char* folder = std::getenv("MYRIAD_REFERENCE_DIR");
  if (folder == nullptr) GTEST_SKIP() << "MYRIAD_REFERENCE_DIR is not set";
  const auto load = [&](const char* name, std::size_t triangles, std::size_t open_edges) {
    MeshFile mesh = load_mesh(std::filesystem::path(folder) / "meshes" / name);
    EXPECT_EQ(mesh.data->triangles.size(), triangles) << name;
    EXPECT_EQ(mesh.open_edges, open_edges) << name;
    return mesh;
  };
  const MeshFile room = load_mesh(std::filesystem::path(folder) / "meshes/cornell_box.obj");
  EXPECT_EQ(room.data->triangles.size(), 36);
  Vec3 corner{};
  for (const Vec3& vertex : room.data->vertices)
    for (std::size_t axis = 0; axis < 3; ++axis) corner[axis] = std::max(corner[axis], vertex[axis]);
  EXPECT_EQ(corner, (Vec3{556, 548.8F, 559.2F}));
  EXPECT_EQ(load("plane_30x30.obj", 1800, 120).data->vertices.size(), 961);
  EXPECT_NEAR(load("BoxOpenedHole.obj", 48, 0).volume, 0.322537, 1e-6);
  EXPECT_NEAR(load("angle_block.STL", 704, 0).volume, 1.14552, 1e-5);
  load("teapot.stl", 894, 64);
  const MeshFile monkey = load("suzanne.ply", 968, 42);
  EXPECT_EQ(monkey.vertices_read, 1966);
  EXPECT_EQ(monkey.data->vertices.size(), 505);
  EXPECT_NEAR(load("BoxInterleaved.glb", 12, 0).volume, 1, 1e-6);
}

}  // namespace
}  // namespace myriad::test
