#include "compute/engine_records.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "support/throws.hpp"

namespace myriad::gpu {
namespace {

using test::throws;

TEST(Shader, PastesEachIncludeOnceAndNumbersItsBindings) {
  const ShaderFiles files{{"main", "#include \"a\"\n#include \"b\"\nvar<storage, read_write> out: u32;"},
                          {"a", "#include \"b\"\nvar<storage, read> in: u32;"},
                          {"b", "#include \"a\"\nvar<uniform> scale: f32;"}};
  const ShaderText text = compose({"main", declare_constant("WIDE", true), 64}, files);
  EXPECT_EQ(text.wgsl,
            "const WIDE = true;\nconst WORKGROUP_SIZE = 64u;\n"
            "@group(0) @binding(0) var<uniform> scale: f32;\n"
            "@group(0) @binding(1) var<storage, read> in: u32;\n"
            "@group(0) @binding(2) var<storage, read_write> out: u32;\n");
  EXPECT_THAT(text.slots,
              testing::ElementsAre(testing::FieldsAre("scale", Access::uniform, false, testing::_),
                                   testing::FieldsAre("in", Access::read, false, testing::_),
                                   testing::FieldsAre("out", Access::read_write, false, testing::_)));
}

TEST(Shader, KeepsBranchesAndRepeatsLines) {
  const ShaderFiles files{{"main", "#for k TWO\n#if NO\na\n#else\nb\n#end\n#end\nc"}};
  EXPECT_THAT(compose({"main", declare_constant("NO", false) + declare_constant("TWO", 2U)}, files).wgsl,
              testing::EndsWith("{ const k = 0u;\nb\n}\n{ const k = 1u;\nb\n}\nc\n"));
}

TEST(Shader, NamesAMissingInclude) {
  EXPECT_THAT([] { compose({"main"}, {{"main", "#include \"absent.wgsl\""}}); },
              throws<Error>("absent.wgsl"));
}

TEST(Bindings, ShareANameOnlyIfTheyAgreeOrOneOverrides) {
  const Device device;
  const Buffer one(*device.context(), "one", 16);
  const Buffer other(*device.context(), "other", 16);
  const Bindings base{{"items", one}, {"more", one}};
  const Bindings rival{{"items", other}};
  EXPECT_EQ(base + base, base);
  EXPECT_THAT([&] { return base + rival; }, throws<GpuError>("items"));
  EXPECT_EQ(overridden(base, rival), (Bindings{{"items", other}, {"more", one}}));
}

struct Mixed {
  float first = 0;
  Vec3f second;
  std::int32_t third = 0;
  std::array<Vec3u, 2> fourth;
  Atomic fifth;

  void describe(RecordLayout& record) const {
    record.named("Mixed").field("first", first).field("second", second).field("third", third);
    record.field("fourth", fourth).field("fifth", fifth);
  }
};

TEST(Record, HasTheSameOffsetsOnHostAndDevice) {
  const Device device;
  Context& context = *device.context();
  const Kernel kernel(context, {"main", declare_records<Mixed>()}, {{"main", R"(
var<storage, read_write> items: array<Mixed>;
@compute @workgroup_size(1) fn main() {
  items[1].first = 1.5;
  items[1].second = vec3f(2, 3, 4);
  items[1].third = -5;
  items[1].fourth[1] = vec3u(6, 7, 8);
  atomicStore(&items[1].fifth, 9u);
})"}});
  const Buffer items(context, "items", 2 * sizeof(Mixed));
  context.queue().run(kernel.over(1, {{"items", items}}));
  const Mixed item = context.queue().read(items).items<Mixed>().at(1);
  EXPECT_EQ(item.first, 1.5F);
  EXPECT_EQ(item.second, glm::vec3(2, 3, 4));
  EXPECT_EQ(item.third, -5);
  EXPECT_EQ(item.fourth[1], glm::uvec3(6, 7, 8));
  EXPECT_EQ(item.fifth.value, 9);
}

}  // namespace
}  // namespace myriad::gpu
