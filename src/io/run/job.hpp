#pragma once

#include "myriad/run.hpp"
#include "ranks/communicator.hpp"

namespace myriad::io {

/// Throws an InputError unless all ranks have the same scene, and the same options where they steer the run.
void require_one_job(const ranks::Communicator& communicator, const Scene& scene, const RunOptions& options);

}  // namespace myriad::io
