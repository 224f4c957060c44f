#include "platform/linux/cgroup.hpp"

#include <limits>

#include "io/support.hpp"

namespace myriad::test {
namespace {

class Cgroups : public InFolder {
 protected:
  std::uint64_t limit_for(const std::string& memberships) const {
    std::istringstream stream(memberships);
    return platform::cgroup_memory_limit(stream, folder);
  }
};

TEST_F(Cgroups, OfVersion2LimitMemoryFromAnyAncestor) {
  write("slurm/job/step/memory.max", "max\n");
  EXPECT_EQ(limit_for("0::/slurm/job/step\n"), std::numeric_limits<std::uint64_t>::max());
  write("slurm/job/memory.max", "4096\n");
  write("slurm/memory.max", "8192\n");
  write("slurm/other/memory.max", "1\n");
  EXPECT_EQ(limit_for("0::/slurm/job/step\n"), 4096);
}

TEST_F(Cgroups, OfVersion1LimitMemoryInAContainerToo) {
  write("memory/memory.limit_in_bytes", "4096\n");
  EXPECT_EQ(limit_for("5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/\n"), 4096);
}

}  // namespace
}  // namespace myriad::test
