#include "compute/chunks.hpp"
#include "compute/support.hpp"
#include "gpu/canvas.hpp"

namespace myriad::compute {
namespace {

MYRIAD_ON_BOTH_PATHS(Lists);

constexpr const char* append_odd = R"(
  fn each(item: Item) {
    if (items_load(item.index) % 2u == 1u) {
      odd_append(items_load(item.index));
    }
  })";

Words sorted(Words items) {
  std::ranges::sort(items);
  return items;
}

Words contents(const List<std::uint32_t>& list) {
  return sorted(list.items().read(0, list.size()).get());
}

TEST_P(Lists, HoldWhatIsAppendedAndSizeTheNextDispatch) {
  Kernel append(device, {.text = append_odd});
  Kernel halve(device,
               {.text = "fn each(item: Item) { odd_store(item.index, odd_load(item.index) / 2u + 1u); }"});
  for (const std::uint32_t size : sizes()) {
    Words items = words(size);
    const Array array(device, items);
    std::erase_if(items, [](std::uint32_t item) { return item % 2 == 0; });
    List<std::uint32_t> odd(device, items.size() + 3);
    append.run(size, {window("items", array), appends("odd", odd)});
    halve.run_indirect(odd, {window("odd", odd.items())});
    for (std::uint32_t& item : items) item = item / 2 + 1;
    EXPECT_TRUE(same(contents(odd), sorted(items)));
    EXPECT_EQ(odd.items().read(items.size(), 3).get(), Words(3));
  }
}

TEST_P(Lists, GiveEachItemToOneConsumer) {
  Kernel move(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      let taken = source_consume();
      if (taken.found) {
        moved_append(taken.item);
      }
    })"});
  for (const std::uint32_t size : {0U, 1U, 257U, window_words + 1}) {
    const Words items = words(size);
    List<std::uint32_t> source(device, size);
    List<std::uint32_t> moved(device, size);
    source.items().write(items);
    source.reset(size);
    move.run(size / 2, {consumes("source", source), appends("moved", moved)});
    EXPECT_EQ(source.size(), size - size / 2);
    move.run(size + 300, {consumes("source", source), appends("moved", moved)});
    EXPECT_EQ(source.size(), 0);
    EXPECT_TRUE(same(contents(moved), sorted(items)));
  }
}

TEST_P(Lists, ReportOverflowAndNeverCountPastTheirCapacity) {
  for (const std::uint32_t capacity : {0U, 100U}) {
    const Array items(device, Words(1000, 7));
    List<std::uint32_t> odd(device, capacity, 4);
    Kernel(device, {.text = append_odd}).run(1000, {window("items", items), appends("odd", odd)});
    EXPECT_THAT(odd.state().read().get().front(), testing::FieldsAre(4, capacity, 0, 0, 1000 - capacity));
    EXPECT_THAT([&] { odd.size(); }, throws<GpuError>("overflowed"));
    odd.reset();
    EXPECT_EQ(odd.size(), 0);
  }
}

TEST_P(Lists, SizeADraw) {
  const Array items(device, Words{1, 2, 5, 6, 7});
  List<std::uint32_t> odd(device, 5, 4);
  Kernel(device, {.text = append_odd}).run(5, {window("items", items), appends("odd", odd)});

  gpu::Context& context = *device.context();
  const gpu::QuadPipeline columns(context, {"columns"}, gpu::QuadPipeline::Paint::blended, {{"columns", R"(
var<storage, read> items: array<u32>;
@vertex fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32) -> @builtin(position) vec4f {
  return vec4f(f32(items[slot] + corner % 2u) / 4.0 - 1.0, f32(corner / 2u) * 2.0 - 1.0, 0.5, 1.0);
}
@fragment fn fragment() -> @location(0) vec4f {
  return vec4f(1.0);
})"}});
  const gpu::Texture picture(context, gpu::Texture::Format::colour, {8, 1});
  gpu::Canvas canvas(context, picture);
  canvas.draw(columns, {{"items", odd.items().chunks().binding(0, 5)}}, odd.state().chunks().binding(0, 1));
  const std::vector<std::uint8_t> pixels = picture.read();
  for (std::size_t column = 0; column < 8; ++column)
    EXPECT_EQ(pixels[4 * column], column == 1 || column == 5 || column == 7 ? 255 : 0) << column;
}

}  // namespace
}  // namespace myriad::compute
