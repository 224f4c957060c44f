#include "space/store/cell_sorter.hpp"

#include <numeric>

namespace myriad::space {
namespace {

constexpr std::uint64_t word_bytes = sizeof(std::uint32_t);

}  // namespace

gpu::Shader vacate_shader() {
  return {"space/store/vacate.wgsl", declare_space(), 1};
}

std::vector<gpu::Shader> CellSorter::shaders(bool by_id) {
  const std::string declarations = declare_space() + gpu::declare_constant("BY_ID", by_id);
  return {{"space/store/sort_count.wgsl", declarations},
          {"space/store/sort_scatter.wgsl", declarations},
          {"space/store/sort_arrange.wgsl", declarations},
          vacate_shader()};
}

CellSorter::CellSorter(gpu::Context& context, bool by_id) : context_(&context), table_(context) {
  for (const gpu::Shader& shader : shaders(by_id)) kernels_.push_back(&context.kernel(shader));
}

void CellSorter::reserve(std::uint64_t slots, std::uint64_t entries) {
  table_.reserve(entries);
  sorted_positions_.reserve(*context_, "sorted positions", slots * record_bytes);
  sorted_payloads_.reserve(*context_, "sorted payloads", slots * record_bytes);
  coarse_codes_.reserve(*context_, "coarse positions", (slots + 8) * word_bytes);  // Read eight at a time
  members_.reserve(*context_, "cell members", slots * word_bytes);
}

gpu::Bindings CellSorter::bindings() const {
  return table_.bindings() + gpu::Bindings{{"sorted_positions", sorted_positions_},
                                           {"sorted_payloads", sorted_payloads_},
                                           {"coarse_codes", coarse_codes_}};
}

CellSorter::Sort CellSorter::prepare(const gpu::Bindings& chunk) const {
  const gpu::Bindings all = chunk + bindings() + gpu::Bindings{{"members", members_}};
  return {kernels_[0]->over(0, all), kernels_[1]->over(0, all), kernels_[2]->over(0, all),
          kernels_[3]->over(1, all)};
}

void CellSorter::sort(const Sort& sort, std::uint64_t slots, std::uint64_t entries) {
  gpu::Queue& queue = context_->queue();
  queue.stage("sort");
  queue.run(sort.count.resized(slots));
  table_.scan(entries);
  queue.run(sort.scatter.resized(slots));
  queue.run(sort.arrange.resized(slots));
}

gpu::Shader PairCounter::shader(const geometry::Variant& variant) {
  return {"space/store/count_neighbours.wgsl", declare_space() + variant.declarations()};
}

PairCounter::PairCounter(gpu::Context& context, const geometry::Variant& variant)
    : context_(&context),
      kernel_(&context.kernel(shader(variant))),
      sums_(context, "neighbour counts", 4096 * word_bytes) {}

void PairCounter::add(const gpu::Bindings& bindings, std::uint64_t slots) {
  context_->queue().run(kernel_->over(slots, bindings + gpu::Bindings{{"partial_sums", sums_}}));
}

std::uint64_t PairCounter::total() const {
  const auto sums = context_->queue().read(sums_).items<std::uint32_t>();
  return std::accumulate(sums.begin(), sums.end(), std::uint64_t{0});
}

}  // namespace myriad::space
