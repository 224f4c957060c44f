// The grid cannot see the gaps in a heap of small bodies. It finds sealed pockets there instead, whose pressure nothing
// decides. So the faces that a small body shuts stay a little open to the pressure, as if it had pores. Gravity acts in those
// too, which leaves still water exact. No particle enters them.
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/time.wgsl"
#include "fluid/flip/walls.wgsl"
#include "space/grid/tile.wgsl"

var<volume> classes: rg32uint;

const POROSITY = 0.1;

struct Pores {
  row: Stencil,
  outflow: f32,
}

fn has_pressure(cell: Measure, plane: Plane) -> bool {
  return cell.depth > 0.0 || (plane.is_porous && plane.distance < 0.0);
}

// The weight of the link through a face, and that of its sink. `open` is the face's share between the domain's walls.
fn pores_towards(texel: vec3i, own_plane: Plane, open: f32, aperture: f32) -> vec2f {
  let other = unpack_measure(textureLoad(classes, texel, 0));
  let plane = plane_at(texel);
  let share = select(0.0, round(255.0 * POROSITY * max(open - aperture, 0.0)) / 255.0, plane.is_porous || own_plane.is_porous);
  return select(vec2f(0.0, select(0.0, share, other.depth < 0.0)), vec2f(share, 0.0), has_pressure(other, plane));
}

fn pores_of(tile: Tile, local: vec3i, own: Measure, apertures_above: vec3f) -> Pores {
  let plane = plane_at(texel_in(tile.slot, local));
  var pores = Pores();
  if (exists(plane) && has_pressure(own, plane)) {
    let gaps = wall_gaps(cell_in(tile, local));
#for kind DIMENSIONS
    const axis = kind * AXIS_STEP;
    let low = pores_towards(texel_near(tile, local - unit(axis)), plane, wall_apertures(gaps, -0.5)[axis], own.apertures[axis]);
    let high = pores_towards(texel_near(tile, local + unit(axis)), plane, wall_apertures(gaps, 0.5)[axis], apertures_above[axis]);
    pores.row.low[axis] = low.x;
    pores.row.high[axis] = high.x;
    pores.row.sink += low.y + high.y;
    pores.outflow += (high.x - low.x) * kick() * fluid.settled_gravity[axis] / aspect()[axis];
#end
  }
  return pores;
}
