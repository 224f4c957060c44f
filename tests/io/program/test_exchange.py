"""Particles from other programs' files, and frames that hold only what is asked for."""

import meshio
import numpy as np
from harness import SCENE, ProgramTest, overrides

BOTH_FORMATS = overrides("output.formats=[ply,vtk]", "output.ids=true")


def from_points(name, more=""):
    return overrides(f'fluid.volumes[0]={{ points = "{name}"{more} }}')


class Exchange(ProgramTest):
    def frame(self, name):
        """Its columns, in the order of ids."""
        frame = meshio.read(self.frames / name)
        order = frame.point_data["id"].argsort()
        return {"points": frame.points[order]} | {
            name: data[order] for name, data in frame.point_data.items()
        }

    def test_a_frame_seeds_the_next_run(self):
        self.simulate(*BOTH_FORMATS)
        last = meshio.read(self.frames / "fluid_00003.vtk")
        self.out.rename(self.folder / "first")
        hashes = set()
        for extension, more in (("ply", ()), ("vtk", ("--max-binding", "64KiB"))):
            self.simulate(
                *BOTH_FORMATS, *from_points(f"first/frames/fluid_00003.{extension}"), "--overwrite", *more
            )
            hashes.add(self.report()["state_hash"])
            start = self.frame("fluid_00000.vtk")
            np.testing.assert_allclose(start["points"], last.points, atol=1e-7)
            np.testing.assert_array_equal(start["velocity"], last.point_data["velocity"])
            np.testing.assert_allclose(start["pressure"], last.point_data["pressure"], rtol=1e-6)
        self.assertEqual(len(hashes), 1)

    def test_files_that_meshio_writes_are_read_and_placed(self):
        points = np.array([[100.0, 50, 100], [200, 100, 300], [900, 0, 0]])
        velocity = np.array([[1000.0, 0, 0], [0, 0, -500], [0, 0, 0]])
        cells = [("triangle", np.array([[0, 1, 2]], dtype=np.int32))]
        for name, options, data in (
            ("text.ply", {"binary": False}, dict(zip(("vx", "vy", "vz"), velocity.T, strict=True))),
            (
                "old.vtk",
                {"file_format": "vtk42", "binary": False},
                {"age": np.arange(3), "Velocity": velocity},
            ),
            ("new.vtk", {}, {"age": np.arange(3), "velocity": velocity}),
            ("text.vtu", {"binary": False}, {"velocity": velocity}),
            ("zlib.vtu", {}, {"age": np.arange(3), "velocity": velocity}),
            ("lzma.vtu", {"compression": "lzma", "header_type": "UInt64"}, {"velocity": velocity}),
        ):
            meshio.write_points_cells(self.folder / name, points, cells, data, **options)
            plain = overrides(f'particles[0]={{ points = "{name}", scale = 0.001, velocity = [0, 1, 0] }}')
            self.simulate(
                *BOTH_FORMATS, *from_points(name, ", scale = 0.001"), *plain, "--overwrite", "--steps", "1"
            )
            for stem, added in (("fluid", 0), ("particles", 1)):
                start = self.frame(f"{stem}_00000.vtk")
                np.testing.assert_allclose(start["points"], points[:2] / 1000, atol=1e-6)
                np.testing.assert_allclose(start["velocity"], velocity[:2] / 1000 + [0, added, 0], atol=1e-6)

    def test_vertices_that_an_exporter_repeats_seed_one_particle(self):
        meshio.write(self.folder / "split.ply", meshio.Mesh([[0.1, 0.1, 0.1], [0.15, 0.1, 0.1]] * 3, []))
        self.simulate(*from_points("split.ply"))
        self.assertEqual(self.report()["seeded"], 2)

    def test_bad_points_are_refused_with_their_cause(self):
        head = "ply\nformat ascii 1.0\nelement vertex {}\n"
        head += "property float x\nproperty float y\nproperty float z\nend_header\n"
        for name, text, cause in (
            (
                "short.ply",
                head.format(2) + "0.1 0.1 0.1\n0.2",
                "short.ply: is truncated: it holds 1 of its 2",
            ),
            ("joined.ply", head.format(1) + "0.1;0.1;0.1", 'joined.ply: a vertex has "0.1;0.1;0.1"'),
            ("long.ply", head.format(1) + "0.1 0.1 0.1 0.1", "more numbers than its header"),
            (
                "pasted.ply",
                head.format(1).replace("property ", "property\u00a0") + "0 0 0",
                "stray character",
            ),
            ("nan.ply", head.format(1) + "0.1 nan 0.1", "point 0 has nan"),
            ("far.ply", head.format(1) + "100 100 100", "no point is in the domain.*scale"),
            (
                "dense.ply",
                head.format(999) + "".join(f"0.1{n:04} 0.1 0.1\n" for n in range(999)),
                "fluid.spacing.*much closer together",
            ),
            ("many.ply", head.format(2**40), "the limit is 134217728"),
            (
                "short.vtk",
                "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n1 2",
                "truncated",
            ),
            ("grid.vtu", "<VTKFile type='ImageData'/>", "not an UnstructuredGrid or PolyData"),
            ("grid.xyz", "0 0 0", "must end in .ply"),
        ):
            (self.folder / name).write_text(text)
            self.assertRegex(self.simulate(*from_points(name), status=2).stderr, cause)
            self.assertFalse(self.out.exists())

    def test_frames_may_hold_some_fields_a_region_and_every_nth_particle(self):
        (self.folder / "scene.toml").write_text(
            SCENE + "[[particles]]\ncount = 60\nsphere = { center = [0.1, 0.1, 0.3], radius = 0.09 }\n"
        )
        self.simulate(*BOTH_FORMATS)
        whole = {stem: self.frame(f"{stem}_00003.vtk") for stem in ("fluid", "particles")}
        state = self.report()["state_hash"]
        chosen = overrides(
            "output.fields=[pressure]",
            "output.every=3",
            "output.region={ min = [0, 0, 0], max = [0.14, 1, 1] }",
        )
        self.simulate(*BOTH_FORMATS, *chosen, "--overwrite")
        self.assertEqual(self.report()["state_hash"], state)
        for stem, columns in (("fluid", {"points", "pressure", "id"}), ("particles", {"points", "id"})):
            kept = (whole[stem]["id"] % 3 == 0) & (whole[stem]["points"][:, 0] <= 0.14)
            for extension in ("ply", "vtk"):
                part = self.frame(f"{stem}_00003.{extension}")
                self.assertEqual(set(part), columns)
                for column in columns:
                    np.testing.assert_array_equal(part[column], whole[stem][column][kept])

        bare = overrides(
            "output.fields=[]", "output.ids=false", "output.every=4", "simulation.precision=compact"
        )
        self.simulate(*BOTH_FORMATS, *bare, "--overwrite")
        for extension in ("ply", "vtk"):
            frame = meshio.read(self.frames / f"fluid_00003.{extension}")
            self.assertEqual((len(frame.points), frame.point_data), (20, {}))
