#include "fluid/flip/grid_kernels.hpp"

namespace myriad::fluid::flip {

gpu::Dispatch GridKernels::over(std::string_view name, std::uint64_t items,
                                const gpu::Bindings& instead) const {
  Variant variant = model_->shaders;
  variant.halves_wide_fields = fields_->grid().halves_wide_fields();
  return context_->kernel(variant.shader(name)).over(items, gpu::overridden(bindings_, instead));
}

gpu::Dispatch GridKernels::over_tiles(std::string_view name, std::uint32_t level,
                                      const gpu::Bindings& instead) {
  const gpu::Dispatch dispatch = over(name, 0, instead + gpu::Bindings{{"level", constants(level)}});
  return dispatch.resized(fields_->grid().workgroups(level) * dispatch.workgroup_size);
}

Dispatches GridKernels::opening() const {
  Dispatches all;
  if (model_->shaders.colliders) all.push_back(over("mark_tiles", 4 * fields_->grid().workgroups(0)));
  all.push_back(over_cells("open_tiles"));
  if (fields_->grid().halves_wide_fields())
    all.push_back(over_cells("empty_field", fields_->bind_as("field", "transferred")));
  for (const char* name : fields_->of_materials())
    all.push_back(over_cells("empty_field", fields_->bind_as("field", name)));
  return all;
}

std::vector<space::GhostExchange::Part> GridKernels::parts_of(const Halos& halos) const {
  std::vector<space::GhostExchange::Part> parts;
  for (const auto& [route, names, level] : halos)
    for (const char* name : names)
      if (const auto format = fields_->format_of(name))
        parts.push_back(ghosts_->part(route, level, fields_->bind_as("field", name), *format));
  return parts;
}

Task GridKernels::exchange(const Halos& halos) const {
  if (ghosts_ == nullptr) return Meeting();
  return among_ranks([ghosts = ghosts_, parts = parts_of(halos)] { ghosts->exchange(parts); });
}

Task GridKernels::overlapped(const std::function<gpu::Dispatch(const gpu::Bindings&)>& kernel,
                             const Halos& halos) const {
  if (ghosts_ == nullptr) return kernel({});
  const space::GhostExchange::Writer writer{kernel({}), kernel(ghosts_->only_border()),
                                            kernel(ghosts_->only_interior())};
  return among_ranks(
      [ghosts = ghosts_, writer, parts = parts_of(halos)] { ghosts->exchange_behind(writer, parts); });
}

Task GridKernels::over_cells_and_exchange(std::string_view name, const Halos& halos,
                                          const gpu::Bindings& instead) const {
  return overlapped([&](const gpu::Bindings& region) { return over_cells(name, instead + region); }, halos);
}

Task GridKernels::over_tiles_and_exchange(std::string_view name, std::uint32_t level, const Halos& halos,
                                          const gpu::Bindings& instead) {
  return overlapped([&](const gpu::Bindings& region) { return over_tiles(name, level, instead + region); },
                    halos);
}

Task GridKernels::among_ranks(std::function<void()> work) const {
  return ghosts_ == nullptr ? nullptr : std::make_shared<const std::function<void()>>(std::move(work));
}

}  // namespace myriad::fluid::flip
