#include "space/store/outbox.hpp"

#include <bit>
#include <numeric>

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

struct alignas(gpu::offset_alignment) SelectionSlot {
  Selection job;
};
constexpr std::size_t counts_per_slot = gpu::offset_alignment / sizeof(std::uint32_t);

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
      block_bytes_(std::min(context.max_binding_bytes(), context.queue().block_bytes())) {}

void Outbox::reserve(gpu::Buffer& buffer, std::uint64_t bytes) {
  if (bytes <= buffer.bytes()) return;
  kernels_.clear();
  buffer.reserve(*context_, "halos for other ranks", bytes);
}

// A dispatch takes spans of one slab. A write ends the pass, so all their jobs are written together.
std::vector<std::size_t> Outbox::select(std::span<const Span> spans, bool copies) {
  const auto slab_of = [&](std::size_t span) { return spans[span].order->page->range.slab; };
  std::vector<std::size_t> by_slab(spans.size());
  std::iota(by_slab.begin(), by_slab.end(), 0);
  std::ranges::stable_sort(by_slab, {}, slab_of);

  std::vector<SelectionSlot> slots;
  std::vector<std::pair<const Page*, std::uint32_t>> dispatches;  // A page of the slab, and the workgroups
  std::vector<std::size_t> places(spans.size());
  for (const std::size_t index : by_slab) {
    const Span& span = spans[index];
    const Page& page = *span.order->page;
    if (slots.empty() || slots.back().job.span_count == most_selected_spans ||
        dispatches.back().first->range.slab != page.range.slab) {
      slots.push_back(
          {{rounding_slack * halo_.cells, rounding_slack * halo_.cells_per_speed, copies ? 1U : 0U}});
      dispatches.emplace_back(&page, 0);
    }
    Selection& job = slots.back().job;
    std::uint32_t& groups = dispatches.back().second;
    places[index] = (slots.size() - 1) * counts_per_slot + job.span_count;
    job.spans.at(job.span_count++) = {
        page.cells.min,
        span.order->owned.min,
        span.order->owned.max,
        span.order->read.min,
        span.order->read.max,
        static_cast<std::uint32_t>((page.range.first + span.first) * encoding_.words()),
        static_cast<std::uint32_t>(span.count),
        groups,
        span.first_record};
    groups += static_cast<std::uint32_t>(gpu::divide_rounding_up(span.count, select_lanes));
  }

  reserve(jobs_, std::bit_ceil(slots.size()) * sizeof(SelectionSlot));
  reserve(counts_, std::bit_ceil(slots.size()) * gpu::offset_alignment);
  gpu::Queue& queue = context_->queue();
  queue.write(jobs_, std::as_bytes(std::span(slots)));
  queue.clear(counts_);
  for (std::uint32_t slot = 0; const auto& [page, groups] : dispatches) {
    gpu::Dispatch& kernel = kernels_[page->range.slab];
    if (kernel.pipeline == nullptr)
      kernel = context_->kernel(shader(encoding_))
                   .over(0, {{"job", {jobs_, sizeof(Selection)}},
                             {"words", pager_->slab_of(*page)},
                             {"counts", {counts_, gpu::offset_alignment}},
                             {"outbox", records_}});
    kernel.dynamic_offsets = {slot * std::uint32_t{sizeof(SelectionSlot)},
                              slot * std::uint32_t{gpu::offset_alignment}};
    queue.run(kernel.resized(std::uint64_t{groups} * select_lanes));
    ++slot;
  }
  return places;
}

void Outbox::count(std::span<Order> orders, const HaloDepth& halo) {
  const std::uint64_t room = block_bytes_ / encoding_.bytes();
  halo_ = halo;
  spans_.clear();
  for (Order& order : orders)
    for (std::uint64_t first = 0; first < order.page->range.count; first += room)
      spans_.push_back({&order, first, std::min(room, order.page->range.count - first)});
  if (spans_.empty()) return;

  context_->queue().stage("halos");
  reserve(records_, encoding_.bytes());
  const std::vector<std::size_t> places = select(spans_, false);
  const auto counts = context_->queue().read(counts_).items<std::uint32_t>();
  for (auto place = places.begin(); Span& span : spans_) {
    span.picked = counts[*place++];
    span.order->count += span.picked;
  }
  std::erase_if(spans_, [](const Span& one) { return one.picked == 0; });
}

void Outbox::send() {
  gpu::Queue& queue = context_->queue();
  const auto blocks_left = std::make_shared<int>(0);
  for (std::span<Span> left = spans_; !left.empty();) {
    std::map<int, std::uint64_t> sizes;  // By rank
    std::size_t spans = 0;
    std::uint64_t bytes = 0;
    for (; spans < left.size() && bytes + left[spans].picked * encoding_.bytes() <= block_bytes_; ++spans) {
      left[spans].first_record = static_cast<std::uint32_t>(bytes / encoding_.bytes());
      sizes[left[spans].order->rank] += left[spans].picked * encoding_.bytes();
      bytes += left[spans].picked * encoding_.bytes();
    }
    reserve(records_, std::min(block_bytes_, std::bit_ceil(bytes)));
    select(left.first(spans), true);
    left = left.subspan(spans);
    ++*blocks_left;
    queue.read_mapped({records_, bytes},
                      [context = context_, sizes, blocks_left](std::span<const std::byte> block) {
                        for (const auto& [rank, size] : sizes) {
                          ranks::Parcel parcel = context->post().make(rank, size);
                          context->crew().copy(block.first(size), parcel.bytes().data());
                          context->post().send(std::move(parcel));
                          block = block.subspan(size);
                        }
                        context->communicator().progress();
                        --*blocks_left;
                      });
    queue.submit();
  }
  while (*blocks_left > 0) queue.deliver_next();
}

}  // namespace myriad::space
