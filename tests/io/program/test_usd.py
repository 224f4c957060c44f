"""The USD stage, as OpenUSD reads it, against the PLY frames of the same run."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path
from typing import Any

import meshio
import numpy as np
from harness import SCENE, ProgramTest, overrides
from numpy.testing import assert_allclose, assert_array_equal
from test_materials import LAYERS, only
from test_ranks import MPIRUN
from test_whitewater import SPLASH

Facts = dict[str, Any]

HERE = Path(__file__).parent
CHECKER = shutil.which("usdchecker")
USD = overrides("output.formats=[usd]")
BOTH = overrides("output.formats=[usd, ply]", "output.ids=true", "output.surface=true")

# A square whose two triangles meet on a seam of the UVs.
BANNER = """\
v 0 0 0\nv 0.3 0 0\nv 0.3 0.3 0\nv 0 0.3 0
vt 0 0\nvt 0.5 0\nvt 0.5 0.5\nvt 0.6 0.6\nvt 1 1\nvt 0.6 1
f 1/1 2/2 3/3\nf 1/4 3/5 4/6
"""
# A hook pulls the corner that only the second triangle has.
TEARING = """\
simulation = { duration = 0.06, fps = 50 }
domain = { min = [-1, -1, -1], max = [1, 1, 1] }
colliders = [{ name = "hook", sphere = { center = [0, 0, 0.5], radius = 0.1 }, motion = { velocity = [-2, 2, 0] } }]
cloths = [{ name = "banner", mesh = "banner.obj", tear_strain = 0.1, pin = [{ vertices = [0, 1, 2] }, { vertices = [3], to = "hook" }] }]
"""  # noqa: E501
# Its centre of mass is not the middle of its box.
WEDGE = "v 0 0 0\nv 0.2 0 0\nv 0 0.2 0\nv 0 0 0.2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
SOLIDS = f"""\
simulation = {{ duration = 0.06, fps = 50 }}
domain = {{ min = [0, 0, 0], max = [4, 2, 2] }}
output = {{ formats = ["usd", "ply", "vtk"], solids = true, ids = true }}
view = {{ eye = [2, -3, 5], target = [2, 1, 1], field_of_view = 40, size = [300, 200] }}
particles = [{{ count = 50, box = {{ min = [0, 0, 1], max = [0.3, 0.3, 1.3] }}, spread = 1 }}]
colliders = [
  {{ name = "1st step", box = {{ min = [0, 0, 0], max = [0.3, 0.3, 0.1] }} }},
  {{ sphere = {{ center = [0.6, 0.2, 0.2], radius = 0.1 }}, motion = {{ velocity = [1, 0, 0] }} }},
  {{ name = "Flügel", mesh = "wedge.obj", translate = [1, 0, 0], motion = {{ spin = [0, 90, 400], pivot = [1, 0, 0] }} }},
  {{ name = "dancer", mesh = "{(HERE.parents[2] / "scenes/models/dancer.gltf").as_posix()}", rotate = [90, 0, 0], translate = [3, 1, 0] }},
]
bodies = [
  {{ name = "a b", box = {{ min = [0, 1, 1], max = [0.1, 1.2, 1.3] }}, density = 500, spin = [300, 0, 100] }},
  {{ name = "a_b", box = {{ min = [0.7, 1, 1], max = [0.8, 1.2, 1.3] }}, density = 500, velocity = [1, 0, 0] }},
  {{ name = "wedge", mesh = "wedge.obj", translate = [1.2, 1, 1], density = 500, spin = [0, 500, 200], repeat = {{ count = [2, 1, 1], step = [0.5, 0, 0] }} }},
]
cloths = [{{ name = "banner", mesh = "banner.obj", translate = [1, 0.2, 1] }}]
soft_bodies = [{{ name = "jelly", box = {{ min = [2, 0, 1], max = [2.2, 0.2, 1.2] }}, spacing = 0.1 }}]
ropes = [{{ name = "line", from = [0, 1.8, 1], to = [1, 1.8, 1], length = 1.1, stiffness = 1e3, linear_density = 0.1, diameter = 0.02, segments = 4 }}]
"""  # noqa: E501
# The prim of each PLY frame that is not a copy of a repeated body.
MESHES = {
    "1st step": "Colliders/_1st_step",
    "collider1": "Colliders/collider1",
    "Flügel": "Colliders/Fl_gel/Mesh",
    "dancer": "Colliders/dancer",
    "a b": "Bodies/a_b_2/Mesh",
    "a_b": "Bodies/a_b/Mesh",
    "banner": "Cloths/banner",
    "jelly": "SoftBodies/jelly",
}


def moved(points: object, matrix: object) -> np.ndarray:
    rows = np.array(matrix)
    return np.reshape(points, (-1, 3)) @ rows[:3, :3] + rows[3, :3]


def points_of(prim: Facts) -> np.ndarray:
    return moved(prim["points"], prim["to_world"])


def velocities_of(ply: meshio.Mesh) -> np.ndarray:
    if "velocity" in ply.point_data:
        return ply.point_data["velocity"]
    return np.column_stack([ply.point_data[name] for name in ("vx", "vy", "vz")])


def drawn(frame: Facts) -> set[str]:
    return {path.removeprefix("/World/") for path, prim in frame.items() if "shader" in prim}


@unittest.skipUnless(CHECKER, "needs OpenUSD's programs on the PATH")
class StageTest(ProgramTest):
    def read_stage(self, *times: float) -> Facts:
        python = Path(str(CHECKER)).with_name("python")
        command = [python, "-B", HERE / "read_stage.py", self.out / "scene.usda", *map(str, times)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.stderr, "")
        stage: Facts = json.loads(result.stdout)
        self.assertEqual(stage["errors"], [])
        return stage

    def expect_the_checker_to_pass(self) -> None:
        command = [str(CHECKER), "--strict", str(self.out / "scene.usda")]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertIn("Success", result.stdout)

    def ply(self, stem: str, frame: int) -> meshio.Mesh:
        # meshio cannot read the UVs of a seam from PLY.
        return meshio.read(self.frames / f"{stem}_{frame:05}.{'vtk' if stem == 'banner' else 'ply'}")

    def expect_particles(self, prim: Facts, ply: meshio.Mesh, tolerance: float = 0) -> None:
        ours, theirs = np.argsort(prim["ids"]), np.argsort(ply.point_data["id"])
        self.assertGreater(len(ours), 0)
        assert_array_equal(np.array(prim["ids"])[ours], ply.point_data["id"][theirs])
        assert_allclose(points_of(prim)[ours], ply.points[theirs], rtol=0, atol=tolerance)
        # OpenUSD cannot compute the extent of points that share one width.
        points, radius = np.array(prim["points"]), prim["widths"][0] / 2
        assert_allclose(prim["extent"], [points.min(axis=0) - radius, points.max(axis=0) + radius], atol=1e-6)
        self.assertEqual("velocities" in prim, "vx" in ply.point_data)
        if "velocities" in prim:
            assert_array_equal(np.array(prim["velocities"])[ours], velocities_of(ply)[theirs])
        for field in ("density", "pressure", "kind", "age"):
            self.assertEqual(prim["interpolations"].get(field), "vertex" if field in ply.point_data else None)
            if field in ply.point_data:
                assert_array_equal(np.array(prim[f"primvars:{field}"])[ours], ply.point_data[field][theirs])

    def expect_water(self, frames: int, tolerance: float = 0) -> None:
        stage = self.read_stage()
        self.assertEqual(stage["last"], frames - 1)
        for index, frame in enumerate(stage["frames"]):
            self.expect_particles(frame["/World/Fluid"], self.ply("fluid", index), tolerance)
            self.expect_liquid(frame["/World/Liquid"], self.ply("surface", index), tolerance)

    def expect_liquid(self, liquid: Facts, ply: meshio.Mesh, tolerance: float) -> None:
        self.assertGreater(len(ply.points), 0)
        assert_allclose(points_of(liquid), ply.points, rtol=0, atol=tolerance)
        assert_array_equal(liquid["velocities"], velocities_of(ply))
        assert_array_equal(np.transpose(liquid["normals"]), [ply.point_data[f"n{axis}"] for axis in "xyz"])
        assert_array_equal(liquid["faceVertexIndices"], ply.cells_dict["triangle"].ravel())
        self.assertEqual(liquid["faceVertexCounts"], [3] * len(ply.cells_dict["triangle"]))
        assert_array_equal(liquid["extent"], liquid["computed_extent"])
        self.assertEqual(liquid["shader"], "UsdPreviewSurface")


class Stage(StageTest):
    def expect_solids(self, frame: Facts, index: int) -> None:
        self.assertEqual(
            drawn(frame), {*MESHES.values(), "Bodies/wedge/Shape/Mesh", "Ropes/line", "Particles"}
        )
        for path in drawn(frame):
            prim = frame[f"/World/{path}"]
            self.assertEqual(prim["shader"], "UsdPreviewSurface", path)
            if prim["type"] != "Points":
                assert_allclose(prim["extent"], prim["computed_extent"], atol=1e-6, err_msg=path)
        for name, path in MESHES.items():
            prim, ply = frame[f"/World/{path}"], self.ply(name, index)
            self.assertEqual(frame[f"/World/{path.removesuffix('/Mesh')}"]["label"], name)
            assert_allclose(points_of(prim), ply.points, atol=1e-5, err_msg=name)
            assert_array_equal(prim["faceVertexIndices"], ply.cells_dict["triangle"].ravel())
            self.assertEqual(prim["faceVertexCounts"], [3] * len(ply.cells_dict["triangle"]))
            if name in ("collider1", "dancer", "banner", "jelly"):
                assert_array_equal(prim["velocities"], velocities_of(ply))
            if name != "collider1":
                self.expect_normals(prim)
        wedges, shape = frame["/World/Bodies/wedge"], frame["/World/Bodies/wedge/Shape/Mesh"]
        self.assertEqual(len(wedges["copies"]), 2)
        for copy, matrix in enumerate(wedges["copies"]):
            points = moved(shape["points"], matrix)
            assert_allclose(points, self.ply(f"wedge_{copy}", index).points, atol=1e-5)
            self.assertTrue(np.all((points >= wedges["extent"][0]) & (points <= wedges["extent"][1])))
        assert_allclose(wedges["orientations"], wedges["orientationsf"], atol=1e-3)
        rope = frame["/World/Ropes/line"]
        assert_array_equal(points_of(rope), self.ply("line", index).points)
        self.assertEqual((rope["curveVertexCounts"], rope["widths"]), ([5], [np.float32(0.02)]))
        self.expect_particles(frame["/World/Particles"], self.ply("particles", index))

    def expect_normals(self, mesh: Facts) -> None:
        corners = np.reshape(mesh["faceVertexIndices"], (-1, 3))
        a, b, c = np.array(mesh["points"])[corners.T]
        normals = np.array(mesh["normals"])
        normals = normals[corners] if mesh["normals_interpolation"] == "vertex" else normals.reshape(-1, 3, 3)
        assert_allclose(np.linalg.norm(normals, axis=2), 1, atol=1e-5)
        self.assertTrue(np.all(np.sum(normals.sum(axis=1) * np.cross(b - a, c - a), axis=1) > 0))

    def test_every_solid_is_where_its_frames_have_it_also_after_a_resume(self) -> None:
        for name, text in (("scene.toml", SOLIDS), ("banner.obj", BANNER), ("wedge.obj", WEDGE)):
            (self.folder / name).write_text(text)
        self.simulate(*overrides("simulation.duration=0.02"))
        self.simulate("--resume")
        self.expect_the_checker_to_pass()
        *frames, between = (stage := self.read_stage(0, 1, 2, 3, 2.5))["frames"]
        self.assertEqual([stage[key] for key in ("up", "unit", "rates", "last")], ["Z", 1, [50, 50], 3])
        for index, frame in enumerate(frames):
            self.expect_solids(frame, index)

        first = frames[0]
        uvs = [[0, 0], [0.5, 0], [0.5, 0.5], [0.6, 0.6], [1, 1], [0.6, 1]]
        assert_allclose(first["/World/Cloths/banner"]["primvars:st"], uvs, atol=1e-6)
        self.assertEqual(first["/World/Cloths/banner"]["interpolations"]["st"], "faceVarying")
        self.assertEqual(first["/World/Bodies/a_b"]["prototype"], first["/World/Bodies/a_b_2"]["prototype"])
        self.assertEqual(set(np.abs(first["/World/Bodies/a_b/Mesh"]["normals"]).ravel()), {0, 1})
        assert_allclose(first["/World/Bodies/wedge"]["angularVelocities"], [[0, 500, 200]] * 2, atol=1e-3)
        self.assertAlmostEqual(between["/World/Bodies/a_b"]["xformOp:translate"][0], 0.75 + 0.05, places=5)

        camera = first["/World/Camera"]
        assert_allclose([camera["field_of_view"], camera["aspect"]], [40, 1.5], rtol=1e-5)
        # It looks along -z, with y up.
        ahead, right = moved([[0, 0, -(32**0.5)], [1, 0, 0]], camera["to_world"])
        assert_allclose([ahead, right], [[2, 1, 1], [3, -3, 5]], atol=1e-9)

    def test_water_is_written_anew_after_the_checkpoint(self) -> None:
        self.simulate(*BOTH, *overrides("simulation.duration=0.02"))
        early = (self.out / "checkpoint.myriad").read_bytes()
        self.simulate(*BOTH, *overrides("simulation.duration=0.1"), "--resume")
        # As if it had been killed long after its checkpoint, and while OpenUSD was writing.
        (self.out / "checkpoint.myriad").write_bytes(early)
        (self.frames / "stage.00001.usdc.part.Ab12Cd").touch()
        self.simulate(*BOTH, "--resume")
        clips = {f"{stem}.{frame:05}.usdc" for stem in ("stage", "surface") for frame in range(4)}
        fixed = {"stage.shapes.usdc", "stage.manifest.usdc", "surface.manifest.usdc"}
        self.assertEqual({path.name for path in self.frames.glob("*.usdc*")}, clips | fixed)
        self.expect_the_checker_to_pass()
        self.expect_water(4)

    def test_overwriting_removes_the_stage_but_not_one_of_the_users(self) -> None:
        self.out.mkdir()
        (self.out / "scene.usda").write_text("#usda 1.0\n")
        self.assertIn("scene.usda is there already", self.simulate(*USD, status=2).stderr)
        brief = overrides("simulation.duration=0.001", "output.fluid=false")
        self.simulate(*brief, *overrides("output.formats=[]"), "--overwrite")
        self.assertEqual((self.out / "scene.usda").read_text(), "#usda 1.0\n")

        self.simulate(*brief, *USD, "--overwrite")
        (frame,) = self.read_stage()["frames"]
        self.assertEqual(drawn(frame), {"Liquid"})
        assert_allclose(frame["/World/Liquid"]["extent"], [[0, 0, 0], [0.25, 0.2, 0.2]], atol=0.05)
        (self.frames / "lights.00000.usdc").touch()
        self.simulate(*brief, *overrides("output.formats=[]"), "--overwrite")
        self.assertEqual([name for name in self.files() if ".usd" in name], ["frames/lights.00000.usdc"])

    def test_is_refused_at_once_without_a_module_that_works(self) -> None:
        build = Path(os.environ["MYRIAD_BUILD"])
        (self.folder / "lib").mkdir()
        shutil.copy(build / "lib/libmyriad.so", self.folder / "lib")
        elsewhere = {**os.environ, "LD_PRELOAD": str(self.folder / "lib/libmyriad.so")}
        self.assertIn(
            "needs OpenUSD, and this build has no", self.simulate(*USD, status=2, env=elsewhere).stderr
        )
        module = self.folder / "lib/myriad/usd/myriad_usd"
        module.parent.mkdir(parents=True)
        module.write_text("#!/bin/sh\necho no libusd_sdf.so; exit 127\n")
        module.chmod(0o755)
        self.assertIn(
            "no libusd_sdf.so", self.myriad("check", "scene.toml", *USD, status=2, env=elsewhere).stderr
        )
        self.assertFalse(self.out.exists())

    def test_each_liquid_has_a_mesh_and_grains_show_as_points(self) -> None:
        (self.folder / "scene.toml").write_text(LAYERS)
        self.simulate(*BOTH)
        self.myriad("mesh", "out", "--resolution", "1")
        self.expect_the_checker_to_pass()
        frame = self.read_stage()["frames"][0]
        self.assertEqual(drawn(frame), {"Fluid", "Liquids/___Oil", "Liquids/oil_"})
        oil, fluid = frame["/World/Liquids/___Oil"], frame["/World/Fluid"]
        self.expect_liquid(oil, self.ply("surface_oil", 0), 0)
        self.expect_liquid(frame["/World/Liquids/oil_"], self.ply("surface_oil_2", 0), 0)
        self.assertEqual(oil["label"], "../Oil")
        assert_allclose(oil["primvars:displayColor"], [[1, 0.214, 0]], atol=1e-3)
        is_sand = points_of(fluid)[:, 2] < 0.1
        assert_array_equal(np.equal(fluid["primvars:material"], 3), is_sand)
        assert_allclose(fluid["widths"], 0.05 * is_sand)
        self.assertNotIn("visibility", fluid)

        self.simulate(*USD, *only("dry sand", "snow"), "--overwrite")
        self.expect_the_checker_to_pass()
        frame = self.read_stage()["frames"][0]
        self.assertEqual(drawn(frame), {"Fluid"})
        fluid = frame["/World/Fluid"]
        self.assertEqual(fluid["interpolations"]["displayColor"], "vertex")
        assert_array_equal(np.min(fluid["primvars:displayColor"], axis=1) > 0.8, points_of(fluid)[:, 2] > 0.2)


class LongStage(StageTest):
    def test_a_cloth_that_tears_loses_its_faces(self) -> None:
        (self.folder / "banner.obj").write_text(BANNER)
        (self.folder / "scene.toml").write_text(TEARING)
        self.simulate(*USD)
        self.expect_the_checker_to_pass()
        first, last = (frame["/World/Cloths/banner"] for frame in self.read_stage(0, 3)["frames"])
        self.assertEqual((first["faceVertexCounts"], last["faceVertexIndices"]), ([3, 3], [0, 1, 2]))

    def test_holds_the_selected_particles_and_fields(self) -> None:
        region = "output.region={min=[0.1, 0, 0], max=[0.5, 0.2, 0.15]}"
        self.simulate(*BOTH, *overrides(region, "output.every=3", "output.fields=[pressure]"))
        for index, frame in enumerate(self.read_stage()["frames"]):
            self.assertLess(len(frame["/World/Fluid"]["ids"]), 80 / 3)
            self.expect_particles(frame["/World/Fluid"], self.ply("fluid", index))

    def test_keeps_its_precision_far_from_the_origin(self) -> None:
        far = SCENE.replace("[0, 0, 0]", "[1e6, 0, 0]").replace("[0.5,", "[1000000.5,")
        (self.folder / "scene.toml").write_text(far.replace("[0.25,", "[1000000.25,"))
        self.simulate(*BOTH)
        self.expect_water(4, tolerance=1e-6)

    def test_shows_a_piston_and_a_body_in_two_dimensions(self) -> None:
        waves = '[{side="x_min", height=0.06, period=1}]'
        body = '[{name="float", box={min=[1, 0, 0.15], max=[1.2, 0, 0.25]}, density=500, spin=[0, 90, 0]}]'
        flume = overrides("domain.max=[3, 0, 0.4]", "fluid.volumes=[{box={min=[0, 0, 0], max=[3, 0, 0.2]}}]")
        more = overrides(
            "simulation.dimensions=2",
            "fluid.spacing=0.02",
            "output.solids=true",
            f"waves={waves}",
            f"bodies={body}",
        )
        self.simulate(*BOTH, *flume, *more, *overrides("output.surface=false"))
        self.expect_the_checker_to_pass()
        for index, frame in enumerate(self.read_stage()["frames"]):
            self.expect_particles(frame["/World/Fluid"], self.ply("fluid", index))
            self.assertEqual(drawn(frame), {"Fluid", "Pistons/piston0", "Bodies/float/Mesh"})
            self.assertNotIn("visibility", frame["/World/Fluid"])
            assert_array_equal(points_of(frame["/World/Pistons/piston0"]), self.ply("piston0", index).points)
            outline = points_of(frame["/World/Bodies/float/Mesh"])
            assert_allclose(outline[:, ::2], self.ply("float", index).points[:, ::2], atol=1e-5)

    def test_a_killed_run_opens_and_goes_on(self) -> None:
        command = [os.environ["MYRIAD_PROGRAM"], "run", "scene.toml", "--out", "out", *BOTH]
        endless = overrides("simulation.duration=1000")
        with subprocess.Popen([*command, *endless], cwd=self.folder, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and not (self.frames / "stage.00005.usdc").exists():
                time.sleep(0.01)
            process.kill()
        self.assertEqual(process.returncode, -signal.SIGKILL)
        self.expect_the_checker_to_pass()
        stage = self.read_stage()
        self.assertGreaterEqual(stage["last"], 4)
        self.assertEqual({len(frame["/World/Fluid"]["points"]) for frame in stage["frames"]}, {80})
        self.simulate(*BOTH, "--resume")
        self.expect_water(4)

    @unittest.skipUnless(shutil.which("mpirun"), "needs MPI")
    def test_ranks_write_one_stage(self) -> None:
        finer = overrides("fluid.spacing=0.02", "fluid.volumes[0].box.max=[0.5, 0.2, 0.1]")
        self.simulate(*BOTH, *finer, launcher=[*MPIRUN, "-n", "2"])
        self.assertTrue(all(rank["particles"] > 0 for rank in self.report()["per_rank"]))
        self.expect_the_checker_to_pass()
        self.expect_water(4)

    def test_takes_the_liquid_that_is_meshed_again(self) -> None:
        self.simulate(*BOTH)
        finer = len(self.ply("surface", 2).points)
        self.myriad("mesh", "out", *overrides("meshing.resolution=1"))
        self.assertLess(len(self.ply("surface", 2).points), finer / 2)
        self.expect_water(4)

    def test_holds_the_whitewater_of_a_splash(self) -> None:
        (self.folder / "scene.toml").write_text(SPLASH)
        for launcher in ([], [*MPIRUN, "-n", "2"]) if shutil.which("mpirun") else ([],):
            self.simulate(*overrides("output.formats=[usd, ply]"), "--overwrite", launcher=launcher)
            self.expect_the_checker_to_pass()
            calm, splash = (frame["/World/Whitewater"] for frame in self.read_stage(0, 3)["frames"])
            self.assertEqual(calm["points"], [])
            self.assertEqual(set(splash["primvars:kind"]), {0, 1, 2})
            self.expect_particles(splash, self.ply("whitewater", 3))

    def test_has_the_axis_that_is_up_in_the_scene(self) -> None:
        self.simulate(*BOTH, *overrides("simulation.up=y", "view.eye=[0, 1, 1]", "view.target=[0, 0, 0]"))
        self.expect_water(4)
        stage = self.read_stage(0)
        self.assertEqual(stage["up"], "Y")
        axes = np.array(stage["frames"][0]["/World/Camera"]["to_world"])[:3, :3]
        assert_allclose(axes * 2**0.5, [[2**0.5, 0, 0], [0, 1, -1], [0, 1, 1]], atol=1e-12)

    def test_python_writes_it_too(self) -> None:
        script = f"import myriad; myriad.run(myriad.load_scene('scene.toml', {BOTH[1::2]}), 'out')"
        module = {**os.environ, "PYTHONPATH": f"{os.environ['MYRIAD_BUILD']}/python"}
        subprocess.run([sys.executable, "-B", "-c", script], cwd=self.folder, env=module, check=True)
        self.expect_water(4)
