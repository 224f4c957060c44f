// The sorted particles of a chunk that may be within reach of a wall or of a fixed box or sphere, in any order.
var<storage, read_write> wall_count: atomic<u32>;
var<storage, read_write> wall_particles: array<u32>;
