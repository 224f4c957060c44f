#include "viewer/panel.hpp"

#include <imgui.h>

#include <fmt/format.h>

#include "viewer/looks.hpp"

namespace myriad::viewer {
namespace {

void row(std::string_view label, const std::string& value) {
  ImGui::TextUnformatted(fmt::format("{:<18}{:>14}", label, value).c_str());
}

void show_buttons(Player& player) {
  if (ImGui::Button(player.is_paused() ? "Play ###play" : "Pause###play"))
    player.set_paused(!player.is_paused());
  ImGui::SameLine();
  if (ImGui::Button("Step")) player.step();
  ImGui::SameLine();
  if (ImGui::Button("Reset")) player.reset();
  ImGui::SameLine();
  if (ImGui::Button("Frame")) player.renderer().set_camera(player.renderer().scene_camera());
}

void show_style(Player& player) {
  const std::vector<Look> looks = looks_for(player.world().scene());
  for (std::size_t index = 0; index < looks.size(); ++index) {
    if (index > 0) ImGui::SameLine();
    if (ImGui::RadioButton(looks[index].name, index == look_of(player))) set_look(player, looks[index]);
  }
  Style style = player.renderer().style();
  ImGui::Checkbox("Chunks", &style.chunks);
  ImGui::SameLine();
  ImGui::Checkbox("Shadows", &style.shadows);
  ImGui::SameLine();
  ImGui::Checkbox("Outline", &style.outline);
  player.renderer().set_style(style);
}

void show_state(const Player& player) {
  const auto mebibytes = [](std::uint64_t bytes) {
    return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / 0x1p20);
  };
  const Statistics& statistics = player.readings().statistics;
  row("time", fmt::format("{:.3f} s", player.world().time()));
  row("speed", fmt::format("{:.3f} x real", player.readings().speed));
  row("pictures", fmt::format("{:.1f} a second", ImGui::GetIO().Framerate));
  row("particles", std::to_string(statistics.particles));
  if (player.world().scene().simulation.sleep) row("asleep", std::to_string(statistics.asleep));
  row("chunks", std::to_string(statistics.chunks));
  row("GPU memory", mebibytes(player.device().memory().bytes));
  row("at its peak", mebibytes(player.device().memory().peak_bytes));
  if (statistics.paged_bytes > 0) row("paged so far", mebibytes(statistics.paged_bytes));
}

void show_stages(const char* heading, const std::vector<StageTime>& stages) {
  if (stages.empty()) return;
  ImGui::SeparatorText(heading);
  for (const StageTime& stage : stages) row(stage.name, fmt::format("{:.3f} ms", 1e3 * stage.seconds));
}

}  // namespace

void show_panel(Player& player) {
  ImGui::SetNextWindowPos({10, 10}, ImGuiCond_FirstUseEver);
  if (ImGui::Begin("Myriad", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
    show_buttons(player);
    show_style(player);
    ImGui::PushTextWrapPos(250);
    if (!player.readings().failure.empty())
      ImGui::TextColored({1, 0.5, 0.4, 1}, "%s", player.readings().failure.c_str());
    ImGui::TextDisabled("Drag water or cloth to move it, and anything else to orbit. Shift pans.");
    ImGui::PopTextWrapPos();
    ImGui::SeparatorText(player.device().info().name.substr(0, 28).c_str());
    show_state(player);
    show_stages("A step", player.readings().step_stages);
    show_stages("A picture", player.readings().picture_stages);
  }
  ImGui::End();
}

}  // namespace myriad::viewer
