#pragma once

#include "fluid/flip/fields.hpp"
#include "fluid/flip/tasks.hpp"
#include "space/grid/ghost_exchange.hpp"

namespace myriad::fluid::flip {

/// Makes dispatches over the grid and the exchanges between them, and keeps their constants.
class GridKernels {
 public:
  /// `ghosts` is null unless the grid is spread over ranks.
  GridKernels(gpu::Context& context, const Model& model, const Fields& fields, const gpu::Bindings& shared,
              space::GhostExchange* ghosts = nullptr)
      : context_(&context),
        model_(&model),
        fields_(&fields),
        ghosts_(ghosts),
        bindings_(shared + fields.bindings()) {}

  const Fields& fields() const { return *fields_; }
  const Variant& variant() const { return model_->shaders; }
  gpu::Binding operator[](const std::string& name) const { return bindings_.at(name); }

  template <class Record>
  gpu::Binding constants(const Record& record) {
    return *constants_.emplace_back(context_->constants(std::as_bytes(std::span(&record, 1))));
  }

  /// In each of these, `instead` may take the place of a binding.
  gpu::Dispatch over(std::string_view name, std::uint64_t items, const gpu::Bindings& instead = {}) const;
  /// A lane for each cell of level 0.
  gpu::Dispatch over_cells(std::string_view name, const gpu::Bindings& instead = {}) const {
    return over(name, fields_->grid().workgroups(0) * model_->extent.cells_per_tile(), instead);
  }
  /// A workgroup for each tile of a level.
  gpu::Dispatch over_tiles(std::string_view name, std::uint32_t level = 0, const gpu::Bindings& instead = {});
  /// What prepares the tiles that a round has added.
  Dispatches opening() const;

  struct Halo {
    space::GhostRoute route;
    std::vector<const char*> fields;  ///< Those that the scene lacks are passed over
    std::uint32_t level = 0;
  };
  using Halos = std::vector<Halo>;
  /// Must follow a kernel that writes what a later one reads across the edge of a tile.
  Task exchange(const Halos& halos) const;
  /// A kernel and the exchange after it, whose traffic overlaps the kernel's work; see GhostExchange::Writer.
  Task over_cells_and_exchange(std::string_view name, const Halos& halos,
                               const gpu::Bindings& instead = {}) const;
  Task over_tiles_and_exchange(std::string_view name, std::uint32_t level, const Halos& halos,
                               const gpu::Bindings& instead = {});
  /// Work that one rank alone leaves out.
  Task among_ranks(std::function<void()> work) const;

 private:
  std::vector<space::GhostExchange::Part> parts_of(const Halos& halos) const;
  Task overlapped(const std::function<gpu::Dispatch(const gpu::Bindings&)>& kernel, const Halos& halos) const;

  gpu::Context* context_;
  const Model* model_;
  const Fields* fields_;
  space::GhostExchange* ghosts_;
  gpu::Bindings bindings_;
  std::vector<std::shared_ptr<const gpu::Buffer>> constants_;
};

}  // namespace myriad::fluid::flip
