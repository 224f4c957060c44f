#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "gpu/queue.hpp"

namespace myriad::fluid::flip {

using Dispatches = std::vector<gpu::Dispatch>;

/// A kernel, or what the ranks do between two kernels. The latter is null where there is only one rank.
using Task = std::variant<gpu::Dispatch, std::function<void()>>;
using Tasks = std::vector<Task>;

inline void append(Tasks& all, const Tasks& more) {
  all.insert(all.end(), more.begin(), more.end());
}

inline void run(gpu::Queue& queue, const Tasks& tasks) {
  for (const Task& task : tasks) {
    if (const auto* dispatch = std::get_if<gpu::Dispatch>(&task)) {
      queue.run(*dispatch);
    } else if (const auto& between = std::get<std::function<void()>>(task)) {
      between();
    }
  }
}

}  // namespace myriad::fluid::flip
