#include "deformable/solver/node_contacts.hpp"

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::deformable {
namespace {

gpu::Shader contact_shader(const std::string& name) {
  return deformable_shader("contacts/" + name);
}

// A CPU's lanes gain nothing by walking together.
constexpr std::array team_sizes{8U, 1U};
constexpr std::uint64_t most_lanes_for_crowd = 1U << 20U;
constexpr std::uint64_t most_lanes_for_contacts = 1U << 17U;

gpu::Shader team_shader(const std::string& name, std::uint32_t team) {
  return deformable_shader("contacts/" + name, gpu::declare_constant("TEAM", team));
}

}  // namespace

std::vector<gpu::Shader> NodeContacts::shaders() {
  std::vector<gpu::Shader> all;
  for (const char* name : {"find_touching", "press", "remember_grips", "place_skins", "sweep", "find_crowd",
                           "grow_zones", "accept_ways"})
    all.push_back(contact_shader(name));
  for (const std::uint32_t team : team_sizes)
    all.insert(all.end(), {team_shader("test_ways", team), team_shader("list_contacts", team)});
  return all;
}

NodeContacts::NodeContacts(gpu::Context& context, const Storage& storage, const gpu::Bindings& bindings)
    : context_(&context), rounds_(context, "rounds of impact zones", sizeof(Rounds)) {
  const std::uint32_t paired = storage.counts.paired_end;
  const auto most =
      static_cast<std::uint32_t>(std::min(context.max_binding_bytes() / sizeof(gpu::Row), max_nodes));
  for (std::uint32_t first = 0; first == 0 || first < paired; first += most) {
    const std::uint32_t count = std::min(paired - first, most);
    windows_.push_back({{first, first + count}, {context, "inbox of contacts", count * sizeof(gpu::Row)}});
  }
  // The nodes that meet nothing go with the last.
  windows_.back().nodes.end = storage.counts.nodes;
  const bool has_skins = storage["skin_points"].size() > 0;
  at_skins_ = {{"points", storage[has_skins ? "skin_points" : "points"]}, {"true_points", storage["points"]}};
  if (paired == 0) return;

  // Between two intervals, the tables that a substep holds its nodes and planes in are free.
  const gpu::Bindings all =
      gpu::overridden(bindings, at_skins_ + gpu::Bindings{{"rounds", rounds_},
                                                          {"crowd", storage["planes"]},
                                                          {"shown_points", storage["held_points"]},
                                                          {"later_points", storage["held_velocities"]}});
  const gpu::Bindings at_nodes{{"points", storage["points"]}};
  const auto over_all = [&](const char* name, const gpu::Bindings& instead = {}) {
    return context.kernel(contact_shader(name)).over(paired, gpu::overridden(all, instead));
  };
  const std::uint32_t team = team_sizes.at(context.info().kind == AdapterKind::cpu ? 1 : 0);
  // These go through lists whose lengths only the GPU knows.
  const std::uint64_t lanes = std::uint64_t{paired} * team;
  const auto over_crowd = [&](const char* name, const gpu::Bindings& instead = {}) {
    return context.kernel(team_shader(name, team))
        .over(std::min(lanes, most_lanes_for_crowd), gpu::overridden(all, instead));
  };
  bvh_.emplace(context, storage.bvh, storage["leaves"], storage["star_boxes"], storage["boxes"],
               collision::Bounds::plain);
  find_touching_ = over_all("find_touching");
  for (const Window& window : windows_)
    press_.push_back(over_all("press", at_nodes + bindings_of(window, window.nodes))
                         .resized(std::min(lanes, most_lanes_for_contacts)));
  if (has_skins) place_skins_ = over_all("place_skins", at_nodes);
  sweep_ = {place_skins_, over_all("remember_grips", at_nodes), over_all("sweep")};
  gpu::Bindings swapped;
  for (std::vector<gpu::Dispatch>& round : round_) {
    round.push_back(over_all("find_crowd", swapped));
    for (const Window& window : windows_)
      round.push_back(over_crowd("test_ways", swapped + bindings_of(window, window.nodes)));
    std::ranges::copy(over_windows({0, paired}, contact_shader("grow_zones"), gpu::overridden(all, swapped)),
                      std::back_inserter(round));
    for (const auto& [one, other] : {std::pair("ends", "next_ends"), std::pair("were_listed", "are_listed")})
      swapped.insert({{one, storage[other]}, {other, storage[one]}});
  }
  accept_ = over_all("accept_ways");
  list_ = over_crowd("list_contacts");
}

gpu::Bindings NodeContacts::bindings_of(const Window& window, const Span& nodes) {
  const std::array span{gpu::Row(nodes.first, nodes.end, window.nodes.first, 0)};
  return {{"inbox", window.inbox},
          {"span", *constants_.emplace_back(context_->constants(std::as_bytes(std::span(span))))}};
}

std::vector<gpu::Dispatch> NodeContacts::over_windows(const Span& nodes, const gpu::Shader& shader,
                                                      const gpu::Bindings& bindings) {
  std::vector<gpu::Dispatch> dispatches;
  for (const Window& window : windows_) {
    const Span part{std::max(nodes.first, window.nodes.first), std::min(nodes.end, window.nodes.end)};
    if (part.first < part.end)
      dispatches.push_back(
          context_->kernel(shader).over(part.end - part.first, bindings + bindings_of(window, part)));
  }
  return dispatches;
}

std::vector<gpu::Dispatch> NodeContacts::at_skins(std::uint64_t nodes, const gpu::Shader& shader,
                                                  const gpu::Bindings& bindings) const {
  return {place_skins_, context_->kernel(shader).over(nodes, gpu::overridden(bindings, at_skins_))};
}

void NodeContacts::begin_interval() const {
  context_->queue().run(find_touching_);
}

void NodeContacts::press(std::uint32_t done) const {
  for (const gpu::Dispatch& dispatch : press_) context_->queue().run(after(done, dispatch));
}

void NodeContacts::renew(std::uint32_t done) const {
  if (!bvh_) return;
  gpu::Queue& queue = context_->queue();
  queue.stage("crossings");
  queue.run(sweep_);
  bvh_->run();
  for (std::uint32_t round = 0; round < zone_rounds; ++round)
    for (const gpu::Dispatch& dispatch : round_.at(round % 2)) queue.run(after(round, dispatch));
  queue.run(accept_);
  queue.stage("search for contacts");
  queue.run(after(done, list_));
}

}  // namespace myriad::deformable
