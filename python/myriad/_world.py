"""A scene in motion."""

import math
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._scene import to_text

# As the structs of myriad/world.hpp.
_MOTION = [("position", "f8", 3), ("velocity", "f4", 3)]
_FLUID = np.dtype([*_MOTION, ("density", "f4"), ("pressure", "f4"), ("id", "u8")], align=True)
_PLAIN = np.dtype([*_MOTION, ("id", "u8")], align=True)


@dataclass(frozen=True)
class Surface:
    """A cloth or a soft body. The vertices keep their order, and the triangles never change."""

    positions: NDArray[np.float64]  # m
    velocities: NDArray[np.float32]  # m/s
    triangles: NDArray[np.uint32]
    uvs: NDArray[np.float32]  # For each corner of each triangle; empty unless its file has any


class World:
    """Seeds a scene on a device of its own. Options are as on the command line, with sizes in bytes."""

    def __init__(
        self,
        scene: _core.Scene,
        *,
        adapter: str = "",
        default_limits: bool = False,
        max_binding: int | None = None,
        gpu_memory: int | None = None,
    ) -> None:
        # The environment's CPU driver, for a machine with no GPU.
        for manifest in Path(sys.prefix, "share/vulkan/icd.d").glob("lvp_icd.*.json"):
            os.environ.setdefault("VK_ADD_DRIVER_FILES", str(manifest))
        self.scene = scene
        self._session = _core.Session(scene, adapter, default_limits, max_binding, gpu_memory)

    @property
    def adapter(self) -> str:
        return self._session.adapter()

    @property
    def time(self) -> float:
        """In s."""
        return self._session.time()

    @property
    def steps(self) -> int:
        return self._session.steps()

    def advance_to(self, time: float) -> None:
        """Steps until exactly that time, in s. After Ctrl-C the world can go on, with the same result."""
        self._session.advance_to(time, 2**64 - 1)

    def step(self, count: int = 1) -> None:
        """Takes so many steps, of the length that the solver chooses."""
        if count < 0:
            raise _core.InputError(f"cannot take {count} steps")
        self._session.advance_to(math.inf, self.steps + count)

    def fluid(self) -> NDArray[np.void]:
        """A record for each particle, in no set order: position, velocity, density, pressure and id."""
        return self._session.fluid().view(_FLUID)

    def particles(self) -> NDArray[np.void]:
        """The same for plain particles: position, velocity and id."""
        return self._session.particles().view(_PLAIN)

    def probes(self) -> dict[str, float | list[float]]:
        readings = (values if len(values) > 1 else values[0] for values in self._session.probes())
        return dict(zip(self.scene.probe_names, readings, strict=True))

    def bodies(self) -> dict[str, _core.Body]:
        """The bodies, and the colliders that have names."""
        return {body.name: body for body in self._session.bodies()}

    def joints(self) -> dict[str, _core.Joint]:
        return {joint.name: joint for joint in self._session.joints()}

    def ropes(self) -> dict[str, _core.Rope]:
        return {rope.name: rope for rope in self._session.ropes()}

    def spawn(self, body: Mapping[str, Any]) -> str:
        """Adds a body with the keys of [[bodies]], and returns its name."""
        return self._session.spawn(to_text(body, {}))

    def remove(self, name: str) -> None:
        """Takes a body out, with its joints, and frees the ends of its ropes."""
        self._session.remove(name)

    def contacts(self) -> list[_core.Contact]:
        """The points at which bodies press on other solids."""
        return self._session.contacts()

    def raycast(self, origin: Sequence[float], direction: Sequence[float]) -> _core.RayHit | None:
        """Where the ray first meets a body, a collider or a wall."""
        return self._session.raycast(origin, direction)

    def apply_force(self, name: str, force: Sequence[float], at: Sequence[float] | None = None) -> None:
        """Pushes a body until the next advance_to has ended. `at` is a point of the scene."""
        self._session.apply_force(name, force, at)

    def snapshot(self) -> _core.Snapshot:
        return self._session.snapshot()

    def restore(self, snapshot: _core.Snapshot) -> None:
        """Goes back to a snapshot, from where the world goes on as it did then."""
        self._session.restore(snapshot)

    def surfaces(self) -> dict[str, Surface]:
        return {
            surface.name: Surface(
                surface.positions().view(np.float64).reshape(-1, 3),
                surface.velocities().view(np.float32).reshape(-1, 3),
                surface.triangles().view(np.uint32).reshape(-1, 3),
                surface.uvs().view(np.float32).reshape(-1, 3, 2),
            )
            for surface in self._session.surfaces()
        }

    def render(
        self,
        size: tuple[int, int] | None = None,
        *,
        eye: Sequence[float] | None = None,
        target: Sequence[float] | None = None,
    ) -> NDArray[np.uint8]:
        """sRGBA of shape (height, width, 4). `size` is (width, height). Defaults are the scene's."""
        width, pixels = self._session.draw(size, eye, target)
        return pixels.reshape(-1, width, 4)

    def statistics(self) -> _core.Statistics:
        return self._session.statistics()

    def state_hash(self) -> str:
        """32 hexadecimal digits for the whole state."""
        return self._session.state_hash()
