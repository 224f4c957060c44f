#include "compute/exact_sums.hpp"

#include <utility>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::compute {
namespace {

constexpr std::size_t limbs_per_sum = 24;
constexpr std::int64_t limb_base = 4096;
using Limbs = std::array<std::int32_t, 4 * limbs_per_sum>;

// The limbs are rounded one by one when they are read, so a carry changes the result. Only a limb that one
// rank could not have held gives one.
Limbs sum_of(std::span<const Limbs> all) {
  Limbs pooled{};
  std::int64_t carry = 0;
  for (std::size_t limb = 0; limb < pooled.size(); ++limb) {
    std::int64_t sum = limb % limbs_per_sum == 0 ? 0 : carry;
    for (const Limbs& one : all) sum += one.at(limb);
    carry = std::in_range<std::int32_t>(sum) ? 0 : sum / limb_base;
    pooled.at(limb) = static_cast<std::int32_t>(sum - carry * limb_base);
  }
  return pooled;
}

}  // namespace

ExactSums::ExactSums(gpu::Context& context)
    : context_(&context), limbs_(context, "exact sums", sizeof(Limbs)) {}

void ExactSums::pool() const {
  gpu::Queue& queue = context_->queue();
  const gpu::Readback own = queue.read(limbs_);
  queue.submit();
  queue.write_later(limbs_, sizeof(Limbs), [own, context = context_](std::byte* mapped) {
    const Limbs pooled = sum_of(context->communicator().all_gather(own.record<Limbs>()));
    std::memcpy(mapped, pooled.data(), sizeof(pooled));
  });
}

}  // namespace myriad::compute
