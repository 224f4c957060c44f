#include "viewer/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include "myriad/error.hpp"

// As in glfw3native.h, which would need X11's headers for these two.
extern "C" void* glfwGetX11Display();
extern "C" unsigned long glfwGetX11Window(GLFWwindow* window);

namespace myriad::viewer {
namespace {

std::string last_error() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no cause is known";
}

}  // namespace

Window::Window(std::string title, const RenderOptions& size) : title_(std::move(title)) {
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() != GLFW_TRUE) {
    throw InputError(fmt::format(
        "there is no display to open a window on ({}). For pictures without one, use myriad run with --set "
        "'output.formats=[png]' or [mp4]",
        last_error()));
  }
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  window_ = glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), title_.c_str(),
                             nullptr, nullptr);
  if (window_ == nullptr) {
    const std::string cause = last_error();
    glfwTerminate();
    throw Error("cannot open a window: " + cause);
  }
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOther(window_, true);
}

Window::~Window() {
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

bool Window::next_frame() {
  glfwPollEvents();
  while (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0 && glfwWindowShouldClose(window_) == 0)
    glfwWaitEvents();
  if (glfwWindowShouldClose(window_) != 0) return false;
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  return true;
}

RenderOptions Window::size() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  const auto side = [](int pixels) {
    return std::clamp(static_cast<std::uint32_t>(pixels), 1U, max_picture_side);
  };
  return {side(width), side(height)};
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void* Window::x11_display() {
  return glfwGetX11Display();
}

std::uint64_t Window::x11_window() const {
  return glfwGetX11Window(window_);
}

}  // namespace myriad::viewer
