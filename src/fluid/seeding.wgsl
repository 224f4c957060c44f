// What the kernels that seed fluid share.
#include "compute/append.wgsl"
#include "fluid/reductions.wgsl"
#include "geometry/obstacles.wgsl"
#include "gpu/dispatch.wgsl"
#if SOLIDS
#include "fluid/solid_point.wgsl"
#end

var<uniform> volumes: Volumes;
var<uniform> job: SeedJob;
var<storage, read_write> header: ListHeader;
var<storage, read_write> positions: array<vec4u>;
var<storage, read_write> payloads: array<vec4f>;

fn reserve(count: u32) -> u32 {
  return atomicAdd(&header.count, count);
}

fn is_in_volume(volume: u32, place: Place) -> bool {
#if SOLIDS
  if (volumes.shapes[volume].collision_shape != NO_SHAPE) {
    return is_in_region(volumes.shapes[volume].collision_shape, solid_point(place));
  }
#end
  return nearest_surface(gaps_to(volumes.shapes[volume], place), volumes.shapes[volume].radius).distance <= 0.0;
}

fn is_outside_solids(place: Place) -> bool {
  const CLEARANCE = 1e-4; // Cell widths. A particle right on a surface would be on neither side of it.
  var is_outside = distance_to_obstacles(place) > CLEARANCE;
#if SOLIDS
  is_outside &= !is_in_solid(solid_point(place), WET);
#end
  return is_outside;
}
