#include "collision/loads.hpp"

#include <algorithm>

#include "collision/records.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::collision {

Loads::Loads(gpu::Context& context, std::uint64_t rows, const gpu::Buffer& time_step)
    : context_(&context), taken_(context, "loads on solids", rows) {
  const std::uint64_t most = std::min<std::uint64_t>(context.max_binding_bytes(), 1U << 27U) / row_bytes;
  for (std::uint64_t first = 0; first < std::max<std::uint64_t>(rows, 1); first += most) {
    const std::uint64_t count = std::clamp<std::uint64_t>(rows - first, 1, most);
    gpu::Bindings window{{"loads", buffers_.emplace_back(context, "loads on solids", count * row_bytes)}};
    window.emplace("load_window",
                   buffers_.emplace_back(context.queue().upload("load window", gpu::Row(first, 0, 0, 0))));
    takes_.push_back(
        context.kernel(shape_shader("collision/take_loads"))
            .over(count, window + gpu::Bindings{{"time_step", time_step}, {"taken_loads", taken_}}));
    windows_.push_back(std::move(window));
  }
}

void Loads::pool() const {
  struct Term {
    std::uint64_t index;
    std::uint64_t value;
  };
  for (std::size_t buffer = 0; buffer < buffers_.size(); buffer += 2) {
    auto sums = context_->queue().read(buffers_[buffer]).items<std::uint64_t>();
    std::vector<Term> terms;
    for (std::uint64_t index = 0; index < sums.size(); ++index)
      if (sums[index] != 0) terms.push_back({index, std::exchange(sums[index], 0)});
    for (const auto& [index, value] : context_->communicator().all_gather_lists(std::move(terms)))
      sums[index] += value;
    context_->queue().write(buffers_[buffer], std::as_bytes(std::span(sums)));
  }
}

void Loads::drop_copies() const {
  if (context_->communicator().is_root()) return;
  for (std::size_t buffer = 0; buffer < buffers_.size(); buffer += 2)
    context_->queue().clear(buffers_[buffer]);
}

void Loads::take() const {
  context_->queue().run(takes_);
}

}  // namespace myriad::collision
