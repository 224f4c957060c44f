// A cell has three rows of `cells`: its eight nodes, x fastest, and then the share of it that is filled and its
// material. A proxy has two rows of `tethers`: its place in a cell, from 0 to 1, with the cell; and the way from
// there to the skin, with the tether's stiffness.
#include "deformable/nodes.wgsl"

var<table> cells;
var<table> tethers;

// The terms of the trilinear map from [-1, 1]^3, in metres.
struct Modes {
  middle: vec3f,
  slopes: mat3x3f, // Of x, y and z
  twists: mat3x3f, // Of yz, zx and xy
  saddle: vec3f,   // Of xyz
}

fn points_from(origin: vec3i, four: vec4u) -> mat4x3f {
  return mat4x3f(metres_between(origin, point_of(four.x)), metres_between(origin, point_of(four.y)),
                 metres_between(origin, point_of(four.z)), metres_between(origin, point_of(four.w)));
}

const ALONG_X = vec4f(-1.0, 1.0, -1.0, 1.0);
const ALONG_Y = vec4f(-1.0, -1.0, 1.0, 1.0);

fn modes_of(cell: u32, origin: vec3i) -> Modes {
  let low = points_from(origin, load_words(cells, 3u * cell));
  let high = points_from(origin, load_words(cells, 3u * cell + 1u));
  let sum = 0.125 * (high + low);
  let rise = 0.125 * (high - low);
  return Modes(sum * vec4f(1.0), mat3x3f(sum * ALONG_X, sum * ALONG_Y, rise * vec4f(1.0)),
               mat3x3f(rise * ALONG_Y, rise * ALONG_X, sum * (ALONG_X * ALONG_Y)), rise * (ALONG_X * ALONG_Y));
}

fn point_in_cell(modes: Modes, place: vec3f) -> vec3f {
  let at = 2.0 * place - 1.0;
  return modes.middle + modes.slopes * at + modes.twists * (at.yzx * at.zxy) + modes.saddle * (at.x * at.y * at.z);
}

// Where a cloth's vertex is, or the point that lies a share of the way from a proxy to its skin.
fn towards_skin(node: u32, share: f32) -> vec3i {
  let point = point_of(node);
  if (node < counts.cloth_end) {
    return point;
  }
  let row = 2u * (node - counts.cloth_end);
  let anchor = load_words(tethers, row);
  let place = bitcast<vec3f>(anchor.xyz);
  let modes = modes_of(anchor.w, point);
  return moved_by(point, point_in_cell(modes, place + share * load_floats(tethers, row + 1u).xyz) - point_in_cell(modes, place));
}
