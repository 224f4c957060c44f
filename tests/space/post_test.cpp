#include "ranks/post.hpp"

#include <gtest/gtest.h>
#include <cstring>

#include "support/thread_ranks.hpp"

namespace myriad::test {
namespace {

/// Ranks 0 and 1 share a machine, and rank 2 has its own.
class OnTwoMachines final : public Ranks {
 public:
  explicit OnTwoMachines(std::shared_ptr<Ranks> ranks) : ranks_(std::move(ranks)) {}

  int rank() const override { return ranks_->rank(); }
  int size() const override { return ranks_->size(); }
  std::string host() const override { return rank() < 2 ? "near" : "far"; }
  void send(int to, Message message) override {
    sent.at(to) += message.size();
    ranks_->send(to, std::move(message));
  }
  Message receive(int from) override { return ranks_->receive(from); }
  void progress() override {}
  std::vector<Message> all_gather(Message message) override { return ranks_->all_gather(std::move(message)); }

  std::array<std::size_t, 3> sent{};

 private:
  std::shared_ptr<Ranks> ranks_;
};

/// Rank 0 sends all of them to each other rank before that reads any.
void post_and_check(const ranks::Communicator& communicator, ranks::Post& post,
                    const std::vector<std::size_t>& sizes) {
  const auto filling = [](std::size_t number, int to) {
    return static_cast<std::byte>(number + std::size_t{16} * to);
  };
  for (int to = 1; to < communicator.size() && communicator.is_root(); ++to) {
    for (std::size_t number = 0; number < sizes.size(); ++number) {
      ranks::Parcel parcel = post.make(to, sizes[number]);
      std::memset(parcel.bytes().data(), static_cast<int>(filling(number, to)), sizes[number]);
      post.send(std::move(parcel));
    }
  }
  communicator.barrier();
  for (std::size_t number = 0; number < sizes.size() && !communicator.is_root(); ++number) {
    ranks::Parcel parcel = post.receive(0);
    const std::span<const std::byte> bytes = parcel.bytes();
    ASSERT_EQ(bytes.size(), sizes[number]);
    EXPECT_EQ(bytes.front(), filling(number, communicator.rank()));
    EXPECT_EQ(std::memcmp(bytes.data(), &bytes.front() + 1, bytes.size() - 1), 0);
    post.give_back(std::move(parcel));
  }
  communicator.barrier();
}

TEST(Post, SparesTheTransportOnOneMachineAndUsesItsMemoryAgain) {
  on_ranks(3, {}, [](const DeviceOptions& options) {
    const auto transport = std::make_shared<OnTwoMachines>(options.ranks);
    const ranks::Communicator communicator(transport);
    ranks::Post post(communicator);
    constexpr std::size_t large = ranks::Post::shared_bytes / 2;
    for (int round = 0; round < 3; ++round) post_and_check(communicator, post, {1, 63, 64, large, 65});
    if (!communicator.is_root()) return;
#ifdef __linux__
    EXPECT_LT(transport->sent[1], 1000);
#endif
    EXPECT_GT(transport->sent[2], 3 * large);
  });
}

TEST(Post, KeepsTheOrderWhenSharedMemoryIsFull) {
  on_ranks(2, {}, [](const DeviceOptions& options) {
    const ranks::Communicator communicator(options.ranks);
    ranks::Post post(communicator);
    constexpr std::size_t large = ranks::Post::shared_bytes / 2;
    post_and_check(communicator, post, {large, 10, large, 20});
  });
}

}  // namespace
}  // namespace myriad::test
