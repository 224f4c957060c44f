#include "fluid/records.hpp"

#include "collision/records.hpp"
#include "space/store/records.hpp"

namespace myriad::fluid {

std::string declare_fluid(const geometry::Variant& variant) {
  return space::declare_space() + variant.declarations() +
         gpu::declare_records<FluidRecord, DeviceClock, StepReductions>() +
         gpu::declare_constant("HALT_REFIT", static_cast<std::uint32_t>(Halt::refit)) +
         gpu::declare_constant("HALT_BLOW_UP", static_cast<std::uint32_t>(Halt::blow_up));
}

std::string declare_solids(bool solids) {
  return gpu::declare_constant("SOLIDS", solids) + (solids ? collision::declare_shapes() : "");
}

gpu::Shader fluid_shader(const char* name, const geometry::Variant& variant,
                         const std::string& more_declarations) {
  return {std::string("fluid/") + name + ".wgsl", declare_fluid(variant) + more_declarations};
}

}  // namespace myriad::fluid
