#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "myriad/scene_file.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

struct Edit {
  const char* from;
  const char* to;
  const char* message;
};

void expect_errors(std::initializer_list<Edit> edits) {
  for (const auto& [from, to, message] : edits) {
    std::string text = small_scene;
    text.replace(text.find(from), std::string_view(from).size(), to);
    EXPECT_TRUE(holds(message_of([&] { parse_scene(text, "a.toml"); }), message));
  }
}

TEST(SceneErrors, SuggestTheKeyThatWasMeant) {
  expect_errors({
      {"duration", "durration",
       "a.toml:2: simulation.durration: unknown key in [simulation]; did you mean \"duration\"?"},
      {"[fluid]", "[Fluid]", "a.toml:8: Fluid: unknown key in the top level; did you mean \"fluid\"?"},
      {"{ min", "{ mni",
       "a.toml:12: fluid.volumes[0].box.mni: unknown key in box = { ... }; did you mean \"min\"?"},
      {"fluid.volumes", "fluid.volume", "did you mean \"volumes\"?"},
      {"duration = 1", "duration = 1\nspacing = 1",
       "a.toml:3: simulation.spacing: unknown key in [simulation]; it belongs in [fluid]"},
      {"box", "viscosity = 1\nbox", "it belongs in [fluid]"},
      {"[domain]", "[domain]\nzzz = 1", R"(expected "min", "max", "boundary")"},
      {"[domain]", "[domain]\nboundary = \"walls\"",
       "a.toml:5: domain.boundary: must be \"wall\" or \"open\", but is the text \"walls\"; did you mean "
       "\"wall\"?"},
  });
}

TEST(SceneErrors, CoverTheOutputAndTheView) {
  expect_errors({
      {"[domain]", "[output]\nformats = [\"mp3\"]\n[domain]", "did you mean \"mp4\"?"},
      {"[domain]", "[view]\nsize = [640]\n[domain]", "view.size: must be 2 numbers"},
      {"[domain]", "[view]\nsize = [640, 0]\n[domain]", "view.size[1]: must be from 1 to 8192"},
      {"[domain]", "[view]\nrange = [2, 1]\n[domain]", "view.range: must rise"},
      {"[domain]", "[view]\ncolour = \"age\"\n[domain]", "view.colour: only plain particles have an age"},
      {"[domain]", "[view]\neye = [1, 1, 1]\ntarget = [1, 1, 1]\n[domain]", "view.eye: must differ"},
  });
}

TEST(SceneErrors, NameWhatIsMissingOrOfTheWrongKind) {
  expect_errors({
      {"duration = 1", "", "a.toml:1: simulation.duration: is required"},
      {"[simulation]\nduration = 1", "", "a.toml: simulation: is required"},
      {"0.1", "\"0.1\"", "a.toml:9: fluid.spacing: must be a number, but is the text \"0.1\""},
      {"0.1", "-0.1", "a.toml:9: fluid.spacing: must be from 1e-09 to 1e+06, but is -0.1"},
      {"= 1", "= 00:01:00", "simulation.duration: must be a number, but is a date or time"},
      {"[2, 1, 1]", "[2, 1]", "a.toml:6: domain.max: must be 3 numbers, [x, y, z], but has 2"},
      {"[2, 1, 1]", "[2,\n1,\ntrue]", "a.toml:8: domain.max[2]: must be a number, but is true"},
      {"[[fluid.volumes]]", "[fluid.volumes]",
       "a.toml:11: fluid.volumes: is a list of tables; write [[fluid.volumes]]"},
      {"[domain]", "[[domain]]", "a.toml:4: domain: must be one table, but is a list"},
      {"box", "#",
       R"(a.toml:11: fluid.volumes[0]: needs one of "box", "sphere", "cylinder", "capsule" or "mesh")"},
      {"box", "sphere = {}\nbox", R"(has both "box" and "sphere")"},
  });
}

TEST(SceneErrors, NameSlipsOfTypingAndPasting) {
  expect_errors({
      {"0.1", "0,1", "a.toml:9: spacing: has a decimal comma"},
      {"0.5", "0,5",
       "a.toml:12: fluid.volumes[0].box.max: must be 3 numbers, [x, y, z], but has 4; is there a decimal "
       "comma?"},
      {"0.1", ".1", "needs a digit on both sides"},
      {"0.1", "10 cm", "has a unit"},
      {"0.1", "\u22120.1", "typographic dash"},
      {"= 0.1", "=\u00A00.1", "no-break"},
      {"0.1", "0.1\nspacing = 0.2", "a.toml:10: spacing: is given twice"},
      {"spacing", "\u00E9cart", "a.toml:9: is not valid TOML"},
      {"0.1", "0.1 # caf\xE9", "save the scene as UTF-8"},
      {"[domain]", "[domain]\nboundary = \u201Copen\u201D", "a.toml:5: boundary: has curly quotes"},
      {"[domain]", "[domain]\nboundary = open", "text needs quotes"},
      {"[domain]", "[domain]\nno_slip = True", "lower case"},
      {"[simulation]", "```toml\n[simulation]", "a.toml:1: is a Markdown fence"},
      {"\n", "\r", "a.toml:1: has a CR without an LF"},
      {"[domain]", "[domain", "a.toml:4: is not valid TOML"},
  });
  EXPECT_TRUE(holds(message_of([] { parse_scene(std::string_view("\xFF\xFE[\0s\0", 6)); }), "UTF-16"));
}

TEST(SceneErrors, ComeInPlaceOfAStackOverflow) {
  std::string key = "a";
  while (key.size() < 9000) key += ".a";
  EXPECT_TRUE(holds(message_of([&] { parse_scene(key + " = 1"); }), "nested deeper"));
  EXPECT_TRUE(holds(message_of([&] { parse_scene(key + '.' + key + " = 1"); }), "at most 10000 bytes"));
  EXPECT_TRUE(holds(message_of([&] { parse_scene("a = " + std::string(9000, '[')); }), "nested"));
}

RC_GTEST_PROP(SceneErrors, AreAllThatADamagedFileCanCause, ()) {
  const auto piece =
      rc::gen::element<std::string>("", "[", "]", "{", "}", "=", ".", ",", "\"", "'", "\\", "\n", "\r", "-",
                                    "9", "e", "nan", "\u00B3", "\u3042", "\xFF");
  std::string text = small_scene;
  for (int edits = *rc::gen::inRange(1, 5); edits > 0; --edits) {
    const std::size_t at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
    const std::size_t length = *rc::gen::inRange<std::size_t>(0, 4);
    text.replace(at, length, *piece);
  }
  const std::string message = message_of([&] { parse_scene(text, "a.toml"); });
  RC_ASSERT(message.starts_with("a.toml") || message == "nothing was thrown");
}

}  // namespace
}  // namespace myriad::test
