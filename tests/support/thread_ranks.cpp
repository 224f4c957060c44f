#include "support/thread_ranks.hpp"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace myriad::test {
namespace {

struct PostOffice {
  std::mutex mutex;
  std::condition_variable changed;
  std::map<std::array<int, 3>, std::deque<Ranks::Message>> boxes;  ///< By sender, receiver and channel
  std::exception_ptr failure;
};

class ThreadRanks final : public Ranks {
 public:
  ThreadRanks(PostOffice& office, int rank, int size) : office_(&office), rank_(rank), size_(size) {}

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  std::string host() const override { return "here"; }
  void send(int to, Message message) override { post(to, direct, std::move(message)); }
  Message receive(int from) override { return collect(from, direct); }
  void progress() override {}

  std::vector<Message> all_gather(Message message) override {
    for (int to = 0; to < size_; ++to) post(to, gathered, message);
    std::vector<Message> all(size_);
    for (int from = 0; from < size_; ++from) all[from] = collect(from, gathered);
    return all;
  }

 private:
  static constexpr int direct = 0;
  static constexpr int gathered = 1;

  void post(int to, int channel, Message message) {
    const std::scoped_lock lock(office_->mutex);
    office_->boxes[{rank_, to, channel}].push_back(std::move(message));
    office_->changed.notify_all();
  }

  Message collect(int from, int channel) {
    std::unique_lock lock(office_->mutex);
    auto& box = office_->boxes[{from, rank_, channel}];
    office_->changed.wait(lock, [&] { return !box.empty() || office_->failure; });
    if (box.empty()) throw std::runtime_error("another rank has failed");
    Message message = std::move(box.front());
    box.pop_front();
    return message;
  }

  PostOffice* office_;
  int rank_;
  int size_;
};

}  // namespace

void on_ranks(int count, DeviceOptions options, const std::function<void(const DeviceOptions&)>& work) {
  PostOffice office;
  std::vector<std::jthread> threads;
  for (int rank = 0; rank < count; ++rank) {
    options.ranks = std::make_shared<ThreadRanks>(office, rank, count);
    threads.emplace_back([&office, &work, options] {
      try {
        work(options);
      } catch (...) {
        const std::scoped_lock lock(office.mutex);
        if (!office.failure) office.failure = std::current_exception();
        office.changed.notify_all();
      }
    });
  }
  threads.clear();
  if (office.failure) std::rethrow_exception(office.failure);
}

}  // namespace myriad::test
