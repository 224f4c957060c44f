#include "space/grid/courier.hpp"

#include "myriad/error.hpp"
#include "support/thread_ranks.hpp"
#include "support/throws.hpp"

namespace myriad::test {
namespace {

TEST(Courier, RefusesAParcelOfAnotherExchange) {
  on_ranks(2, {}, [](const DeviceOptions& options) {
    gpu::Context context(options);
    if (context.communicator().is_root()) {
      context.post().send(context.post().make(1, 8));
      return;
    }
    std::array<std::byte, 16> load{};
    space::Courier courier(context, {}, {{{{{0, 0, 0, load.size()}}, load.size()}}, {{0, load.size()}}});
    EXPECT_THAT([&] { courier.hand_over(load.data()); }, throws<GpuError>("rank 0", "another point"));
  });
}

}  // namespace
}  // namespace myriad::test
