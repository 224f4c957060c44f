#include "myriad/noise.wgsl"

fn each(item: Item) {
  let point = (vec3f(item.coord) + 0.5) / feature_size;
  if (dimensions == 3u) {
    grid_store(item.index, noise_3d(point, seed));
  } else {
    grid_store(item.index, noise_2d(point.xy, seed));
  }
}
