"""What the program reads and writes for joints and ropes."""

import csv

import meshio
from harness import ProgramTest, overrides

LINKS = """\
simulation = { duration = 0.3, fps = 10 }
domain = { min = [-1, -1, 0], max = [1, 1, 2] }

[[bodies]]
name = "bob"
sphere = { center = [0, 0, 1], radius = 0.1 }
mass = 2

[[bodies]]
name = "door"
box = { min = [0.5, 0, 0.5], max = [0.9, 0.1, 1.5] }
mass = 10

[[joints]]
name = "=pin"
kind = "hinge"
bodies = ["door"]
at = [0.5, 0, 1]
axis = [0, 0, 1]

[[ropes]]
from = [0, 0, 2]
to = [0, 0, 1]
to_on = "bob"
length = 1
stiffness = 1e7
linear_density = 0.1
segments = 4
"""


class Links(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "scene.toml").write_text(LINKS)

    def last_row(self, name):
        return list(csv.DictReader((self.out / name).read_text().splitlines()))[-1]

    def test_their_loads_are_written_alike_after_a_resume(self):
        self.simulate()
        whole = {name: (self.out / name).read_text() for name in ("joints.csv", "ropes.csv")}
        joint, rope = self.last_row("joints.csv"), self.last_row("ropes.csv")
        self.assertEqual((joint["name"], rope["name"]), ("'=pin", "rope0"))
        self.assertAlmostEqual(float(joint["fz"]), 98.1, delta=0.1)
        self.assertAlmostEqual(float(rope["to_tension"]), 2 * 9.81, delta=0.1)
        self.assertAlmostEqual(float(rope["from_tension"]), 2.1 * 9.81, delta=0.1)
        self.assertAlmostEqual(meshio.read(self.out / "frames/rope0_00003.ply").points[2][2], 1.5, places=3)

        self.simulate("--overwrite", "--steps", "20")
        self.simulate("--resume")
        self.assertEqual({name: (self.out / name).read_text() for name in whole}, whole)

    def test_bad_ones_are_refused_by_their_key(self):
        for assignment, key, cause in (
            ("joints[0].bodies=[gate]", "joints[0].bodies", "no body is named"),
            ("joints[0].limits=[30, -30]", "joints[0].limits", "low, high"),
            ("ropes[0].to_on=boat", "ropes[0].to_on", "no collider or body"),
            ("ropes[0].from_on=bob", "ropes[0].to_on", "the other end"),
            ("ropes[0].length=0.1", "ropes[0].length", "1 m apart"),
            ("ropes[0].segments=1", "ropes[0].segments", "from 2"),
            ("bodies[1].inertia=[1, 1, 3]", "bodies[1].inertia", "no body has"),
            (
                "bodies[0].repeat={count=[200, 200, 200], step=[1e-3, 1e-3, 1e-3]}",
                "repeat.count",
                "the limit",
            ),
        ):
            with self.subTest(assignment):
                message = self.simulate(*overrides(assignment), status=2).stderr
                self.assertIn(key, message)
                self.assertIn(cause, message)
