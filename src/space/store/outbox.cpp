#include "space/store/outbox.hpp"

#include <deque>

#include "gpu/context.hpp"

namespace myriad::space {
namespace {

constexpr std::uint32_t select_lanes = 256;
constexpr std::uint32_t most_selected_spans = 32;
// The receiver's kernel need not round as this one does.
constexpr float rounding_slack = 1.001F;

struct SelectedSpan {
  gpu::Vec3i origin;
  gpu::Vec3i owned_low;
  gpu::Vec3i owned_high;
  gpu::Vec3i read_low;
  gpu::Vec3i read_high;
  std::uint32_t first_word = 0;
  std::uint32_t count = 0;
  std::uint32_t first_group = 0;
  std::uint32_t first_record = 0;  ///< In the outbox

  void describe(gpu::RecordLayout& record) const {
    record.named("SelectedSpan").field("origin", origin).field("owned_low", owned_low);
    record.field("owned_high", owned_high).field("read_low", read_low).field("read_high", read_high);
    record.field("first_word", first_word).field("count", count).field("first_group", first_group);
    record.field("first_record", first_record);
  }
};

struct Selection {
  float halo = 0;
  float cells_per_speed = 0;
  std::uint32_t copies = 0;
  std::uint32_t span_count = 0;
  std::array<SelectedSpan, most_selected_spans> spans{};

  void describe(gpu::RecordLayout& record) const {
    record.named("Selection").field("halo", halo).field("cells_per_speed", cells_per_speed);
    record.field("copies", copies).field("span_count", span_count).field("spans", spans);
  }
};

}  // namespace

gpu::Shader Outbox::shader(const Encoding& encoding) {
  return {"space/store/select.wgsl",
          declare_space() + encoding.declarations() +
              gpu::declare_constant("MAX_SPANS", most_selected_spans) +
              gpu::declare_records<SelectedSpan, Selection>(),
          select_lanes};
}

Outbox::Outbox(gpu::Context& context, const Encoding& encoding, const Pager& pager)
    : context_(&context),
      encoding_(encoding),
      pager_(&pager),
      job_(context, "halos for other ranks", sizeof(Selection)),
      counts_(context, "halos for other ranks", most_selected_spans * sizeof(std::uint32_t)),
      records_(context, "halos for other ranks",
               std::min(context.max_binding_bytes(), context.queue().block_bytes())) {}

std::size_t Outbox::select(std::span<const Span> spans, std::optional<std::uint32_t> first_record) {
  const Page& first = *spans.front().order->page;
  Selection job{rounding_slack * halo_.cells, rounding_slack * halo_.cells_per_speed, first_record ? 1U : 0U};
  std::uint32_t groups = 0;
  std::uint32_t record = first_record.value_or(0);
  for (const auto& [order, start, count, picked] : spans) {
    if (job.span_count == most_selected_spans || order->page->range.slab != first.range.slab) break;
    job.spans.at(job.span_count++) = {
        order->page->cells.min,
        order->owned.min,
        order->owned.max,
        order->read.min,
        order->read.max,
        static_cast<std::uint32_t>((order->page->range.first + start) * encoding_.words()),
        static_cast<std::uint32_t>(count),
        groups,
        record};
    groups += static_cast<std::uint32_t>(gpu::divide_rounding_up(count, select_lanes));
    record += picked;
  }
  gpu::Dispatch& kernel = kernels_[first.range.slab];
  if (kernel.pipeline == nullptr)
    kernel = context_->kernel(shader(encoding_))
                 .over(0, {{"job", job_},
                           {"words", pager_->slab_of(first)},
                           {"counts", counts_},
                           {"outbox", records_}});
  gpu::Queue& queue = context_->queue();
  queue.write_record(job_, job);
  queue.clear(counts_);
  queue.run(kernel.resized(std::uint64_t{groups} * select_lanes));
  return job.span_count;
}

void Outbox::count(std::span<Order> orders, const HaloDepth& halo) {
  const std::uint64_t room = records_.bytes() / encoding_.bytes();
  halo_ = halo;
  spans_.clear();
  for (Order& order : orders)
    for (std::uint64_t first = 0; first < order.page->range.count; first += room)
      spans_.push_back({&order, first, std::min(room, order.page->range.count - first)});

  gpu::Queue& queue = context_->queue();
  queue.stage("halos");
  gpu::Readback counts = queue.read_into({});
  for (std::span<const Span> left = spans_; !left.empty();) {
    const std::size_t taken = select(left, std::nullopt);
    queue.read_more(counts, {counts_, taken * sizeof(std::uint32_t)});
    left = left.subspan(taken);
  }
  auto span = spans_.begin();
  for (const std::uint32_t picked : counts.items<std::uint32_t>()) {
    span->order->count += picked;
    (span++)->picked = picked;
  }
  std::erase_if(spans_, [](const Span& one) { return one.picked == 0; });
}

void Outbox::pack(const std::function<void(int, Ranks::Message)>& send) {
  gpu::Queue& queue = context_->queue();
  std::deque<std::pair<int, gpu::Readback>> messages;
  const auto send_all_but = [&](std::size_t latest) {
    for (; messages.size() > latest; messages.pop_front())
      send(messages.front().first, std::move(messages.front().second).bytes());
  };
  for (std::span<const Span> left = spans_; !left.empty();) {
    const int rank = left.front().order->rank;
    std::size_t spans = 0;
    std::uint64_t bytes = 0;
    for (; spans < left.size() && left[spans].order->rank == rank &&
           bytes + left[spans].picked * encoding_.bytes() <= records_.bytes();
         ++spans)
      bytes += left[spans].picked * encoding_.bytes();
    for (std::uint32_t record = 0; spans > 0;) {
      const std::size_t taken = select(left.first(spans), record);
      for (const Span& span : left.first(taken)) record += span.picked;
      left = left.subspan(taken);
      spans -= taken;
    }
    messages.emplace_back(rank, queue.read_into(context_->communicator().spare().take(bytes)));
    queue.read_more(messages.back().second, {records_, bytes});
    send_all_but(gpu::StagingRing::slot_count - 1);
  }
  send_all_but(0);
}

}  // namespace myriad::space
