#include "mpi/launch.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <chrono>

#include "mpi/mpi_ranks.hpp"
#include "myriad/error.hpp"

namespace myriad::mpi {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Most errors are met by every rank. This lets rank 0 come to its own, which need not name a rank.
constexpr auto grace = 1s;
// After which a rank no longer counts on an answer.
constexpr auto patience = 60s;

// An ending travels as its error, with the rest in the tag.
int tag_of(const Ending& ending) {
  return 2 * ending.status + (ending.is_bad_input ? 1 : 0);
}

class MpiLaunch final : public Launch {
 public:
  MpiLaunch() {
    int level = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &level);
    ranks_ = std::make_shared<MpiRanks>(MPI_COMM_WORLD, [this] { throw_if_over(); });
  }

  std::shared_ptr<Ranks> ranks() const override { return ranks_; }

  int conclude(const Ending& own, const std::function<void(const std::string&)>& tell) override {
    const Ending ending = leads() ? decide(own) : follow(own, tell);
    if (leads() && !ending.error.empty()) tell(ending.error);
    for (int rank = 1; leads() && rank < ranks_->size(); ++rank) send(rank, {.status = ending.status});
    MPI_Finalize();
    return ending.status;
  }

 private:
  bool leads() const { return ranks_->rank() == 0; }

  void send(int to, Ending ending) {
    const std::string& text = sent_.emplace_back(std::move(ending.error));
    MPI_Isend(text.data(), static_cast<int>(text.size()), MPI_CHAR, to, tag_of(ending), MPI_COMM_WORLD,
              &sending_);
    MPI_Request_free(&sending_);
  }

  void listen() {
    int has_come = 0;
    MPI_Status status{};
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &status);
    if (has_come == 0) return;
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    std::string error(length, '\0');
    MPI_Recv(error.data(), length, MPI_CHAR, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    if (heard_++ == 0) first_heard_ = Clock::now();
    if (!theirs_.error.empty()) return;
    if (error.empty()) {
      theirs_.status = std::max(theirs_.status, status.MPI_TAG / 2);
    } else {
      theirs_ = {status.MPI_TAG / 2, fmt::format("rank {}: {}", status.MPI_SOURCE, error),
                 status.MPI_TAG % 2 == 1};
    }
  }

  void throw_if_over() {
    listen();
    if (heard_ == 0) return;
    if (!leads()) throw Error("rank 0 has ended");
    if (Clock::now() < first_heard_ + (theirs_.error.empty() ? patience : grace)) return;
    if (theirs_.is_bad_input) throw InputError(theirs_.error);
    throw Error(theirs_.error.empty() ? "another rank has ended early; all must be given the same command"
                                      : theirs_.error);
  }

  Ending decide(const Ending& own) {
    if (!own.error.empty()) return own;
    wait_until([&] {
      listen();
      return !theirs_.error.empty() || heard_ == ranks_->size() - 1;
    });
    if (theirs_.error.empty()) theirs_.status = std::max(theirs_.status, own.status);
    return theirs_;
  }

  Ending follow(const Ending& own, const std::function<void(const std::string&)>& tell) {
    if (heard_ == 0) send(0, own);
    const Clock::time_point start = Clock::now();
    wait_until([&] {
      listen();
      return heard_ > 0 || (!own.error.empty() && Clock::now() > start + patience);
    });
    if (heard_ == 0) {
      tell(fmt::format("rank {}: {}", ranks_->rank(), own.error));
      MPI_Abort(MPI_COMM_WORLD, own.status);
    }
    return theirs_;
  }

  std::shared_ptr<MpiRanks> ranks_;
  std::deque<std::string> sent_;  ///< Kept until MPI has ended
  MPI_Request sending_ = MPI_REQUEST_NULL;
  int heard_ = 0;  ///< Endings of other ranks
  Clock::time_point first_heard_;
  Ending theirs_;  ///< The first error among them, or else the highest status
};

}  // namespace
}  // namespace myriad::mpi

myriad::mpi::Launch* myriad_launch() {
  return new myriad::mpi::MpiLaunch();
}
