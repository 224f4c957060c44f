// How a listed contact stands now.
#include "deformable/contacts/listed.wgsl"

var<table> anchors; // See "deformable/contacts/anchors.wgsl"

struct Touch {
  weights: vec4f,
  normal: vec3f,
  overlap: f32, // m; far below 0 once the two sides have slid or turned past each other
  slip: vec3f,  // m. Friction is a spring as stiff as the contact (Cundall & Strack 1979), and this is its stretch
}

fn touch_of(contact: Listed) -> Touch {
  let first = corners_in(anchors, contact.pair);
  var now = corners_in(points, contact.pair);
  if (counts.cloth_end < counts.surface_end) {
    now += first - corners_in(anchors, Pair(contact.pair.nodes + counts.paired_end, false));
  }
  let closest = closest_of(contact.pair, now);
  let weights = weights_for(contact.pair, closest.shares);
  let way = now * weights;
  let line = select(closest.normal, closest.across, contact.is_square);
  let cosine = dot(line, contact.normal);
  let normal = select(line, -line, cosine < 0.0);
  let gap = dot(way, normal);
  let is_lost = abs(cosine) < 0.3 || distance(way, gap * normal) > 0.5 * contact.thickness;

  let tied = weights_for(contact.pair, contact.shares);
  let slip = contact.grip * contact.friction * max(contact.thickness - dot(first * tied, contact.normal), 0.0) + (now - first) * tied;
  return Touch(weights, normal, select(contact.thickness - gap, -1e9, is_lost), slip - dot(slip, normal) * normal);
}
