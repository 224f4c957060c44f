#include "fluid/flip/fields.hpp"

#include <algorithm>

namespace myriad::fluid::flip {
namespace {

using Format = gpu::TexelFormat;
using Levels = space::SparseGrid::Levels;

struct FieldRow {
  Format format;
  Levels levels;
  std::vector<const char*> names;  ///< In the order of their use
};

std::vector<FieldRow> rows_for_materials(const Variant& variant) {
  std::vector<FieldRow> rows{{Format::rgba32uint, Levels::all, {"stencils"}},
                             {Format::rgba32uint, Levels::all, {"odd_stencils"}}};
  const auto add = [&](Format format, std::initializer_list<const char*> names) {
    for (const char* name : names) rows.push_back({format, Levels::fine, {name}});
  };
  add(Format::rgba32uint, {"shares", "blends"});
  if (variant.capillary) add(Format::rg32uint, {"curvatures", "jumps"});
  if (variant.soaked) add(Format::rg32uint, {"soaking", "further"});
  if (!variant.thick) return rows;
  add(Format::rgba32uint,
      {"carried_normal", "carried_shear", "unstressed", "face_kinds", "free_flow", "stiffnesses", "strengths",
       "bounds", "velocities", "trial_normal", "normal_stress", "shear_stress"});
  add(Format::rg32uint, {"nozzles", "strains"});
  rows.push_back({Format::rgba32uint, Levels::fine, {"trial_shear", "slowed"}});
  rows.push_back({Format::rgba32uint, Levels::fine, {"earlier_normal", "normal_changes"}});
  rows.push_back({Format::rgba32uint, Levels::fine, {"earlier_shear", "shear_changes"}});
  return rows;
}

std::vector<FieldRow> field_rows(const Model& model) {
  FieldRow even{Format::rg32uint, Levels::all, {"faces_x"}};
  FieldRow odd{Format::rg32uint, Levels::all, {"measures", "faces_y"}};
  if (!model.shaders.materials) {
    even.names.push_back("stencils");
    odd.names.push_back("odd_stencils");
  }
  std::vector<FieldRow> rows{{Format::rgba32uint, Levels::fine, {"transferred"}},
                             {Format::rgba32uint, Levels::fine, {"predicted"}},
                             {Format::rg32uint, Levels::fine, {"cells"}},
                             even,
                             odd,
                             {Format::rg32uint, Levels::fine, {"classes", "faces_z"}},
                             {Format::r32float, Levels::all, {"residual", "shown_pressure"}},
                             {Format::r32float, Levels::all, {"correction", "wet_pressure"}},
                             {Format::r32float, Levels::all, {"smoothed", "image", "changes_z"}},
                             {Format::r32float, Levels::all, {"excess", "search_image", "changes_y"}},
                             {Format::r32float, Levels::all, {"potential"}},
                             {Format::r32float, Levels::fine, {"search", "changes_x"}},
                             {Format::r32float, Levels::fine, {"pressure"}}};
  if (model.shaders.materials) std::ranges::copy(rows_for_materials(model.shaders), std::back_inserter(rows));
  if (model.shaders.colliders) rows.push_back({Format::rgba32uint, Levels::marked, {"planes"}});
  if (model.shaders.colliders) rows.push_back({Format::r32uint, Levels::marked, {"plane_shapes"}});
  if (model.shaders.crowded) rows.push_back({Format::rgba32uint, Levels::marked, {"body_lists"}});
  if (model.shaders.deformables) rows.push_back({Format::rg32uint, Levels::marked, {"contacts"}});
  if (model.viscous_sweeps > 1) rows.push_back({Format::rgba32uint, Levels::fine, {"second_sweep"}});
  if (model.viscous_sweeps > 2) rows.push_back({Format::rgba32uint, Levels::fine, {"third_sweep"}});
  return rows;
}

}  // namespace

double Fields::bytes_for(const Model& model, const space::TileTotals& capacity) {
  std::map<Levels, double> cell_bytes;
  for (const FieldRow& row : field_rows(model))
    cell_bytes[row.levels] += static_cast<double>(gpu::Volume::texel_bytes(row.format));
  return space::SparseGrid::bytes_for(model.extent, capacity, cell_bytes);
}

Fields::Fields(gpu::Context& context, const Model& model, const space::TileTotals& capacity)
    : grid_(context, model.extent, capacity), bindings_(grid_.bindings()) {
  for (const FieldRow& row : field_rows(model)) {
    const bool is_halved =
        row.format == Format::rgba32uint && row.levels == Levels::fine && grid_.halves_wide_fields();
    const Format format = is_halved ? Format::rg32uint : row.format;
    for (int half = 0; half < (is_halved ? 2 : 1); ++half) {
      const gpu::Binding volume = volumes_.emplace_back(grid_.make_field(format, row.levels));
      for (const char* field : row.names) {
        bindings_.emplace(half == 0 ? field : gpu::second_half(field), volume);
        formats_.emplace(field, row.format);
      }
    }
  }
  if (model.shaders.materials) of_materials_ = {"shares"};
  if (model.shaders.thick) of_materials_.insert(of_materials_.end(), {"carried_normal", "carried_shear"});
}

std::optional<Format> Fields::format_of(const std::string& field) const {
  const auto found = formats_.find(field);
  return found == formats_.end() ? std::nullopt : std::optional(found->second);
}

gpu::Bindings Fields::bind_as(const std::string& name, const std::string& field) const {
  gpu::Bindings halves{{name, bindings_.at(field)}};
  if (bindings_.contains(gpu::second_half(field)))
    halves.emplace(gpu::second_half(name), bindings_.at(gpu::second_half(field)));
  return halves;
}

}  // namespace myriad::fluid::flip
