#include "geometry/animation.hpp"
#include "mesh_samples.hpp"
#include "myriad/mesh_file.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

class GltfFiles : public InFolder {
 protected:
  MeshFile load() {
    write("a.glb", file.glb());
    return load_mesh(folder / "a.glb");
  }

  void set_nodes(const char* nodes, const std::vector<int>& roots) {
    file.json["nodes"] = Json::parse(nodes);
    file.json["scenes"][0]["nodes"] = roots;
  }

  /// Expects the box round the mesh, at this share of its animation.
  void expect_box(double share, glm::dvec3 low, glm::dvec3 high) {
    const MeshData mesh = *load().data;
    std::array box{glm::dvec3(1e30), glm::dvec3(-1e30)};
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
      glm::dvec3 point = geometry::to_glm(mesh.vertices[vertex]);
      if (mesh.animation) {
        const auto last = static_cast<double>(geometry::pose_count(*mesh.animation) - 1);
        point = geometry::posed(*mesh.animation, static_cast<std::size_t>(share * last), vertex, point);
      }
      box = {glm::min(box[0], point), glm::max(box[1], point)};
    }
    EXPECT_LT(glm::distance(box[0], low) + glm::distance(box[1], high), 1e-4)
        << "at " << share << ": "
        << testing::PrintToString(std::array{geometry::to_vec3(box[0]), geometry::to_vec3(box[1])});
  }

  Gltf file;
};

TEST_F(GltfFiles, GiveTheCubeHoweverItIsStored) {
  for (const auto& [name, cube] : gltf_cubes()) {
    file = cube;
    const MeshFile mesh = load();
    EXPECT_EQ(mesh.data->triangles.size(), 12) << name;
    EXPECT_EQ(mesh.open_edges, 0) << name;
    EXPECT_NEAR(mesh.volume, 1, 1e-9) << name;
    EXPECT_EQ(mesh.size, (Vec3{1, 1, 1})) << name;
  }
}

TEST_F(GltfFiles, FindABufferByItsEscapedName) {
  write("my cube \u00E9.bin", file.buffer);
  file.json["buffers"][0]["uri"] = "my%20cube%20%C3%A9.bin";
  write("a.gltf", file.json.dump());
  EXPECT_NEAR(load_mesh(folder / "a.gltf").volume, 1, 1e-9);
}

TEST_F(GltfFiles, AreRefusedWithTheNameOfAnExtensionThatTheyRequire) {
  file.json["extensionsRequired"] = {"ACME_displacement"};
  EXPECT_TRUE(holds(message_of([&] { load(); }), "\"ACME_displacement\""));
}

TEST_F(GltfFiles, RepeatAMeshForEachInstance) {
  file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", file.add<float>({0, 0, 0, 2, 0, 0, 4, 0, 0}, "VEC3")},
      {"SCALE", file.add<float>({1, 1, 1, 1, 1, 1, 1, 1, 2}, "VEC3")}};
  EXPECT_NEAR(load().volume, 4, 1e-9);
  expect_box(0, {0, 0, 0}, {5, 1, 2});
}

TEST_F(GltfFiles, ApplyDefaultMorphWeightsAndPlayAnimatedOnes) {
  file.primitive()["targets"][0]["POSITION"] = 0;
  file.json["meshes"][0]["weights"] = {1};
  EXPECT_NEAR(load().volume, 8, 1e-9);
  file.json["nodes"][0]["weights"] = {0.5};
  expect_box(0, {0, 0, 0}, {1.5, 1.5, 1.5});
  file.animate(0, "weights", {0, 2});
  expect_box(0, {0, 0, 0}, {1, 1, 1});
  expect_box(0.5, {0, 0, 0}, {2, 2, 2});
}

