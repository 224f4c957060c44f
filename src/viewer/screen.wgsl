// Dear ImGui's triangles. The world's picture is the first two.
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var blend: sampler;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) place: vec2f,
  @location(1) colour: vec4f,
}

// `share` is of the window, from its top left corner.
@vertex
fn vertex(@location(0) share: vec2f, @location(1) place: vec2f, @location(2) colour: vec4f) -> Corner {
  return Corner(vec4f((2.0 * share - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), place, colour);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  return corner.colour * textureSample(image, blend, corner.place);
}
