"""Scenes from files, from text and from dictionaries. All go through the one reader of scene files."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._core import InputError, Scene


@dataclass(frozen=True)
class Points:
    """Particles given one by one, for the key `points` of a volume or of `particles`."""

    positions: ArrayLike  # m, of shape (n, 3)
    velocities: ArrayLike | None = None  # m/s, of shape (n, 3)
    pressures: ArrayLike | None = None  # Pa, of shape (n,)


def load_scene(path: str | os.PathLike[str], overrides: Sequence[str] = ()) -> Scene:
    """Reads a scene file. Each override is "KEY=VALUE", as for --set."""
    return _core.load_scene(path, overrides)


def parse_scene(text: str, overrides: Sequence[str] = ()) -> Scene:
    """Reads TOML. Its paths start from the working folder."""
    return _core.parse_scene(text, "scene", overrides, {})


def build_scene(**tables: Any) -> Scene:
    """Takes the tables of a scene file as dictionaries. `points` may be an array of positions, or Points."""
    points: dict[str, _core.Points] = {}
    text = to_text(tables, points)
    try:
        return _core.parse_scene(text, "scene", (), points)
    except InputError as error:
        # The caller never saw the text, so a line of it would mean nothing.
        raise InputError(re.sub(r"^scene(:\d+)*: ", "", str(error))) from None


def to_text(table: Mapping[str, Any], points: dict[str, _core.Points]) -> str:
    """As TOML. Arrays of points go into `points`, under the names that the text gives them."""
    return "\n".join(_assignments(table, points))


def _assignments(table: Mapping[str, Any], points: dict[str, _core.Points]) -> list[str]:
    lines = []
    for key, value in table.items():
        if key == "points" and not isinstance(value, str | os.PathLike | None):
            name = f"<points {len(points)}>"
            points[name] = _to_core(value if isinstance(value, Points) else Points(value))
            value = name
        if value is not None:
            lines.append(f"{_to_toml(key, points)} = {_to_toml(value, points)}")
    return lines


def _to_toml(value: Any, points: dict[str, _core.Points]) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(_assignments(value, points)) + "}"
    if isinstance(value, list | tuple):
        return "[\n" + ",\n".join(_to_toml(item, points) for item in value) + "]"
    if isinstance(value, str | os.PathLike):
        return json.dumps(os.fspath(value), ensure_ascii=False)
    if isinstance(value, int | float):
        return str(value).lower()
    raise TypeError(f"a scene cannot hold a {type(value).__name__}")


def _to_core(points: Points) -> _core.Points:
    def checked(name: str, kind: DTypeLike, *columns: int) -> NDArray[Any]:
        given = getattr(points, name)
        array = np.empty((0, *columns), kind) if given is None else np.ascontiguousarray(given, kind)
        if array.shape[1:] != columns:
            raise InputError(
                f"{name} must have the shape {'(n, 3)' if columns else '(n,)'}, not {array.shape}"
            )
        return array

    return _core.Points(
        checked("positions", np.float64, 3),
        checked("velocities", np.float32, 3),
        checked("pressures", np.float32),
    )
