// Compares the key table with the manual's reference pages, docs/scene*.md.

#include <algorithm>

#include "base/text_file.hpp"
#include "io/parsing/text.hpp"
#include "scene/key_queries.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

using KeyNames = std::set<std::string>;

/// The part of a page under one heading.
struct Section {
  std::string heading;
  std::vector<KeyNames> listings{};  ///< The first column of each table that is headed "Key"
  KeyNames mentions{};               ///< Every word that is set as code
};

std::vector<std::string> code_spans(std::string_view text) {
  std::vector<std::string> spans;
  bool in_code = false;
  for (const char c : text) {
    if (c == '`') in_code = !in_code;
    if (c == '`' && in_code) spans.emplace_back();
    if (c != '`' && in_code) spans.back() += c;
  }
  return spans;
}

std::vector<std::string> identifiers(const std::string& code) {
  std::vector<std::string> words(1);
  for (const char c : code) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

void add_sections(std::vector<Section>& sections, std::string_view page) {
  bool in_sample = false;
  bool in_listing = false;
  while (!page.empty()) {
    const std::string_view line = io::take_line(page);
    if (line.starts_with("```")) in_sample = !in_sample;
    if (in_sample || line.starts_with("```")) continue;
    const std::vector<std::string> spans = code_spans(line);
    // A subheading in prose stays in the section above it.
    if (line.starts_with('#') && (!spans.empty() || !line.starts_with("###")))
      sections.push_back({spans.empty() ? std::string(line) : spans.front()});
    Section& section = sections.back();
    for (const std::string& span : spans)
      for (const std::string& word : identifiers(span)) section.mentions.insert(word);
    in_listing = line.starts_with("| Key |") || (in_listing && line.starts_with('|'));
    if (line.starts_with("| Key |")) section.listings.emplace_back();
    if (!in_listing) continue;
    for (const std::string& span : code_spans(line.substr(0, line.find('|', 1))))
      section.listings.back().insert(identifiers(span).front());
  }
}

bool takes_all(const scene::Table& table, const KeyNames& names) {
  return std::ranges::all_of(names, [&](const std::string& name) {
    return std::ranges::count(table.keys, name, &scene::Key::name) > 0;
  });
}

class KeyReference : public testing::Test {
 protected:
  KeyReference() {
    for (const auto& entry : std::filesystem::directory_iterator(MYRIAD_DOCS))
      if (entry.path().filename().string().starts_with("scene"))
        add_sections(sections, base::read_text_file(entry.path(), std::size_t{1} << 20));
  }

  bool has_section(const scene::Table& table) const {
    return std::ranges::count(sections, table.heading, &Section::heading) > 0;
  }

  /// A listing serves every table that takes all its keys. Prose serves the table of its own section, and an
  /// inline table that it names and that has no section.
  bool describes(const Section& section, const scene::Table& table, const std::string& key) const {
    for (const KeyNames& listing : section.listings)
      if (listing.contains(key) && takes_all(table, listing)) return true;
    if (!section.mentions.contains(key)) return false;
    return section.heading == table.heading ||
           (!has_section(table) &&
            section.mentions.contains(identifiers(std::string(table.heading)).front()));
  }

  std::vector<scene::Table> tables = scene::every_table();
  std::vector<Section> sections;
};

TEST_F(KeyReference, ListsEveryKey) {
  for (const scene::Table& table : tables)
    for (const scene::Key& key : table.keys) {
      const auto* nested = std::get_if<scene::Nested>(&key.member);
      if (nested != nullptr && has_section(nested->defaults())) continue;
      EXPECT_TRUE(std::ranges::any_of(
          sections, [&](const Section& section) { return describes(section, table, std::string(key.name)); }))
          << "the manual lacks the key " << key.name << " of " << table.heading;
    }
}

TEST_F(KeyReference, ListsNoOtherKey) {
  for (const Section& section : sections) {
    const auto own = std::ranges::find(tables, section.heading, &scene::Table::heading);
    for (const KeyNames& listing : section.listings) {
      const auto fits = [&](const scene::Table& table) { return takes_all(table, listing); };
      EXPECT_TRUE(own != tables.end() ? fits(*own) : std::ranges::any_of(tables, fits))
          << "under " << section.heading
          << ", not all of these are keys: " << testing::PrintToString(listing);
    }
  }
}

}  // namespace
}  // namespace myriad::test
