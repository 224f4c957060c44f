"""What the program reads and writes for solids."""

import csv
import json
import math

import meshio
import numpy as np
from harness import SCENE, ProgramTest, overrides

SOLIDS = """\
[simulation]
duration = 0.04
fps = 50
probe_rate = 100

[domain]
min = [0, 0, 0]
max = [2, 1, 1]

[[colliders]]
name = "=paddle"
mesh = "tetra.obj"
scale = 0.1
motion = "path.csv"

[[colliders]]
box = { min = [1.8, 0, 0], max = [2, 1, 0.1] }

[[bodies]]
box = { min = [1, 0.4, 0.5], max = [1.2, 0.6, 0.7] }
density = 500

[[cloths]]
name = "flag_2"
sheet = { corner = [0.3, 0.3, 0.9], u = [0.2, 0, 0], v = [0, 0.2, 0], spacing = 0.1 }

[output]
formats = ["ply", "vtk"]
solids = true
"""
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\nf 1 1 2\n"


class Solids(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "scene.toml").write_text(SOLIDS)
        (self.folder / "tetra.obj").write_text(TETRAHEDRON)
        (self.folder / "path.csv").write_text("time;x;y;z\n0;0;0;0\n0,5;1;0;0\n")

    def body_rows(self):
        with (self.out / "bodies.csv").open(newline="") as table:
            return list(csv.DictReader(table))

    def test_files_as_people_save_them_give_the_same_hash(self):
        self.simulate()
        expected = self.report()["state_hash"], self.body_rows()
        home = self.folder / "Mes scènes"
        home.mkdir()
        (self.folder / "path.csv").write_text("time,x,y,z\n0,0,0,0\n0.5,1,0,0\n")
        for old, new in (
            ("scene.toml", "été 1.toml"),
            ("tetra.obj", "tétra 1.obj"),
            ("path.csv", "path.csv"),
        ):
            text = (self.folder / old).read_text().replace("tetra.obj", "tétra 1.obj")
            (home / new).write_text(text, encoding="utf-8-sig", newline="\r\n")
        self.out = home / "résultat"
        self.myriad("run", home / "été 1.toml", "--out", self.out)
        self.assertEqual((self.report()["state_hash"], self.body_rows()), expected)

    def test_check_counts_each_mesh(self):
        result = self.myriad("check", "scene.toml")
        self.assertIn(
            "tetra.obj: 4 vertices read, 4 welded, 4 triangles, 1 dropped, 0 open edges", result.stdout
        )
        self.assertIn("tetra.obj: dropped 1 degenerate triangle", result.stderr)

    def test_frames_keep_the_vertices_and_uvs_of_the_file(self):
        # A tube whose first and last columns of vertices meet in a seam, listed from the end.
        grid = [(column, row) for row in range(3) for column in range(9)][::-1]
        points = [
            (1 + 0.2 * math.cos(math.pi * u / 4), 0.5 + 0.2 * math.sin(math.pi * u / 4), 0.3 + 0.1 * v)
            for u, v in grid
        ]
        uvs = [(u / 8, v / 2) for u, v in grid]
        quads = [
            [grid.index((u + a, v + b)) + 1 for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
            for u, v in grid
            if u < 8 and v < 2
        ]
        lines = [f"v {x} {y} {z}" for x, y, z in points] + [f"vt {u} {v}" for u, v in uvs]
        lines += ["f " + " ".join(f"{corner}/{corner}" for corner in quad) for quad in quads]
        (self.folder / "tube.obj").write_text("\n".join(lines) + "\n")
        self.simulate(*overrides('cloths=[{ name = "tube", mesh = "tube.obj" }]', "simulation.duration=0"))
        ply, vtk = (meshio.read(self.frames / f"tube_00000.{extension}") for extension in ("ply", "vtk"))
        for frame in (ply, vtk):
            np.testing.assert_allclose(frame.points, points, atol=1e-6)
        np.testing.assert_array_equal(np.stack([ply.point_data["s"], ply.point_data["t"]], axis=1), uvs)
        np.testing.assert_array_equal(vtk.point_data["uv"], uvs)

    def test_a_vertex_with_two_uvs_keeps_both_in_a_ply_frame(self):
        corners = [(0, 0), (1, 0), (1, 1), (0.25, 0.25), (0.75, 0.75), (0.25, 0.75)]
        lines = [f"v {x} {y} 0.3" for x, y in ((1, 0.2), (1.2, 0.2), (1.2, 0.4), (1, 0.4))]
        lines += [f"vt {u} {v}" for u, v in corners] + ["f 1/1 2/2 3/3", "f 1/4 3/5 4/6"]
        (self.folder / "seam.obj").write_text("\n".join(lines) + "\n")
        self.simulate(*overrides('cloths=[{ name = "seam", mesh = "seam.obj" }]', "simulation.duration=0"))
        frame = (self.frames / "seam_00000.ply").read_bytes()
        self.assertIn(b"property list uchar float texcoord\n", frame)
        face = np.dtype(
            [("corners", "u1"), ("vertices", "<u4", 3), ("numbers", "u1"), ("uvs", "<f4", (3, 2))]
        )
        faces = np.frombuffer(frame[-2 * face.itemsize :], face)
        np.testing.assert_array_equal(faces["vertices"], [(0, 1, 2), (0, 2, 3)])
        np.testing.assert_array_equal(faces["uvs"].reshape(6, 2), corners)

    def test_paint_pins_a_cloth_in_each_format_that_has_colours(self):
        corners = [(1, 0.2, 0.3), (1.2, 0.2, 0.3), (1.2, 0.4, 0.3), (1, 0.4, 0.3)]
        reds = [1, 1, 0, 0]
        lines = [f"v {x} {y} {z} {red} 0.5 0" for (x, y, z), red in zip(corners, reds, strict=True)]
        (self.folder / "painted.obj").write_text("\n".join([*lines, "f 1 2 3 4"]) + "\n")
        faces = np.array([(0, 1, 2), (0, 2, 3)], "<u4")
        colours = {name: np.array(reds, "u1") * 255 for name in ("red", "green", "blue")}
        meshio.Mesh(corners, [("triangle", faces.astype("i4"))], colours).write(self.folder / "painted.ply")
        arrays = [np.array(corners, "<f4"), np.outer(reds, [1, 0, 0]).astype("<f4"), faces]
        (self.folder / "painted.bin").write_bytes(b"".join(array.tobytes() for array in arrays))
        vectors = {"componentType": 5126, "count": 4, "type": "VEC3"}
        gltf = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2}]}],
            "accessors": [
                {"bufferView": 0, **vectors},
                {"bufferView": 0, "byteOffset": 48, **vectors},
                {"bufferView": 0, "byteOffset": 96, "componentType": 5125, "count": 6, "type": "SCALAR"},
            ],
            "bufferViews": [{"buffer": 0, "byteLength": 120}],
            "buffers": [{"byteLength": 120, "uri": "painted.bin"}],
        }
        (self.folder / "painted.gltf").write_text(json.dumps(gltf))
        pins = [(f"painted.{kind}", 'paint = "red"') for kind in ("obj", "ply", "gltf")]
        for mesh, pin in [*pins, ("painted.obj", "vertices = [0, 1]")]:
            with self.subTest(mesh=mesh, pin=pin):
                cloth = f'cloths=[{{ name = "flap", mesh = "{mesh}", pin = [{{ {pin} }}] }}]'
                self.simulate("--overwrite", *overrides(cloth))
                heights = meshio.read(max(self.frames.glob("flap_*.ply"))).points[:, 2]
                np.testing.assert_array_equal(heights > 0.2999, np.array(reds, bool))

    def test_check_reports_cloths_that_start_tangled(self):
        sheets = [
            f"{{ sheet = {{ corner = {corner}, u = [0.2, 0, 0], v = {side}, spacing = 0.07 }} }}"
            for corner, side in (([1, 0.2, 0.3], [0, 0.2, 0]), ([1.01, 0.3, 0.2], [0, 0, 0.2]))
        ]
        report = self.myriad("check", "scene.toml", *overrides(f"cloths=[{', '.join(sheets)}]")).stdout
        self.assertRegex(report, r'tangle +\d+ faces of "cloth1" start through')

    def test_a_survey_keeps_its_precision(self):
        lines = [f"v {512000 + x} {5712000 + 0.2 * row:.4f} 0.1" for row in range(5) for x in (0, 1)]
        lines += [f"f {first} {first + 1} {first + 3} {first + 2}" for first in range(1, 9, 2)]
        (self.folder / "bed.obj").write_text("\n".join(lines) + "\n")
        bed = 'colliders=[{ name = "bed", mesh = "bed.obj", translate = [-512000, -5712000, 0] }]'
        self.simulate(*overrides(bed, "simulation.duration=0"))
        np.testing.assert_allclose(
            meshio.read(self.frames / "bed_00000.ply").points[::2, 1], 0.2 * np.arange(5), atol=1e-6
        )

    def test_a_table_of_bare_numbers_takes_its_columns_from_the_scene(self):
        self.simulate()
        expected = self.body_rows()
        (self.folder / "bare.txt").write_text("7 0 0\n7 0.5 1000\n")
        columns = 'columns = ["", "time", "x (mm)"]'
        self.simulate("--overwrite", *overrides(f'colliders[0].motion={{ table = "bare.txt", {columns} }}'))
        self.assertEqual(self.body_rows(), expected)
        self.assertIn(
            "table", self.simulate(*overrides(f"colliders[0].motion={{ {columns} }}"), status=2).stderr
        )

    def test_frames_and_rows_are_written_and_resumed(self):
        self.simulate()
        for extension in ("ply", "vtk"):
            for name, points, faces in (("flag_2", 9, 8), ("=paddle", 4, 4)):
                frame = meshio.read(self.frames / f"{name}_00002.{extension}")
                self.assertEqual((len(frame.points), len(frame.cells_dict["triangle"])), (points, faces))
            for name in ("flag_2", "collider1", "body0"):
                series = json.loads((self.frames / f"{name}.{extension}.series").read_text())
                self.assertEqual([entry["time"] for entry in series["files"]], [0, 0.02, 0.04])
        ply, vtk = (meshio.read(self.frames / f"flag_2_00002.{extension}") for extension in ("ply", "vtk"))
        self.assertEqual(ply.points.tolist(), vtk.points.tolist())
        self.assertEqual(ply.point_data["vz"].tolist(), vtk.point_data["velocity"][:, 2].tolist())
        self.assertLess(ply.point_data["vz"].max(), -0.1)

        rows = self.body_rows()
        self.assertEqual([row["name"] for row in rows], ["body0", "'=paddle"] * 5)
        self.assertAlmostEqual(float(rows[-2]["vz"]), -9.81 * 0.04, delta=0.01)
        self.assertAlmostEqual(float(rows[-1]["x"]) - float(rows[1]["x"]), 0.08, delta=1e-4)

        def results():
            return {
                name: data for name, data in self.files().items() if name.startswith(("frames", "bodies"))
            }

        whole = results()
        self.simulate("--overwrite", "--steps", str(self.report()["steps"] * 2 // 5))
        self.assertNotIn("frames/flag_2_00002.ply", results())
        with (self.out / "bodies.csv").open("a") as table:
            table.write("0.03,body0,written after the checkpoint\n")
        self.simulate("--resume")
        self.assertEqual(results(), whole)

        (self.folder / "tetra.obj").write_text(TETRAHEDRON.replace("v 0 0 1", "v 0 0 2"))
        self.assertIn("colliders[0].mesh: the scene has changed", self.simulate("--resume", status=2).stderr)

    def test_a_checkpoint_from_before_the_table_resumes(self):
        # A collider without a name leaves the folder that a named one did in the first release.
        (self.folder / "scene.toml").write_text(SCENE)
        scene = overrides("simulation.dimensions=2", "colliders[0].sphere={center=[0.4,0,0],radius=0.05}")
        self.simulate(*scene, *overrides("simulation.duration=0.03"))
        self.simulate(*scene, *overrides("colliders[0].name=rock"), "--resume")
        self.assertEqual([row["time"] for row in self.body_rows()], ["0.04", "0.06"])
