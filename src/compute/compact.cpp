#include <fmt/format.h>

#include "compute/scan.hpp"
#include "myriad/compute/primitives.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {
namespace {

struct CompactJob {
  std::uint32_t first = 0;  ///< Of the result's window
  std::uint32_t capacity = 0;

  void describe(RecordLayout& record) const {
    record.named("CompactJob").field("first", first).field("capacity", capacity);
  }
};

gpu::Shader copy_shader(std::size_t item_bytes) {
  const std::string words = item_bytes % 16 == 0 ? fmt::format("array<vec4u, {}>", item_bytes / 16)
                                                 : fmt::format("array<u32, {}>", item_bytes / 4);
  return {"compute/compact.wgsl", gpu::declare_records<CompactJob>() + "alias Words = " + words + ";\n",
          lanes};
}

}  // namespace

void untyped::compact(const AnyArray& items, const AnyArray& keep, AnyArray& kept, AnyList& list) {
  const Chunks& source = items.chunks();
  source.require_match(keep.chunks(), "compact");
  source.require_narrow_indices("compact");
  if (kept.device().context() != items.device().context())
    throw InputError("compact: the list is on another device");
  if (&kept == &items || &kept == &keep)
    throw InputError("compact: the list must not be one of its own sources");
  list.reset();
  if (source.size() == 0) return;

  Plan plan(source.context());
  const Chunks& ranks = list.scratch(source.size()).chunks();
  plan_scan(plan, keep.chunks().windows(), ranks.windows(), {.inclusive = true, .flags = true});
  const gpu::Shader copy = copy_shader(source.type().bytes);
  const Windows sources = source.windows();
  for (const Window& to : kept.chunks().windows()) {
    const gpu::Binding job = plan.constants(CompactJob{.first = static_cast<std::uint32_t>(to.first)});
    for (const Window& from : sources) {
      if (from.first < to.first) continue;  // No item moves forwards.
      plan.add(copy, striding_workgroups(from.count),
               {{"job", job},
                {"keep", keep.chunks().binding(from.first, from.count)},
                {"ranks", ranks.binding(from.first, from.count)},
                {"items", from.binding},
                {"kept", to.binding}});
    }
  }
  plan.add({"compute/compact_count.wgsl", gpu::declare_records<CompactJob, ListState>(), 1}, 1,
           {{"job", plan.constants(CompactJob{.capacity = static_cast<std::uint32_t>(kept.size())})},
            {"ranks", ranks.windows().back().binding},
            {"list", list.state().chunks().binding(0, 1)}});
  plan.run();
}

}  // namespace myriad::compute
