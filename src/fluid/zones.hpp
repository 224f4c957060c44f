#pragma once

#include "geometry/grid.hpp"

namespace myriad::fluid {

/// Lengths are in cell widths.
struct AbsorbingZone {
  geometry::Place low;  ///< Far away where the zone has no ramp
  geometry::Place high;
  float ramp = 0;  ///< The length over which the damping rises from the sides
  float rate = 0;  ///< 1/s, the greatest

  void describe(gpu::RecordLayout& record) const {
    record.named("AbsorbingZone")
        .field("low", low)
        .field("high", high)
        .field("ramp", ramp)
        .field("rate", rate);
  }
};

/// The strip along an outlet in which the water is held at a level.
struct OutletZone {
  geometry::Place rim;  ///< On the side, at the level
  gpu::Vec3f outward;   ///< Over the strip's width in cell widths
  float fall = 0;       ///< m/s^2, of gravity

  void describe(gpu::RecordLayout& record) const {
    record.named("OutletZone").field("rim", rim).field("outward", outward).field("fall", fall);
  }
};

/// What "fluid/zones.wgsl" reads.
struct Zones {
  std::uint32_t absorber_count = 0;
  std::uint32_t outlet_count = 0;
  std::array<AbsorbingZone, max_absorbers> absorbers;
  std::array<OutletZone, 4> outlets;

  bool any() const { return absorber_count + outlet_count > 0; }
  void describe(gpu::RecordLayout& record) const {
    record.named("Zones").field("absorber_count", absorber_count).field("outlet_count", outlet_count);
    record.field("absorbers", absorbers).field("outlets", outlets);
  }
  static std::string declarations() { return gpu::declare_records<AbsorbingZone, OutletZone, Zones>(); }
};

Zones lay_zones(const Scene& scene, const geometry::Grid& grid);

}  // namespace myriad::fluid
