import json

import meshio
import numpy as np
from harness import SCENE, ProgramTest, overrides

PLAIN = """\
[simulation]
duration = 0.1
fps = 20
gravity = [0, 0, 0]

[domain]
min = [0, 0, 0]
max = [2, 1, 1]

[[particles]]
count = 1e3
sphere = { center = [1, 0.5, 0.8], radius = 0.1 }
force = "forces/pull.wgsl"

[[emitters]]
emits = "particles"
center = [0.2, 0.5, 0.5]
radius = 0.05
velocity = [0, 1, 0]
rate = 2000
lifetime = 0.05

[output]
formats = ["ply", "vtk"]
ids = true
"""
PULL = "fn force(particle: Particle) -> vec3f {\n  return vec3f(3.0, 0.0, 0.0);\n}\n"


class Particles(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "show" / "forces").mkdir(parents=True)
        (self.folder / "show" / "plain.toml").write_text(PLAIN)
        self.force = self.folder / "show" / "forces" / "pull.wgsl"
        self.force.write_text(PULL)

    def run_plain(self, *arguments, **options):
        return self.myriad("run", "show/plain.toml", "--out", "out", *arguments, **options)

    def test_frames_are_read_back_by_meshio(self):
        self.run_plain()
        ply = meshio.read(self.frames / "particles_00002.ply")
        vtk = meshio.read(self.frames / "particles_00002.vtk")
        self.assertEqual(set(ply.point_data), {"vx", "vy", "vz", "id"})
        np.testing.assert_array_equal(ply.points, vtk.points)
        np.testing.assert_array_equal(ply.point_data["id"], vtk.point_data["id"])
        seeded = ply.point_data["id"] % 2 == 0
        np.testing.assert_allclose(vtk.point_data["velocity"][seeded] - [0.3, 0, 0], 0, atol=1e-5)
        counts = [self.report()[key] for key in ("seeded", "emitted", "removed", "particles")]
        self.assertEqual(counts, [1000, 200, 100, 1100])
        self.assertEqual(len(set(ply.point_data["id"])), 1100)
        series = json.loads((self.frames / "particles.vtk.series").read_text())
        self.assertEqual([entry["time"] for entry in series["files"]], [0, 0.05, 0.1])
        self.assertFalse(list(self.frames.glob("fluid*")))

        self.simulate("--overwrite")
        self.assertFalse(list(self.frames.glob("particles*")))

    def test_fluid_and_plain_particles_share_a_run(self):
        spray = "[[particles]]\ncount = 7\nbox = { min = [0, 0, 0.3], max = [0.1, 0.1, 0.4] }\n"
        (self.folder / "scene.toml").write_text(SCENE + spray)
        self.simulate(*overrides("output.formats=[vtk,png]"))
        self.assertEqual(len(meshio.read(self.frames / "particles_00003.vtk").points), 7)
        self.assertEqual(len(meshio.read(self.frames / "fluid_00003.vtk").points), 80)
        self.assertEqual(self.report()["particles"], 87)

    def test_a_force_saved_on_windows_gives_the_same_hash(self):
        self.run_plain()
        clean = self.report()["state_hash"]
        self.force.write_bytes(("// Zugkraft für x\n" + PULL).replace("\n", "\r\n").encode("utf-8-sig"))
        self.run_plain("--overwrite", *overrides("particles[0].force='forces\\pull.wgsl'"))
        self.assertEqual(self.report()["state_hash"], clean)

    def test_a_mistake_in_a_force_gives_its_file_and_line(self):
        self.force.write_text(PULL.replace("3.0", "strength"))
        for result in (self.run_plain(status=2), self.myriad("check", "show/plain.toml", status=2)):
            self.assertRegex(result.stderr, r"forces/pull.wgsl:2: .*strength")
        self.assertFalse(self.out.exists())
        self.force.unlink()
        self.assertRegex(self.run_plain(status=2).stderr, r"plain.toml:13: particles\[0\].force: .*pull")

    def test_keys_at_odds_are_named(self):
        for assignments, message in (
            (["particles[0].count=0"], "particles[0].count: must be at least 1"),
            (["particles[0].count=1e13"], "particles[0].count: the plain particles need"),
            (["particles[0].velocity=[1e6,0,0]"], "velocity: must be at most 10000 m/s"),
            (["particles[0].force=''"], "force: must name a file"),
            (["simulation.sleep=true"], "sleep: acts only on the fluid"),
            (["domain.no_slip=true"], "no_slip: acts only on the fluid"),
            (["particles[0].respawn=true"], "respawn: needs a lifetime"),
            (["particles[0].wind=[1,0,0]"], "wind: acts only through drag"),
            (["particles[0].restitution=2"], "restitution: must be from 0 to 1"),
            (["emitters[0].emits=fluid"], 'rate: is only for emits = "particles"'),
            (["emitters[0].start=2", "emitters[0].stop=1"], "stop: must be from 2"),
            (["emitters[0].center=[3,0,0]"], "outside the domain"),
            (["sinks[0].sphere={center=[9,9,9],radius=1}"], "sinks[0].sphere: lies wholly outside"),
            (["fluid.spacing=0.1"], "there is no fluid"),
            (["probes[0]={name='h',height_at=[1,1]}"], "probes measure the fluid"),
        ):
            self.assertIn(message, self.run_plain(*overrides(*assignments), status=2).stderr)
