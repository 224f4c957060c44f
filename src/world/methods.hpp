#pragma once

#include "system/plan.hpp"

namespace myriad::world {

/// The methods that every new world asks for a plan, in order.
std::vector<system::Method> methods();

/// Adds a method after the engine's own, for as long as this lives.
class MethodRegistration {
 public:
  explicit MethodRegistration(system::Method method);
  MethodRegistration(const MethodRegistration&) = delete;
  MethodRegistration& operator=(const MethodRegistration&) = delete;
  ~MethodRegistration();

 private:
  system::Method method_;
};

}  // namespace myriad::world
