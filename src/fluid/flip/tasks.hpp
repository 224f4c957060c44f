#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "gpu/queue.hpp"

namespace myriad::fluid::flip {

using Dispatches = std::vector<gpu::Dispatch>;

/// What the ranks do between two kernels. It is null where there is only one rank, and iterations share it.
using Meeting = std::shared_ptr<const std::function<void()>>;
using Task = std::variant<gpu::Dispatch, Meeting>;
using Tasks = std::vector<Task>;

inline void append(Tasks& all, const Tasks& more) {
  all.insert(all.end(), more.begin(), more.end());
}

inline void run(gpu::Queue& queue, const Tasks& tasks) {
  for (const Task& task : tasks) {
    if (const auto* dispatch = std::get_if<gpu::Dispatch>(&task)) {
      queue.run(*dispatch);
    } else if (const auto& meeting = std::get<Meeting>(task)) {
      (*meeting)();
    }
  }
}

}  // namespace myriad::fluid::flip
