#pragma once

// What the program asks of this library, which it loads at run time.

#include <functional>
#include <memory>
#include <string>

#include "myriad/export.hpp"
#include "myriad/ranks.hpp"

namespace myriad::mpi {

struct Ending {
  int status = 0;
  std::string error{};  ///< Empty if there was none
  bool is_bad_input = false;
};

/// The processes that a launcher started. They end together: a failure on one is thrown on rank 0 when that
/// next waits for it, and rank 0's ending is thrown on the rest.
class Launch {
 public:
  virtual ~Launch() = default;

  virtual std::shared_ptr<Ranks> ranks() const = 0;
  /// Ends MPI, and returns the status that all ranks exit with. One of them tells of an error.
  virtual int conclude(const Ending& own, const std::function<void(const std::string&)>& tell) = 0;
};

}  // namespace myriad::mpi

/// Starts MPI. The caller owns the result.
extern "C" MYRIAD_EXPORT myriad::mpi::Launch* myriad_launch();
