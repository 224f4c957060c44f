"""Water, particles, cloth and soft bodies on WebGPU. Units are SI, and z is up."""

from ._core import Body, Error, GpuError, InputError, Scene, SimulationError, Statistics
from ._scene import Points, build_scene, load_scene, parse_scene
from ._world import Surface, World

__all__ = [
    "Body",
    "Error",
    "GpuError",
    "InputError",
    "Points",
    "Scene",
    "SimulationError",
    "Statistics",
    "Surface",
    "World",
    "build_scene",
    "load_scene",
    "parse_scene",
]
