#pragma once

#include "myriad/error.hpp"

namespace myriad::system {

/// Is thrown on every rank from the same call, so the ranks can still wait for one another after it.
class MYRIAD_INTERNAL_API SharedFailure : public SimulationError {
 public:
  using SimulationError::SimulationError;
};

}  // namespace myriad::system
