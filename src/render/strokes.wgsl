// Lines with round ends, over the picture.
// Also binds: projection
#include "render/projection.wgsl"

var<uniform> strokes: array<Stroke, STROKES>;
var<plane> finished;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) stroke: u32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Corner {
  let stroke = strokes[index];
  let line = stroke.end - stroke.start + vec2f(1e-3, 0.0);
  let along = normalize(line) * (0.5 * stroke.width + 1.0);
  let side = quad_corner(corner);
  return Corner(clip_of(select(stroke.start, stroke.end, side.x > 0.0) + side.x * along + side.y * vec2f(-along.y, along.x)), index);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  let stroke = strokes[corner.stroke];
  let line = stroke.end - stroke.start;
  let share = saturate(dot(corner.clip.xy - stroke.start, line) / max(dot(line, line), 1e-12));
  let cover = saturate(0.5 * stroke.width + 0.5 - distance(corner.clip.xy, stroke.start + share * line));
  let seen = textureLoad(finished, vec2i(corner.clip.xy * vec2f(textureDimensions(finished)) / projection.size), 0).x;
  let is_hidden = mix(stroke.nearness.x, stroke.nearness.y, share) * bitcast<f32>(seen) < 0.99 && stroke.nearness.x > 0.0;
  let shown = select(1.0, select(0.0, 0.4, (seen & 7u) == FLUID), is_hidden); // Lines show faintly through water.
  return unpack4x8unorm(stroke.colour) * vec4f(1.0, 1.0, 1.0, cover * shown);
}
