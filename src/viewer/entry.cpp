#include "viewer/entry.hpp"

#include <imgui.h>

#include "viewer/controls.hpp"
#include "viewer/panel.hpp"
#include "viewer/screen.hpp"

extern "C" void myriad_view(const myriad::viewer::Request& request) {
  using namespace myriad::viewer;
  Window window(request.title, myriad::picture_size(request.scene));
  const myriad::Device device = request.open_device();
  Player player(device, request.scene, window.size());
  player.set_paused(request.paused);
  Screen screen(device, window);
  Controls controls;
  while (window.next_frame() && !controls.wants_to_quit()) {
    player.resize(window.size());
    controls.obey(player);
    if (controls.shows_panel()) show_panel(player);
    player.advance(ImGui::GetIO().DeltaTime, controls.shows_panel());
    window.set_title(request.title + (player.is_paused() ? " (paused)" : ""));
    screen.show(player.draw());
  }
}
