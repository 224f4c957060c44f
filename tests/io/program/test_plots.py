"""myriad plot."""

import os
import shutil
import unittest
from xml.etree import ElementTree

from harness import ProgramTest

ODD_NAME = "'a'' `touch x` <&> @{c}_d^2"
SHOWN_NAME = ODD_NAME.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}")
PROBES = f"time,level,v_x,v_y,v_z,{ODD_NAME}\n0,0.2,0,0,0,0\n1,0.3,1,2,3,500\n"
BODY_COLUMNS = "time,name,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz,fx,fy,fz,tx,ty,tz\n"


@unittest.skipUnless(shutil.which("gnuplot"), "needs gnuplot")
class Plots(ProgramTest):
    def setUp(self):
        super().setUp()
        self.out.mkdir()
        (self.out / "probes.csv").write_text(PROBES)
        rows = (f"{time},body{body}" + f",{time}" * 19 + "\n" for time in (0, 1) for body in range(10))
        (self.out / "bodies.csv").write_text(BODY_COLUMNS + "".join(rows))
        (self.out / "report.json").write_text('{"probe_units": ["m", "m/s", "m/s", "m/s", "Pa"]}')

    def texts(self, name):
        labels = ElementTree.parse(self.out / name).iter("{http://www.w3.org/2000/svg}text")
        return {"".join(label.itertext()).strip() for label in labels}

    def test_draws_each_probe_and_the_first_bodies_with_units_and_names_as_text(self):
        self.assertEqual(self.myriad("plot", "out").stdout.split(), ["out/probes.svg", "out/bodies.svg"])
        self.assertLessEqual(
            {"level", "m", "v", "m/s", "z", SHOWN_NAME, "Pa", "time, s"}, self.texts("probes.svg")
        )
        self.assertIn("body7: z", self.texts("bodies.svg"))
        self.assertNotIn("body8: z", self.texts("bodies.svg"))
        self.assertFalse((self.out / "x").exists())
        self.assertEqual(
            self.myriad("plot", "out", "--format", "png", "--only", "body9").stdout, "out/bodies.png\n"
        )
        self.assertTrue((self.out / "bodies.png").read_bytes().startswith(b"\x89PNG"))

    def test_lays_measurements_over_them_in_their_units(self):
        table = "Test 7\r\nt [ms];Level [mm];level_std;body0_z\r\n0;200;1;0\r\n500;;1;0\r\n900;900,5;1;0\r\n"
        (self.folder / "lab.csv").write_text(table)
        self.myriad("plot", "out", "--measured", "lab.csv", "--only", "level")
        self.assertLessEqual({"measured", "simulated", "0.9"}, self.texts("probes.svg"))
        self.assertNotIn("900", self.texts("probes.svg"))

    def test_names_what_is_missing(self):
        (self.folder / "lab.csv").write_text("time,levle\n0,1\n")
        for arguments, cause in (
            (["out", "--measured", "lab.csv"], 'the column "levle" is not known'),
            (["out", "--only", "boat"], 'no probe or body named "boat"'),
            (["."], "has no rows in a probes.csv"),
        ):
            self.assertIn(cause, self.myriad("plot", *arguments, status=2).stderr)
        bare = {**os.environ, "PATH": str(self.folder)}
        self.assertIn("needs gnuplot", self.myriad("plot", "out", status=2, env=bare).stderr)
