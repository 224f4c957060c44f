#include "mpi/launch.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <chrono>

#include "mpi/watchdog.hpp"
#include "myriad/error.hpp"
#include "platform/process.hpp"

namespace myriad::mpi {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Most errors are met by every rank. This lets rank 0 come to its own, which need not name a rank.
constexpr auto grace = 1s;
// After which a rank no longer counts on an answer.
constexpr std::chrono::duration<double> patience = 60s;

// An ending travels as its error, with the rest in the tag.
int tag_of(const Ending& ending) {
  return 2 * ending.status + (ending.is_bad_input ? 1 : 0);
}

class MpiLaunch final : public Launch {
 public:
  explicit MpiLaunch(Tell tell) : tell_(std::move(tell)) {
    // Over TCP, Open MPI aborts a rank as soon as another has died. Unless it lingers, the launcher may hear
    // of that one first, and name it instead.
    platform::set_default_variable("OMPI_MCA_opal_abort_delay", "2");
    // Until all have joined, none can know which is missing.
    const std::jthread deadline = exit_after(Timeouts{}.stall, 1, [this] {
      tell_(fmt::format("the ranks have not all started and reached one another in {} s", Timeouts{}.stall));
    });
    int level = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
    if (level < MPI_THREAD_SERIALIZED)
      throw InputError("this MPI lacks MPI_THREAD_SERIALIZED, which the ranks need to watch one another");
    ranks_ = std::make_shared<MpiRanks>(MPI_COMM_WORLD, [this] { throw_if_over(); });
    watchdog_ = std::make_unique<Watchdog>(*ranks_, tell_);
  }

  std::shared_ptr<Ranks> ranks() const override { return ranks_; }
  void set_timeouts(const Timeouts& timeouts) override { watchdog_->set_timeouts(timeouts); }

  int conclude(const Ending& own) override {
    const Ending ending = leads() ? decide(own) : follow(own);
    if (leads() && !ending.error.empty()) tell_(ending.error);
    for (int rank = 1; leads() && rank < ranks_->size(); ++rank) send(rank, {.status = ending.status});
    // After an error that has been told, a rank that is busy is not worth waiting for.
    std::jthread deadline;
    if (!ending.error.empty()) deadline = exit_after(patience.count(), ending.status);
    watchdog_->finish();
    // The output is complete, whatever becomes of the others now.
    deadline = exit_after(watchdog_->timeouts().silence, ending.status);
    MPI_Finalize();
    return ending.status;
  }

 private:
  bool leads() const { return ranks_->rank() == 0; }

  void send(int to, Ending ending) {
    const std::scoped_lock turn(mpi_mutex());
    const std::string& text = sent_.emplace_back(std::move(ending.error));
    MPI_Isend(text.data(), static_cast<int>(text.size()), MPI_CHAR, to, tag_of(ending), MPI_COMM_WORLD,
              &sending_);
    MPI_Request_free(&sending_);
  }

  void listen() {
    const std::scoped_lock turn(mpi_mutex());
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
    ranks_->wait_for_others([&] {
      listen();
      return !theirs_.error.empty() || heard_ == ranks_->size() - 1;
    });
    if (theirs_.error.empty()) theirs_.status = std::max(theirs_.status, own.status);
    return theirs_;
  }

  Ending follow(const Ending& own) {
    if (heard_ == 0) send(0, own);
    const Clock::time_point start = Clock::now();
    ranks_->wait_for_others([&] {
      listen();
      return heard_ > 0 || (!own.error.empty() && Clock::now() > start + patience);
    });
    if (heard_ == 0) {
      tell_(fmt::format("rank {}: {}", ranks_->rank(), own.error));
      const std::scoped_lock turn(mpi_mutex());
      MPI_Abort(MPI_COMM_WORLD, own.status);
    }
    return theirs_;
  }

  Tell tell_;
  std::shared_ptr<MpiRanks> ranks_;
  std::deque<std::string> sent_;  ///< Kept until MPI has ended
  MPI_Request sending_ = MPI_REQUEST_NULL;
  int heard_ = 0;  ///< Endings of other ranks
  Clock::time_point first_heard_;
  Ending theirs_;  ///< The first error among them, or else the highest status
  std::unique_ptr<Watchdog> watchdog_;
};

}  // namespace
}  // namespace myriad::mpi

myriad::mpi::Launch* myriad_launch(void (*tell)(const std::string&)) {
  return new myriad::mpi::MpiLaunch(tell);
}
