#pragma once

#include <map>

#include "collision/model.hpp"
#include "deformable/network.hpp"
#include "deformable/solver/model.hpp"

namespace myriad::deformable {

/// The tables of cloths and soft bodies, by the names that shaders know them by.
class Storage {
 public:
  static std::uint64_t bytes_for(const Scene& scene, const Model& model);

  /// Allocates them, and writes those that the host knows.
  Storage(const Device& device, const Model& model, const collision::Model& shapes,
          const SubstepSchedule& schedule);

  const gpu::Table& operator[](const std::string& name) const { return tables_.at(name); }
  gpu::Bindings bindings() const;

  Counts counts;
  collision::Bvh bvh;  ///< Of the nodes that can meet

 private:
  void write_nodes(const Model& model, const collision::Model& shapes, const SubstepSchedule& schedule) const;
  void write_leaves(const Device& device, const Model& model) const;

  std::map<std::string, gpu::Table> tables_;
};

}  // namespace myriad::deformable
