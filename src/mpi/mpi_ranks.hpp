#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>

#include "myriad/mpi.hpp"
#include "ranks/message_pool.hpp"

namespace myriad::mpi {

/// Every call of MPI is made under this, since a Watchdog calls it from another thread.
std::timed_mutex& mpi_mutex();

/// What the thread that uses the ranks is doing; see Heartbeat.
struct Activity {
  std::atomic<std::uint32_t> advances = 0;
  std::atomic<bool> is_waiting = false;
};

/// Polls until `is_done`. It soon sleeps between polls, since ranks may share cores with a CPU driver.
void wait_until(const std::function<bool()>& is_done);

/// No call blocks inside MPI, so `while_waiting` can throw it out of any wait. The buffers of what is then
/// under way live on here.
class MpiRanks final : public Ranks {
 public:
  explicit MpiRanks(MPI_Comm communicator, std::function<void()> while_waiting = [] {});
  MpiRanks(const MpiRanks&) = delete;
  MpiRanks& operator=(const MpiRanks&) = delete;
  ~MpiRanks() override;

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  std::string host() const override;

  void send(int to, Message message) override;
  Message receive(int from) override;
  void progress() override;
  std::vector<Message> all_gather(Message message) override;

  /// Lets messages move on until `is_done`, and counts that as waiting for the others.
  void wait_for_others(const std::function<bool()>& is_done);
  const Activity& activity() const { return activity_; }

 private:
  struct Transfer {
    Message bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };
  void await(const std::function<bool()>& is_done);

  MPI_Comm communicator_ = MPI_COMM_NULL;
  std::function<void()> while_waiting_;
  Activity activity_;
  int rank_ = 0;
  int size_ = 1;
  std::deque<Transfer> outgoing_;
  std::vector<std::deque<Transfer>> incoming_;  ///< By sender
  ranks::MessagePool spare_;                    ///< What has been sent comes here, for what is received next
  // Of all_gather.
  Message own_;
  int own_count_ = 0;
  std::vector<int> counts_;
  std::vector<int> offsets_;
  Transfer gathered_;
};

}  // namespace myriad::mpi
