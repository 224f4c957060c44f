// Section 3.11 and appendix C of the glTF 2.0 specification, and KHR_animation_pointer.
#include "io/mesh/gltf/tracks.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "io/mesh/gltf/accessor.hpp"
#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad::io::gltf {
namespace {

using Property = Track::Property;
using Interpolation = Track::Interpolation;

/// A track without keys, unless the channel changes something that does not move a shape.
std::optional<Track> target_of(const Document& document, const Json& channel) {
  static const std::map<std::string, Property, std::less<>> properties{
      {"translation", Property::translation},
      {"rotation", Property::rotation},
      {"scale", Property::scale},
      {"weights", Property::weights},
      {"extensions/KHR_node_visibility/visible", Property::visible}};
  const Json& target = channel.at("target");
  std::string path = target.at("path");
  Json node = member(target, "node");
  if (path == "pointer") {
    constexpr std::string_view prefix = "/nodes/";
    const std::string pointer = extension(target, "KHR_animation_pointer").at("pointer");
    if (!pointer.starts_with(prefix)) return std::nullopt;
    const std::size_t slash = pointer.find('/', prefix.size());
    node = number_in<int>(pointer.substr(prefix.size(), slash - prefix.size())).value_or(-1);
    path = pointer.substr(slash + 1);
    if (path.starts_with("weights/"))
      throw InputError(
          fmt::format("animates the single weight {}; export whole sets of weights", quote(pointer)));
  }
  if (node.empty() || !properties.contains(path)) return std::nullopt;
  document.item("nodes", node);
  return Track{natural(node), properties.at(path)};
}

void read_keys(Document& document, const Json& sampler, Track& track) {
  static const std::map<std::string, Interpolation> interpolations{
      {"STEP", Interpolation::step},
      {"LINEAR", Interpolation::linear},
      {"CUBICSPLINE", Interpolation::cubic_spline}};
  const auto interpolation = interpolations.find(sampler.value("interpolation", "LINEAR"));
  if (interpolation == interpolations.end()) throw InputError("an animation has an unknown interpolation");
  track.interpolation = interpolation->second;
  track.times = read_accessor(document, sampler.at("input"), 1);
  const auto is_finite = [](double time) { return std::isfinite(time); };
  if (track.times.empty() || !std::ranges::all_of(track.times, is_finite) ||
      !std::ranges::is_sorted(track.times))
    throw InputError("an animation's times do not rise");
  const std::size_t width = std::array{3, 4, 3, 1, 1}.at(static_cast<std::size_t>(track.property));
  track.values = read_accessor(document, sampler.at("output"), width);
  const std::size_t keys = track.times.size() * (track.interpolation == Interpolation::cubic_spline ? 3 : 1);
  track.width = track.property == Property::weights ? track.values.size() / keys : width;
  if (track.values.size() != keys * track.width)
    throw InputError("an animation does not have one value for each time");
}

/// Blender exports an animation for each object, and another for its morph targets. The joints of a skin are
/// one object, so that two of a character's animations are never mixed.
std::vector<const Json*> first_of_each_object(const Document& document) {
  std::map<std::size_t, std::size_t> rigs;
  for (const Json& skin : document.list("skins")) {
    const std::size_t first = natural(skin.at("joints").at(0));
    for (const Json& joint : skin.at("joints"))
      rigs.emplace(natural(joint), rigs.emplace(first, first).first->second);
  }
  std::vector<const Json*> chosen;
  std::set<std::pair<std::size_t, bool>> taken;
  for (const Json& animation : document.list("animations")) {
    std::set<std::pair<std::size_t, bool>> objects;
    for (const Json& channel : member(animation, "channels"))
      if (const auto track = target_of(document, channel))
        objects.emplace(rigs.contains(track->node) ? rigs.at(track->node) : track->node,
                        track->property == Property::weights);
    if (std::ranges::any_of(objects, [&](const auto& object) { return taken.contains(object); })) continue;
    taken.merge(objects);
    chosen.push_back(&animation);
  }
  return chosen;
}

std::vector<const Json*> chosen_animations(const Document& document, const AnimationChoice& choice) {
  if (const bool* wanted = std::get_if<bool>(&choice))
    return *wanted ? first_of_each_object(document) : std::vector<const Json*>();
  const Json& all = document.list("animations");
  if (all.empty()) throw InputError("has no animation");
  std::vector<std::string> names;
  for (const Json& animation : all) names.push_back(animation.value("name", ""));
  const auto* name = std::get_if<std::string>(&choice);
  const std::size_t index = name == nullptr
                                ? std::get<std::size_t>(choice)
                                : static_cast<std::size_t>(std::ranges::find(names, *name) - names.begin());
  if (index >= all.size())
    throw InputError(fmt::format("has no animation {}; choose {}, or an index from 0 to {}",
                                 name == nullptr ? std::to_string(index) : quote(*name),
                                 list_words({names.begin(), names.end()}), all.size() - 1));
  return {&all.at(index)};
}

}  // namespace

std::vector<double> Track::at(double time) const {
  const bool is_spline = interpolation == Interpolation::cubic_spline;
  const auto start_of = [&](std::size_t key) { return (is_spline ? 3 * key + 1 : key) * width; };
  const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
  const std::size_t from = start_of(std::max<std::size_t>(after, 1) - 1);
  std::vector<double> value(width);
  std::ranges::copy(std::span(values).subspan(from, width), value.begin());
  if (after == 0 || after == times.size() || interpolation == Interpolation::step) return value;
  const std::size_t to = start_of(after);
  const double span = times[after] - times[after - 1];
  const double t = (time - times[after - 1]) / span;
  if (property == Property::rotation && !is_spline) {
    const auto turn = [&](std::size_t at) {
      return glm::normalize(glm::dquat(values[at + 3], values[at], values[at + 1], values[at + 2]));
    };
    const glm::dquat between = glm::slerp(turn(from), turn(to), t);
    return {between.x, between.y, between.z, between.w};
  }
  for (std::size_t component = 0; component < width; ++component) {
    value[component] += (is_spline ? t * t * (3 - 2 * t) : t) * (values[to + component] - value[component]);
    if (is_spline)
      value[component] += span * t * (1 - t) *
                          ((1 - t) * values[from + width + component] - t * values[to - width + component]);
  }
  return value;
}

std::vector<Track> read_tracks(Document& document, const AnimationChoice& choice) {
  std::vector<Track> tracks;
  for (const Json* animation : chosen_animations(document, choice)) {
    for (const Json& channel : member(*animation, "channels"))
      if (auto track = target_of(document, channel))
        read_keys(document, animation->at("samplers").at(natural(channel.at("sampler"))),
                  tracks.emplace_back(*std::move(track)));
  }
  return tracks;
}

}  // namespace myriad::io::gltf
