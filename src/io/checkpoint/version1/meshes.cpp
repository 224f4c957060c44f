#include "io/checkpoint/version1/meshes.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>

#include <assimp/Importer.hpp>

#include "base/text_file.hpp"
#include "io/checkpoint/version1/flatten.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/gltf/document.hpp"
#include "io/mesh/slivers.hpp"
#include "io/mesh/weld.hpp"
#include "io/parsing/ply_file.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad::io::version1 {
namespace {

// Each file was tidied before Assimp saw it. Today's readers have already checked these.

std::string tidy_obj(std::string_view text) {
  std::string tidy;
  for (std::size_t lines = 0; !text.empty();) {
    std::string statement = take_obj_statement(text, lines);
    std::ranges::replace(statement, ',', '.');
    std::string_view rest = statement;
    const std::string_view keyword = take_word(rest);
    if (keyword != "v" && keyword != "f") continue;
    tidy += keyword;
    for (int count = 0; !rest.empty() && (keyword == "f" || count < 3); ++count) {
      const std::string_view word = take_word(rest);
      tidy.append(word.starts_with('.') ? " 0" : " ").append(word.substr(0, word.find('/')));
    }
    tidy += '\n';
  }
  return tidy;
}

std::string tidy_ply(std::string_view bytes) {
  PlyFile file(bytes);
  std::string tidy = "ply\n";
  for (std::string_view header = bytes.substr(0, bytes.size() - file.rest().size()); !header.empty();) {
    std::string_view rest = take_line(header);
    const std::string_view keyword = take_word(rest);
    if (keyword == "format" || keyword == "element" || keyword == "property")
      tidy.append(keyword).append(rest).push_back('\n');
  }
  tidy += "end_header\n";
  if (file.format() != NumberFormat::text) return tidy.append(file.rest());
  for (const PlyElement& element : file.elements()) {
    file.for_each_record(element, [&, words = file.rest()](const PlyRecord& record) mutable {
      for (std::size_t number = 0; number < record.numbers.size(); ++number)
        tidy.append(take_word(words)).push_back(' ');
      tidy.back() = '\n';
    });
  }
  return tidy;
}

std::string tidy_stl(std::string bytes) {
  constexpr std::size_t header = 84;
  constexpr std::size_t triangle = 50;
  return is_text_stl(bytes) ? lower_case(std::move(bytes))
                            : bytes.substr(0, bytes.size() - (bytes.size() - header) % triangle);
}

std::string tidy_gltf(std::string_view bytes) {
  const auto [text, binary] = gltf::chunks_of(bytes);
  gltf::Json document = gltf::Json::parse(text);
  std::size_t index = 0;
  for (gltf::Json& node : document["nodes"]) node["name"] = std::to_string(index++);
  for (gltf::Json& mesh : document["meshes"])
    for (gltf::Json& primitive : mesh["primitives"]) primitive.erase("material");
  if (!document.contains("scene")) document["scene"] = 0;
  std::string json = document.dump();
  if (!bytes.starts_with("glTF")) return json;
  constexpr std::size_t header = 20;
  const std::string_view rest = bytes.substr(header + text.size());
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t number) {
    return std::string(std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number)).data(), 4);
  };
  return ("glTF" + word(2) + word(header + json.size() + rest.size()) + word(json.size()) + "JSON" + json)
      .append(rest);
}

/// Gives Assimp the tidied bytes for the mesh's file, and the disk for the buffers that it names.
class TidiedFiles final : public Assimp::IOSystem {
 public:
  TidiedFiles(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

  bool Exists(const char* name) const override { return name == name_ || disk_.Exists(name); }
  char getOsSeparator() const override { return disk_.getOsSeparator(); }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (name != name_) return disk_.Open(name, mode);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
  }

 private:
  Assimp::DefaultIOSystem disk_;
  std::string name_;
  std::string_view bytes_;
};

}  // namespace

std::shared_ptr<const MeshData> find_reading(
    const std::string& file,
    const std::function<bool(const std::shared_ptr<const MeshData>&)>& is_wanted) try {
  std::filesystem::path path(file);
  std::string extension = lower_case(path.extension().string());
  std::string bytes = base::read_text_file(path, max_mesh_file_bytes);
  if (extension.starts_with(".gl")) extension = bytes.starts_with("glTF") ? ".glb" : ".gltf";
  if (extension == ".obj") bytes = tidy_obj(bytes);
  if (extension == ".ply") bytes = tidy_ply(bytes);
  if (extension == ".stl") bytes = tidy_stl(bytes);
  if (extension.starts_with(".gl")) bytes = tidy_gltf(bytes);
  path.replace_extension(extension);
  Assimp::Importer importer;
  importer.SetIOHandler(new TidiedFiles(path.string(), bytes));
  const aiScene* scene = importer.ReadFile(path.string(), aiProcess_Triangulate);
  if (scene == nullptr || scene->mRootNode == nullptr) return nullptr;
  for (unsigned choice = 0; choice <= scene->mNumAnimations; ++choice) {
    auto mesh =
        std::make_shared<MeshData>(flatten(*scene, choice == 0 ? nullptr : scene->mAnimations[choice - 1]));
    if (mesh->triangles.empty()) return nullptr;
    join_twins(*mesh);
    take_slivers(*mesh);
    remove_unused_vertices(*mesh);
    mesh->file = file;
    if (is_wanted(mesh)) return mesh;
  }
  return nullptr;
} catch (const std::exception&) {
  return nullptr;  // That release could not read the file, so it has changed.
}

}  // namespace myriad::io::version1
