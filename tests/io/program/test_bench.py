"""The built-in cases of `myriad bench`, made small."""

import json

from harness import ProgramTest, overrides


class LongCases(ProgramTest):
    def test_wet_bodies_take_the_settings_of_bodies(self):
        settings = overrides(
            "simulation.body_step=0.000177",
            "bodies[0].repeat.count=[2, 3, 2]",
            "fluid.spacing=0.03",
            "simulation.duration=0.005",
        )
        self.myriad("bench", "--case", "wet-bodies", "--repeats", "1", "--json", "figures.json", *settings)
        (case,) = json.loads((self.folder / "figures.json").read_text())["cases"]
        figures = {figure["name"]: figure["value"] for figure in case["figures"]}
        self.assertEqual(figures["bodies"], 12)
        self.assertGreater(figures["the water alone"], 0)
