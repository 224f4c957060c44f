#include "fluid/records.hpp"

#include "space/store/records.hpp"

namespace myriad::fluid {

gpu::Shader fluid_shader(const char* name, const geometry::Variant& variant,
                         const std::string& more_declarations) {
  return {std::string("fluid/") + name + ".wgsl",
          space::declare_space() + variant.declarations() +
              gpu::declare_records<FluidRecord, Clock, StepReductions>() +
              gpu::declare_constant("HALT_REFIT", static_cast<std::uint32_t>(Halt::refit)) +
              gpu::declare_constant("HALT_BLOW_UP", static_cast<std::uint32_t>(Halt::blow_up)) +
              more_declarations};
}

}  // namespace myriad::fluid
