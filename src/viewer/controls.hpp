#pragma once

#include "viewer/player.hpp"

namespace myriad::viewer {

/// What the keys and the mouse do outside the panel.
class Controls {
 public:
  /// Once in each frame of Dear ImGui.
  void obey(Player& player);

  bool shows_panel() const { return shows_panel_; }
  bool wants_to_quit() const { return wants_to_quit_; }

 private:
  enum class Drag : std::uint8_t { none, orbit, pan, touch };

  void obey_keys(Player& player);
  void obey_mouse(Player& player);
  static Drag begin_drag(Player& player);

  Drag drag_ = Drag::none;
  bool shows_panel_ = true;
  bool wants_to_quit_ = false;
};

}  // namespace myriad::viewer
