#include "gpu/adapter_choice.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>
#include <charconv>
#include <ranges>

#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

constexpr std::uint32_t nvidia = 0x10DE;

bool contains_in_any_case(const std::string& text, const std::string& part) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

std::optional<std::size_t> index_in(const std::string& text) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(index) : std::nullopt;
}

/// The card that an entry of CUDA_VISIBLE_DEVICES names.
std::size_t card_named(const std::vector<Adapter>& cards, std::string entry) {
  if (const auto index = index_in(entry); index && *index < cards.size()) return *index;
  const std::string given = entry;
  std::erase(entry, '-');
  const auto is_named = [&](const Adapter& card) {
    return contains_in_any_case("GPU" + card.facts.uuid, entry);
  };
  if (entry.starts_with("GPU") && std::ranges::count_if(cards, is_named) == 1)
    return std::ranges::find_if(cards, is_named) - cards.begin();
  throw InputError(
      fmt::format("CUDA_VISIBLE_DEVICES has \"{}\", which names none of this machine's {} NVIDIA GPUs; "
                  "correct it or unset it",
                  given, cards.size()));
}

}  // namespace

std::vector<Adapter> visible_adapters(std::vector<Adapter> adapters, std::string_view listed) {
  std::vector<Adapter> cards;
  std::vector<Adapter> others;
  // Under Direct3D the same cards come again, and cannot be told apart.
  for (Adapter& adapter : adapters)
    if (adapter.vendor_id != nvidia || !adapter.facts.uuid.empty())
      (adapter.vendor_id == nvidia ? cards : others).push_back(std::move(adapter));
  std::ranges::stable_sort(cards, {}, [](const Adapter& card) { return card.facts.pci_address; });
  std::vector<std::size_t> chosen;
  for (const auto part : std::views::split(listed, ',')) {
    std::string entry(part.begin(), part.end());
    std::erase(entry, ' ');
    // These are the usual ways to hide all the rest.
    if (cards.empty() || entry.empty() || entry == "-1" || entry == "NoDevFiles") break;
    if (const std::size_t card = card_named(cards, entry); std::ranges::count(chosen, card) == 0)
      chosen.push_back(card);
  }
  for (const std::size_t card : std::views::reverse(chosen))
    others.insert(others.begin(), std::move(cards[card]));
  return others;
}

Adapter choose_adapter(std::vector<Adapter> adapters, const std::string& wanted, std::size_t turn) {
  if (adapters.empty()) {
    throw GpuError(
        "no WebGPU adapter was found: install your GPU's Vulkan driver, or Mesa's lavapipe to run on the "
        "CPU");
  }
  if (const auto index = index_in(wanted); index && *index < adapters.size())
    return std::move(adapters[*index]);
  std::string names;
  for (const Adapter& adapter : adapters) {
    // A lone digit is too much like an index that is out of range.
    if ((wanted.size() > 1 || !index_in(wanted)) && contains_in_any_case(adapter.info.name, wanted)) {
      const AdapterInfo model = adapter.info;
      std::erase_if(adapters, [&](const Adapter& other) {
        return other.info.name != model.name || other.info.driver != model.driver ||
               other.info.backend != model.backend;
      });
      Adapter& chosen = adapters[turn % adapters.size()];
      chosen.twins = adapters.size();
      return std::move(chosen);
    }
    names +=
        fmt::format("{}{}: \"{}\"", names.empty() ? "" : ", ", &adapter - adapters.data(), adapter.info.name);
  }
  throw InputError(fmt::format(
      "no adapter's name contains \"{}\", and none has that index; this machine has {}", wanted, names));
}

}  // namespace myriad::gpu
