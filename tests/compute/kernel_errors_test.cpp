#include "compute/support.hpp"

namespace myriad::compute {
namespace {

struct KernelErrors : testing::Test {
  auto running(const std::string& text, const KernelOptions& options = {}) {
    return [=, this] {
      Kernel(device, {"mine.wgsl", 1, text}, options).run(4, {window("items", items), value("scale", 2.0F)});
    };
  }
  auto passing(const Arguments& arguments) {
    return [=, this] { Kernel(device, {.text = "fn each(item: Item) {}"}).run(4, arguments); };
  }

  Device device{{.default_limits = true, .max_binding_bytes = min_binding_bytes}};
  Array<float> items{device, {1, 2, 3, 4}};
};

TEST_F(KernelErrors, GiveTheUsersFileAndLine) {
  const std::string head =
      "// A comment\n#include \"myriad/noise.wgsl\"\nfn each(item: Item) {\n  let one = 1.0;\n";
  for (const auto& [line, cause] : {std::pair{"let x = oen;", "oen"},
                                    {"let x = 1.0 +;", "expected expression"},
                                    {"let x: u32 = one;", "u32"},
                                    {"items_store(item.index, item.lane);", "Argument 1"},
                                    {"items_store(item.index);", "arguments"},
                                    {"let x = item.idnex;", "idnex"},
                                    {"let x = one + item.lane;", "Add"},
                                    {"let\u00A0x = 1;", "no-break space"},
                                    {"/* never closed", "never closed"},
                                    {"workgroupBarrier();", "whole_workgroups"}}) {
    EXPECT_THAT(running(head + line + "\n}\n"), throws<InputError>("mine.wgsl:5:", cause, line));
  }
  EXPECT_THAT([&] { Kernel(device, {"host.cpp", 40, "\nfn each(item: Item) { absent(); }"}).run(1, {}); },
              throws<InputError>("host.cpp:41:", "absent"));
}

TEST_F(KernelErrors, CoverWhatTheUserDeclares) {
  const std::string each = "fn each(item: Item) {}\n";
  EXPECT_THAT(running(""), throws<InputError>("mine.wgsl: must define fn each(item: Item)"));
  EXPECT_THAT(running("\nfn each(index: u32) {}"), throws<InputError>("mine.wgsl:2:"));
  EXPECT_THAT(running("fn each(item: Item) {\n"), throws<InputError>("mine.wgsl:1:"));
  EXPECT_THAT(running(each + "const scale = 1.0;"), throws<InputError>("mine.wgsl:2:", "scale"));
  EXPECT_THAT(running(each + "@compute fn main() {}"), throws<InputError>("mine.wgsl:2:", "main"));
  EXPECT_THAT(running(each + "@group(0) @binding(0) var<storage> own: u32;"),
              throws<InputError>("mine.wgsl:2:", "bindings"));
  EXPECT_THAT(running(each + "#include \"other.wgsl\""),
              throws<InputError>("mine.wgsl:2:", "myriad/noise.wgsl"));
  EXPECT_THAT(running(each, {.workgroup_size = 100}), throws<InputError>("power of two", "100"));
}

TEST_F(KernelErrors, LeaveTheDeviceUsableAndSpareOrdinaryFiles) {
  EXPECT_ANY_THROW(running("fn each(item: Item) { wrong }")());
  running(
      "\xEF\xBB\xBF// caf\xE9 workgroupBarrier\r\nfn each(item: Item) {\r\n\titems_store(item.index, scale); "
      "} // end")();
  EXPECT_EQ(items.read().get(), std::vector<float>(4, 2));
}

TEST_F(KernelErrors, NameTheWayOutPastTheSlotLimit) {
  Array<float> long_array(device, 8 * items.window_size() + 1);
  EXPECT_THAT(passing({routed("long", long_array)}),
              throws<InputError>("9 storage bindings", "\"long\"", "window()"));
}

TEST_F(KernelErrors, NameTheArgumentAtFault) {
  Array<float> three(device, 3);
  Array<float> elsewhere(Device(), 4);
  EXPECT_THAT(passing({window("short", three)}), throws<InputError>("\"short\" has 3 items"));
  EXPECT_THAT(passing({window("far", elsewhere)}), throws<InputError>("\"far\"", "another device"));
  EXPECT_THAT(passing({window("a", items), routed("b", items, Access::read)}),
              throws<InputError>("\"b\"", "DoubleBuffer"));
  EXPECT_THAT(passing({value("a", 1.0F), value("a", 1.0F)}), throws<InputError>("given twice"));
  EXPECT_THAT(passing({value("a b", 1.0F)}), throws<InputError>("\"a b\"", "name"));
  EXPECT_THAT(passing({value("target", 1.0F)}), throws<InputError>("target", "reserved"));
  EXPECT_THAT(passing({routed("a", items, Access::atomic)}), throws<InputError>("cannot be atomic"));
}

}  // namespace
}  // namespace myriad::compute
