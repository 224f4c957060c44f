#pragma once

#include <functional>
#include <string>
#include <vector>

namespace myriad::test {

/// Gives `parse` damaged copies of the samples, the same ones in every run. It may take each or throw an
/// Error of Myriad's, and anything else fails the test. After `count` of them, it goes on until it has had
/// $MYRIAD_FUZZ_SECONDS of the processor.
void fuzz(const std::vector<std::string>& samples, int count,
          const std::function<void(const std::string&)>& parse);

}  // namespace myriad::test
