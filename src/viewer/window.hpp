#pragma once

#include <memory>
#include <string>

#include "myriad/renderer.hpp"

struct GLFWwindow;

namespace myriad::viewer {

/// An X11 window, whose input goes to Dear ImGui. A process has one at a time.
class Window {
 public:
  /// Throws an InputError if there is no display.
  Window(std::string title, const RenderOptions& size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Takes in what has happened, and begins a frame of Dear ImGui. False once the window is closed.
  bool next_frame();
  RenderOptions size() const;
  void set_title(const std::string& title);

  static void* x11_display();
  std::uint64_t x11_window() const;

 private:
  std::string title_;
  GLFWwindow* window_ = nullptr;
};

}  // namespace myriad::viewer
