#pragma once

#include "solids/solids.hpp"
#include "world/snapshot.hpp"

namespace myriad::world {

/// Keeps the time of solids that move in a scene without fluid.
class DryStepper {
 public:
  /// Starts at time 0, or else takes up what was `saved`.
  DryStepper(gpu::Context& context, solids::Solids& solids, const RecordSource* saved);

  void start_at(double time, std::uint64_t steps) { clock_ = {time, steps}; }
  bool advance_to(double time, std::uint64_t last_step);
  double time() const { return clock_.time; }
  std::uint64_t steps() const { return clock_.steps; }
  void save(const RecordSink& sink) const;

 private:
  struct Clock {
    double time = 0;
    std::uint64_t steps = 0;
  };

  gpu::Context* context_;
  solids::Solids* solids_;
  Clock clock_;
};

}  // namespace myriad::world