TEST_F(GltfFiles, WeighJointsByNormalisedIntegersAndNeedNoBindMatrices) {
  set_nodes(R"([{"mesh": 0, "skin": 0}, {}, {"scale": [3, 1, 1]}])", {0, 1, 2});
  file.json["skins"][0]["joints"] = {1, 2};
  file.bind<std::uint16_t>(0, {0, 1, 0, 0}, {52428, 13107, 0, 0});
  EXPECT_NEAR(load().volume, 1.4, 1e-6);
}

TEST_F(GltfFiles, GiveAVertexAllItsJoints) {
  set_nodes(R"([{"mesh": 0, "skin": 0}, {}, {}, {}, {}, {}, {}])", {0, 1, 2, 3, 4, 5, 6});
  file.json["skins"][0]["joints"] = {1, 2, 3, 4, 5, 6};
  file.bind<float>(0, {0, 1, 2, 3}, {0.2F, 0.2F, 0.2F, 0.2F});
  file.bind<float>(1, {4, 5, 0, 0}, {0.1F, 0.1F, 0, 0});
  file.animate(6, "translation", {0, 0, 0, 10, 0, 0});
  expect_box(1, {1, 0, 0}, {2, 1, 1});
}

TEST_F(GltfFiles, PlaceASkinByItsJointsAlone) {
  set_nodes(R"([{"rotation": [-0.70710678, 0, 0, 0.70710678], "children": [1, 2]}, {"scale": [1, 1, 3]},
                {"mesh": 0, "skin": 0, "translation": [7, 7, 7]}])",
            {0});
  file.json["skins"][0]["joints"] = {1};
  file.bind<float>(0, {0, 0, 0, 0}, {1, 0, 0, 0});
  expect_box(0, {0, 0, -1}, {1, 3, 0});
  file.animate(1, "translation", {0, 0, 0, 1, 0, 0});
  expect_box(1, {1, 0, -1}, {2, 3, 0});
}

TEST_F(GltfFiles, ShareAMeshBetweenSkins) {
  set_nodes(R"([{"mesh": 0, "skin": 0}, {"mesh": 0, "skin": 1}, {}, {"translation": [3, 0, 0]}])",
            {0, 1, 2, 3});
  file.json["skins"] = Json::parse(R"([{"joints": [2]}, {"joints": [3]}])");
  file.bind<float>(0, {0, 0, 0, 0}, {1, 0, 0, 0});
  EXPECT_EQ(load().size, (Vec3{4, 1, 1}));
}

TEST_F(GltfFiles, PlayTheFirstAnimationOfEachObject) {
  set_nodes(R"([{"mesh": 0}, {"mesh": 0}])", {0, 1});
  file.animate(0, "translation", {0, 0, 0, 0, -2, 0});
  file.animate(0, "scale", {1, 1, 1, 9, 9, 9});
  file.animate(1, "translation", {3, 0, 0, 3, 0, 2});
  expect_box(1, {0, -2, 0}, {4, 1, 3});
}

TEST_F(GltfFiles, LetAnObjectGrowFromNothing) {
  set_nodes(R"([{"mesh": 0}, {"mesh": 0, "translation": [2, 0, 0], "scale": [0, 0, 0]}])", {0, 1});
  file.animate(1, "scale", {0, 0, 0, 2, 2, 2});
  expect_box(0, {0, 0, 0}, {2, 1, 1});
  expect_box(1, {0, 0, 0}, {4, 2, 2});
}

TEST_F(GltfFiles, KeepTheirPrecisionFarFromTheOrigin) {
  set_nodes(R"([{"translation": [512000.1, 5712000.1, 0], "children": [1]}, {"mesh": 0}])", {0});
  expect_box(0, {512000.1, 5712000.1, 0}, {512001.1, 5712001.1, 1});
  file.animate(1, "translation", {0, 0, 0, 0, 0.2F, 0});
  expect_box(1, {512000.1, 5712000.3, 0}, {512001.1, 5712001.3, 1});
}

}  // namespace
}  // namespace myriad::test
