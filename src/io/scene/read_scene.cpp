#include "io/scene/read_scene.hpp"

#include "io/scene/read_keys.hpp"
#include "scene/key_table.hpp"

namespace myriad::io {
namespace {

void name_unnamed(const std::vector<Field>& tables, auto& solids, const std::string& kind) {
  for (std::size_t index = 0; index < tables.size(); ++index)
    if (!tables[index].find("name")) solids[index].name = kind + std::to_string(index);
}

}  // namespace

void read_scene(const Node& root, Reading& reading) {
  const Field top(root, "");
  Scene& scene = reading.scene;
  read_table(top, scene::table_of(scene), reading);
  if (has_fluid(scene)) top.require("fluid");

  // These defaults depend on more than the key itself.
  name_unnamed(top.tables_in("bodies"), scene.bodies, "body");
  name_unnamed(top.tables_in("joints"), scene.joints, "joint");
  name_unnamed(top.tables_in("ropes"), scene.ropes, "rope");
  name_unnamed(top.tables_in("cloths"), scene.cloths, "cloth");
  name_unnamed(top.tables_in("soft_bodies"), scene.soft_bodies, "soft_body");
  // A surface would hide the colours that were asked for.
  if (const auto view = top.find("view"); view && view->find("colour") && !view->find("surface"))
    scene.view.style.surface = scene.view.style.colour == Colouring::age;
}

}  // namespace myriad::io
