"""Writes the models of the example scenes: a skinned dancer and a skirt. Usage: make_models.py FOLDER"""

import base64
import json
import math
import struct
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

Vector = tuple[float, ...]

SIDES = 16
PERIOD = 1.6  # s, of two paces
KEYS = 32
# Name, parent and place at rest; y is up, as in glTF.
JOINTS: list[tuple[str, int, Vector]] = [
    ("hips", -1, (0, 0.95, 0)),
    ("left thigh", 0, (0.085, 0.9, 0)),
    ("left shin", 1, (0.085, 0.5, 0)),
    ("right thigh", 0, (-0.085, 0.9, 0)),
    ("right shin", 3, (-0.085, 0.5, 0)),
    ("left arm", 0, (0.17, 1.4, 0)),
    ("right arm", 0, (-0.17, 1.4, 0)),
]
# Height and radius, from the bottom up.
TORSO = [(0.8, 0), (0.83, 0.11), (0.92, 0.16), (1.0, 0.14), (1.08, 0.11), (1.25, 0.135), (1.38, 0.15)]
HEAD = [(1.45, 0.1), (1.48, 0.045), (1.53, 0.045), (1.57, 0.085), (1.64, 0.1), (1.71, 0.075), (1.74, 0)]
LEG = [(0.03, 0), (0.05, 0.04), (0.15, 0.036), (0.35, 0.055), (0.44, 0.05), (0.5, 0.05), (0.56, 0.056)]
THIGH = [(0.7, 0.068), (0.88, 0.072), (0.93, 0)]
ARM = [(-0.58, 0), (-0.55, 0.03), (-0.3, 0.036), (-0.02, 0.045), (0.03, 0)]


@dataclass
class Model:
    points: list[Vector] = field(default_factory=list)
    faces: list[tuple[int, int, int]] = field(default_factory=list)
    joints: list[tuple[int, ...]] = field(default_factory=list)
    weights: list[Vector] = field(default_factory=list)

    def lathe(
        self, profile: list[tuple[float, float]], at: Vector, sides: int, joints: tuple[int, int]
    ) -> None:
        """Turns a profile about y. The first joint carries what is above the knee, the second the rest."""
        before: list[int] = []
        for height, radius in profile:
            first = len(self.points)
            for side in range(sides if radius > 0 else 1):
                angle = math.tau * side / sides
                self.points.append(
                    (at[0] + radius * math.cos(angle), at[1] + height, radius * math.sin(angle))
                )
                upper = min(max((height - 0.44) / 0.12, 0), 1) if joints[0] != joints[1] else 1
                self.joints.append((joints[0], joints[1] if upper < 1 else 0, 0, 0))
                self.weights.append((upper, 1 - upper, 0, 0))
            ring = [first + (side % sides if radius > 0 else 0) for side in range(sides + 1)]
            for side in range(sides if before else 0):
                quad = (
                    (before[side], ring[side], ring[side + 1]),
                    (before[side], ring[side + 1], before[side + 1]),
                )
                self.faces += [face for face in quad if len(set(face)) == 3]
            before = ring


def turn(axis: int, angle: float) -> Vector:
    return (*(math.sin(angle / 2) if axis == other else 0 for other in range(3)), math.cos(angle / 2))


def pose(phase: float) -> list[Vector]:
    swing = math.sin(phase)
    return [
        turn(1, 0.7 * swing),
        turn(0, -0.5 * swing),
        turn(0, 0.8 * swing * swing * (swing > 0)),
        turn(0, 0.5 * swing),
        turn(0, 0.8 * swing * swing * (swing < 0)),
        turn(2, 1.4 + 0.4 * swing),
        turn(2, -1.4 + 0.4 * swing),
    ]


def dancer() -> str:
    model = Model()
    model.lathe(TORSO + HEAD, (0, 0), SIDES, (0, 0))
    for thigh in (1, 3):
        model.lathe(LEG + THIGH, (JOINTS[thigh][2][0], 0), SIDES, (thigh, thigh + 1))
    for arm in (5, 6):
        model.lathe(ARM, JOINTS[arm][2], SIDES // 2, (arm, arm))

    data = bytearray()
    views: list[object] = []
    accessors: list[object] = []

    def accessor(rows: Sequence[Vector], code: str) -> int:
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data.extend(packed + bytes(-len(packed) % 4))
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{code}", packed), strict=True))
        accessors.append(
            {
                "bufferView": len(views) - 1,
                "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
                "count": len(rows),
                "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(columns)],
                "min": [min(column) for column in columns],
                "max": [max(column) for column in columns],
            }
        )
        return len(accessors) - 1

    nodes: list[dict[str, object]] = []
    for index, (name, parent, place) in enumerate(JOINTS):
        base = JOINTS[parent][2] if parent >= 0 else (0, 0, 0)
        nodes.append({"name": name, "translation": [a - b for a, b in zip(place, base, strict=True)]})
        if children := [child for child, joint in enumerate(JOINTS) if joint[1] == index]:
            nodes[-1]["children"] = children
    times = accessor([(PERIOD * key / KEYS,) for key in range(KEYS + 1)], "f")
    poses = [pose(math.tau * key / KEYS) for key in range(KEYS + 1)]
    every = range(len(JOINTS))
    unbind: list[Vector] = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, _, (x, y, z) in JOINTS]
    attributes = {
        "POSITION": accessor(model.points, "f"),
        "JOINTS_0": accessor(model.joints, "B"),
        "WEIGHTS_0": accessor(model.weights, "f"),
    }
    corners: list[tuple[int, ...]] = [(corner,) for face in model.faces for corner in face]
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*nodes, {"name": "dancer", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": accessor(corners, "H")}]}],
        "skins": [{"joints": list(every), "inverseBindMatrices": accessor(unbind, "f")}],
        "animations": [
            {
                "name": "dance",
                "samplers": [
                    {"input": times, "output": accessor([row[j] for row in poses], "f")} for j in every
                ],
                "channels": [{"sampler": j, "target": {"node": j, "path": "rotation"}} for j in every],
            }
        ],
        "accessors": accessors,
        "bufferViews": views,
    }
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return json.dumps(document | {"buffers": [{"byteLength": len(data), "uri": uri}]}) + "\n"


def skirt() -> str:
    model = Model()
    rings = [ring / 16 for ring in range(17)]
    model.lathe([(1.06 - 0.5 * share, 0.135 + 0.3 * share**0.8) for share in rings], (0, 0), 48, (0, 0))
    lines = [f"v {x:.4f} {y:.4f} {z:.4f}" for x, y, z in model.points]
    return "\n".join(lines + [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in model.faces]) + "\n"


if __name__ == "__main__":
    (Path(sys.argv[1]) / "dancer.gltf").write_text(dancer())
    (Path(sys.argv[1]) / "skirt.obj").write_text(skirt())
