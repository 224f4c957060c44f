#pragma once

// What the program asks of this library, which it loads at run time.

#include <memory>
#include <string>

#include "mpi/timeouts.hpp"
#include "myriad/export.hpp"
#include "myriad/ranks.hpp"

namespace myriad::mpi {

struct Ending {
  int status = 0;
  std::string error{};  ///< Empty if there was none
  bool is_bad_input = false;
};

/// The processes that a launcher started. They end together: a failure on one is thrown on rank 0 when that
/// next waits for it, and rank 0's ending is thrown on the rest. A rank that is dead, stuck or cut off makes
/// them all exit where they are.
class Launch {
 public:
  virtual ~Launch() = default;

  virtual std::shared_ptr<Ranks> ranks() const = 0;
  virtual void set_timeouts(const Timeouts& timeouts) = 0;
  /// Ends MPI, and returns the status that all ranks exit with. One of them tells of an error.
  virtual int conclude(const Ending& own) = 0;
};

}  // namespace myriad::mpi

/// Starts MPI. The caller owns the result. `tell` shows a message to the user, from any thread.
extern "C" MYRIAD_EXPORT myriad::mpi::Launch* myriad_launch(void (*tell)(const std::string&));
