#include "mpi/mpi_ranks.hpp"

#include <fmt/format.h>
#include <array>
#include <chrono>
#include <limits>
#include <thread>

#include "myriad/error.hpp"

namespace myriad {
namespace mpi {
namespace {

using namespace std::chrono_literals;

int to_count(std::size_t bytes) {
  if (bytes > std::numeric_limits<int>::max())
    throw Error(fmt::format("{} bytes are more than MPI takes in one message", bytes));
  return static_cast<int>(bytes);
}

bool is_complete(MPI_Request& request) {
  int complete = 0;
  MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
  return complete != 0;
}

}  // namespace

std::timed_mutex& mpi_mutex() {
  static std::timed_mutex mutex;
  return mutex;
}

void wait_until(const std::function<bool()>& is_done) {
  const auto drowsy = std::chrono::steady_clock::now() + 2ms;
  while (!is_done())
    std::chrono::steady_clock::now() < drowsy ? std::this_thread::yield() : std::this_thread::sleep_for(50us);
}

MpiRanks::MpiRanks(MPI_Comm communicator, std::function<void()> while_waiting)
    : while_waiting_(std::move(while_waiting)) {
  MPI_Comm_dup(communicator, &communicator_);
  MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_rank(communicator_, &rank_);
  MPI_Comm_size(communicator_, &size_);
  incoming_.resize(size_);
  counts_.resize(size_);
  offsets_.resize(size_ + std::size_t{1});
}

MpiRanks::~MpiRanks() {
  int is_over = 0;
  MPI_Finalized(&is_over);
  if (is_over != 0) return;
  for (Transfer& transfer : outgoing_)
    if (!is_complete(transfer.request)) MPI_Request_free(&transfer.request);
  MPI_Comm_free(&communicator_);
}

std::string MpiRanks::host() const {
  std::array<char, MPI_MAX_PROCESSOR_NAME> name{};
  int length = 0;
  const std::scoped_lock turn(mpi_mutex());
  MPI_Get_processor_name(name.data(), &length);
  return name.data();
}

void MpiRanks::send(int to, Message message) {
  const std::scoped_lock turn(mpi_mutex());
  ++activity_.advances;
  const int count = to_count(message.size());
  outgoing_.push_back({std::move(message)});
  MPI_Isend(outgoing_.back().bytes.data(), count, MPI_BYTE, to, 0, communicator_, &outgoing_.back().request);
}

void MpiRanks::progress() {
  const std::scoped_lock turn(mpi_mutex());
  if (!activity_.is_waiting) ++activity_.advances;
  for (; !outgoing_.empty() && is_complete(outgoing_.front().request); outgoing_.pop_front())
    spare_.give_back(std::move(outgoing_.front().bytes));
  while (true) {
    int has_come = 0;
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status{};
    MPI_Improbe(MPI_ANY_SOURCE, 0, communicator_, &has_come, &message, &status);
    if (has_come == 0) return;
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    Transfer& transfer = incoming_[status.MPI_SOURCE].emplace_back();
    transfer.bytes = spare_.take(count);
    transfer.bytes.resize(count);
    MPI_Imrecv(transfer.bytes.data(), count, MPI_BYTE, &message, &transfer.request);
  }
}

void MpiRanks::wait_for_others(const std::function<bool()>& is_done) {
  const auto go_on = [](Activity* activity) {
    activity->is_waiting = false;
    ++activity->advances;
  };
  const std::unique_ptr<Activity, decltype(go_on)> wait(&activity_, go_on);
  activity_.is_waiting = true;
  wait_until([&] {
    progress();
    return is_done();
  });
}

void MpiRanks::await(const std::function<bool()>& is_done) {
  wait_for_others([&] {
    if (const std::scoped_lock turn(mpi_mutex()); is_done()) return true;
    while_waiting_();
    return false;
  });
}

Ranks::Message MpiRanks::receive(int from) {
  std::deque<Transfer>& queue = incoming_.at(from);
  await([&] { return !queue.empty() && is_complete(queue.front().request); });
  Message message = std::move(queue.front().bytes);
  queue.pop_front();
  return message;
}

std::vector<Ranks::Message> MpiRanks::all_gather(Message message) {
  own_count_ = to_count(message.size());
  own_ = std::move(message);
  const auto has_all = [&] { return is_complete(gathered_.request); };
  std::unique_lock turn(mpi_mutex());
  MPI_Iallgather(&own_count_, 1, MPI_INT, counts_.data(), 1, MPI_INT, communicator_, &gathered_.request);
  turn.unlock();
  await(has_all);
  for (std::size_t rank = 0; rank < counts_.size(); ++rank)
    offsets_[rank + 1] = to_count(static_cast<std::size_t>(offsets_[rank]) + counts_[rank]);
  gathered_.bytes.resize(offsets_.back());
  turn.lock();
  MPI_Iallgatherv(own_.data(), own_count_, MPI_BYTE, gathered_.bytes.data(), counts_.data(), offsets_.data(),
                  MPI_BYTE, communicator_, &gathered_.request);
  turn.unlock();
  await(has_all);
  std::vector<Message> all;
  all.reserve(counts_.size());
  for (std::size_t rank = 0; rank < counts_.size(); ++rank)
    all.emplace_back(gathered_.bytes.begin() + offsets_[rank], gathered_.bytes.begin() + offsets_[rank + 1]);
  return all;
}

}  // namespace mpi

std::shared_ptr<Ranks> mpi_ranks(MPI_Comm communicator) {
  return std::make_shared<mpi::MpiRanks>(communicator);
}

}  // namespace myriad
