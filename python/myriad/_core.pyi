from collections.abc import Mapping, Sequence
from os import PathLike

import numpy as np
from numpy.typing import NDArray

class Error(RuntimeError): ...
class InputError(Error, ValueError): ...
class GpuError(Error): ...
class SimulationError(Error): ...

class Points:
    def __init__(
        self,
        positions: NDArray[np.float64],
        velocities: NDArray[np.float32],
        pressures: NDArray[np.float32],
        /,
    ) -> None: ...

class Scene:
    duration: float
    probe_names: list[str]

def load_scene(path: str | PathLike[str], overrides: Sequence[str], /) -> Scene: ...
def parse_scene(text: str, name: str, overrides: Sequence[str], points: Mapping[str, Points], /) -> Scene: ...

class Statistics:
    particles: int
    seeded: int
    emitted: int
    removed: int
    chunks: int
    sound_speed: float
    pressure_iterations: int
    wall_seconds: float

class Body:
    name: str
    position: list[float]
    orientation: list[float]
    velocity: list[float]
    angular_velocity: list[float]
    fluid_force: list[float]
    fluid_torque: list[float]
    mass: float

class Joint:
    name: str
    coordinate: float
    force: list[float]
    torque: list[float]
    power: float

class Rope:
    name: str
    from_force: list[float]
    to_force: list[float]
    positions: list[list[float]]
    velocities: list[list[float]]

class Contact:
    body: str
    other: str
    point: list[float]
    normal: list[float]
    force: list[float]
    gap: float

class RayHit:
    name: str
    point: list[float]
    normal: list[float]
    distance: float

class Snapshot: ...

class Surface:
    name: str
    def positions(self) -> NDArray[np.uint8]: ...
    def velocities(self) -> NDArray[np.uint8]: ...
    def triangles(self) -> NDArray[np.uint8]: ...
    def uvs(self) -> NDArray[np.uint8]: ...

class Session:
    def __init__(
        self,
        scene: Scene,
        adapter: str,
        default_limits: bool,
        max_binding: int | None,
        gpu_memory: int | None,
    ) -> None: ...
    def advance_to(self, time: float, last_step: int, /) -> None: ...
    def adapter(self) -> str: ...
    def time(self) -> float: ...
    def steps(self) -> int: ...
    def statistics(self) -> Statistics: ...
    def state_hash(self) -> str: ...
    def probes(self) -> list[list[float]]: ...
    def bodies(self) -> list[Body]: ...
    def joints(self) -> list[Joint]: ...
    def ropes(self) -> list[Rope]: ...
    def spawn(self, text: str, /) -> str: ...
    def remove(self, name: str, /) -> None: ...
    def contacts(self) -> list[Contact]: ...
    def snapshot(self) -> Snapshot: ...
    def restore(self, snapshot: Snapshot, /) -> None: ...
    def raycast(self, origin: Sequence[float], direction: Sequence[float], /) -> RayHit | None: ...
    def apply_force(self, name: str, force: Sequence[float], at: Sequence[float] | None) -> None: ...
    def surfaces(self) -> list[Surface]: ...
    def fluid(self) -> NDArray[np.uint8]: ...
    def particles(self) -> NDArray[np.uint8]: ...
    def draw(
        self, size: tuple[int, int] | None, eye: Sequence[float] | None, target: Sequence[float] | None
    ) -> tuple[int, NDArray[np.uint8]]: ...
