"""Runs the scene of `myriad bench --case cloth` with Newton's solver. See docs/performance.md."""

import argparse
import time
from typing import Any

import newton
import numpy as np
import warp as wp
from numpy.typing import NDArray

FPS = 60
SIDE = 8.0  # m
CORNER = (-3.8, -4.1, 2.3)
AREAL_DENSITY = 0.15  # kg/m^2
STRETCH_STIFFNESS = 1e4  # N/m
BEND_STIFFNESS = 1e-5  # N m
CONTACT_STIFFNESS = 1e4  # N/m
FRICTION = 0.5
RELATIVE_THICKNESS = 0.25
AIR_DENSITY = 1.2  # kg/m^3
PRESSURE_COEFFICIENT = 1.2
FRAMES_PER_SAMPLE = 10


@wp.kernel
def add_air(
    points: wp.array[wp.vec3],
    velocities: wp.array[wp.vec3],
    faces: wp.array2d[int],
    forces: wp.array[wp.vec3],
) -> None:
    """The drag along the normal in still air, which Newton's solver lacks."""
    face = wp.tid()
    a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
    area = 0.5 * wp.cross(points[b] - points[a], points[c] - points[a])
    for corner in range(3):
        wind = -wp.dot(velocities[faces[face, corner]], wp.normalize(area))
        pressure = 0.5 * AIR_DENSITY * PRESSURE_COEFFICIENT * wp.abs(wind) * wind
        wp.atomic_add(forces, faces[face, corner], pressure * area / 3.0)


def grid_triangles(index: NDArray[np.int_]) -> NDArray[np.int_]:
    """Splits each cell of a table of vertex numbers in two."""
    here, down, right, across = index[:-1, :-1], index[1:, :-1], index[:-1, 1:], index[1:, 1:]
    return np.stack([here, down, right, right, down, across], axis=-1).reshape(-1)


def boulder() -> Any:
    rings, spokes = 100, 200
    down, turn = np.meshgrid(
        0.01 + 0.8 * np.pi * np.arange(rings + 1) / rings,
        2 * np.pi * np.arange(spokes) / spokes,
        indexing="ij",
    )
    radius = 1.2 + 0.12 * np.sin(down) * np.sin(4 * down) * np.cos(5 * turn)
    across = radius * np.sin(down)
    points = np.stack([across * np.cos(turn), across * np.sin(turn), 1 + radius * np.cos(down)], axis=-1)
    index = np.arange(down.size).reshape(down.shape)
    return newton.Mesh(
        points.reshape(-1, 3), grid_triangles(np.hstack([index, index[:, :1]])), compute_inertia=False
    )


def build_model(spacing: float) -> Any:
    count = round(SIDE / spacing) + 1
    x, y = np.meshgrid(*2 * [np.linspace(0, SIDE, count)], indexing="ij")
    builder = newton.ModelBuilder()
    builder.add_cloth_mesh(
        pos=wp.vec3(*CORNER),
        rot=wp.quat_identity(),
        scale=1.0,
        vel=wp.vec3(),
        vertices=np.stack([x, y, 0 * x], axis=-1).reshape(-1, 3),
        indices=grid_triangles(np.arange(x.size).reshape(x.shape)[::-1]),
        density=AREAL_DENSITY,
        # Lamé's constants, for Myriad's shear stiffness of half that of stretch, and no contraction.
        tri_ke=STRETCH_STIFFNESS / 2,
        tri_ka=0.0,
        tri_kd=0.0,
        edge_ke=BEND_STIFFNESS / spacing,
        edge_kd=0.0,
        particle_radius=RELATIVE_THICKNESS * spacing,
    )
    solid = newton.ModelBuilder.ShapeConfig(ke=CONTACT_STIFFNESS, kd=0.0, mu=FRICTION)
    builder.add_ground_plane(cfg=solid)
    builder.add_shape_mesh(-1, mesh=boulder(), cfg=solid)
    builder.color(include_bending=True)
    model = builder.finalize()
    model.soft_contact_ke, model.soft_contact_kd, model.soft_contact_mu = CONTACT_STIFFNESS, 0.0, FRICTION
    return model


def edge_lengths(state: Any, faces: NDArray[np.int_]) -> Any:
    corners = state.particle_q.numpy()[faces]
    return np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2)


def measure(model: Any, spacing: float, frames: int, substeps: int, iterations: int) -> None:
    thickness = RELATIVE_THICKNESS * spacing
    gap = 1.5 * thickness
    pipeline = newton.CollisionPipeline(model, soft_contact_gap=2 * spacing)
    contacts = pipeline.contacts()
    solver = newton.solvers.SolverVBD(
        model,
        iterations=iterations,
        rigid_compliant_alm=True,
        particle_enable_self_contact=True,
        particle_self_contact_margin=thickness,
        particle_self_contact_gap=gap,
        # Only what touches is that near at rest, and a wider filter takes minutes to make.
        particle_topological_contact_filter_threshold=1,
    )
    states = [model.state(), model.state()]
    control = model.control()

    def take_frame() -> None:
        solver.rebuild_bvh(states[0])
        for _ in range(substeps):
            now, later = states
            now.clear_forces()
            wp.launch(
                add_air, model.tri_count, [now.particle_q, now.particle_qd, model.tri_indices, now.particle_f]
            )
            pipeline.collide(now, contacts)
            solver.step(now, later, control, contacts, 1 / FPS / substeps)
            states.reverse()

    faces = model.tri_indices.numpy()
    rest_lengths = edge_lengths(states[0], faces)
    take_frame()  # Compiles the kernels.
    with wp.ScopedCapture() as capture:
        take_frame()
    times, strains = [], []
    for frame in range(2, frames + 1):
        wp.synchronize()
        start = time.perf_counter()
        wp.capture_launch(capture.graph)
        wp.synchronize()
        times.append(1e3 * (time.perf_counter() - start))
        if (frames - frame) % FRAMES_PER_SAMPLE == 0:
            strains.append(100 * np.abs(edge_lengths(states[0], faces) / rest_lengths - 1).mean())
    # To keep surfaces from crossing, the solver limits how far a vertex moves between two searches.
    top_speed = solver.particle_conservative_bound_relaxation * (thickness + gap) / 2 * FPS * substeps
    print(f"{model.particle_count} vertices, {substeps} substeps of {iterations} iterations")
    print(f"no vertex may be faster than {top_speed:.3g} m/s")
    print(f"mean frame {np.mean(times):.4g} ms, slowest frame {max(times):.4g} ms")
    print(f"mean strain, at its highest {np.max(strains):.3g}%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spacing", type=float, default=0.008, help="m")
    parser.add_argument("--frames", type=int, default=180)
    parser.add_argument("--substeps", type=int, default=10, help="in a frame")
    parser.add_argument("--iterations", type=int, default=10, help="in a substep")
    options = parser.parse_args()
    if options.substeps % 2:
        parser.error("--substeps must be even, since the two states take turns and a frame is recorded once")
    measure(
        build_model(options.spacing), options.spacing, options.frames, options.substeps, options.iterations
    )


if __name__ == "__main__":
    main()
