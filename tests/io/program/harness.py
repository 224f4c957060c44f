"""Runs the program as a user does, in a folder of its own."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

# 5 x 4 x 4 particles, or 5 x 4 in two dimensions, that collapse along x.
SCENE = """\
[simulation]
duration = 0.06
fps = 50

[domain]
min = [0, 0, 0]
max = [0.5, 0.2, 0.4]

[fluid]
spacing = 0.05

[[fluid.volumes]]
box = { min = [0, 0, 0], max = [0.25, 0.2, 0.2] }
"""


def overrides(*assignments):
    return [word for assignment in assignments for word in ("--set", assignment)]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.folder / "out"
        self.frames = self.out / "frames"
        (self.folder / "scene.toml").write_text(SCENE)

    def myriad(self, *arguments, status=0, launcher=(), **options):
        result = subprocess.run(
            [*launcher, os.environ["MYRIAD_PROGRAM"], *arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
            **options,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def simulate(self, *arguments, **options):
        return self.myriad("run", "scene.toml", "--out", "out", *arguments, **options)

    def report(self):
        return json.loads((self.out / "report.json").read_text())

    def saved_at(self):
        """None between the two renames that replace a checkpoint."""
        try:
            return (self.out / "checkpoint.myriad").stat().st_mtime_ns
        except FileNotFoundError:
            return None

    def series(self, extension):
        listing = json.loads((self.frames / f"fluid.{extension}.series").read_text())
        return [(entry["name"], entry["time"]) for entry in listing["files"]]

    def probe_rows(self):
        with (self.out / "probes.csv").open(newline="") as table:
            rows = list(csv.DictReader(table))
        return [{name: float(cell) for name, cell in row.items()} for row in rows]

    def files(self):
        paths = (path for path in self.out.rglob("*") if path.is_file())
        return {str(path.relative_to(self.out)): path.read_bytes() for path in paths}
