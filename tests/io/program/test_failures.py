import resource

import meshio
from harness import ProgramTest, overrides

PROBE = "probes[0]={name='p',pressure_at=[0,0.1,0]}"


class Failures(ProgramTest):
    def test_a_run_is_replaced_only_with_overwrite_and_a_good_scene(self):
        self.simulate(*overrides(PROBE))
        (self.frames / "notes.txt").write_text("mine")
        before = self.files()
        self.assertIn("--overwrite", self.simulate(status=2).stderr)
        for fault in ("fluid.spacing=-1", "fluid.spacing=1e-5"):
            self.simulate("--overwrite", *overrides(fault), status=2)
        self.assertEqual(self.files(), before)

        self.simulate("--overwrite", *overrides("simulation.duration=0"))
        frames = {"fluid_00000.ply", "fluid.ply.series", "notes.txt"}
        expected = {"report.json"} | {f"frames/{name}" for name in frames}
        self.assertEqual(set(self.files()), expected)

    def test_a_scene_too_large_is_refused_with_what_it_needs(self):
        large = [*overrides("fluid.spacing=0.001"), "--gpu-memory", "64MiB"]
        checked = self.myriad("check", "scene.toml", *large, status=2)
        for result in (checked, self.simulate(*large, status=2)):
            self.assertRegex(result.stderr, r"needs .*[MG]i?B")
        self.assertFalse(self.out.exists())

    def test_a_blow_up_keeps_what_came_before(self):
        unstable = overrides("fluid.sound_speed=0.3", "simulation.duration=2", PROBE)
        result = self.simulate(*unstable, status=1)
        report = self.report()
        self.assertEqual((report["status"], report["state_hash"]), ("failed", None))
        self.assertIn(report["error"], result.stderr)
        self.assertGreater(report["frames"], 0)
        self.assertEqual(len(self.series("ply")), report["frames"])
        self.assertEqual(len(self.probe_rows()), report["frames"])
        for name, _ in self.series("ply"):
            self.assertEqual(len(meshio.read(self.frames / name).points), 80)

    def test_a_full_disk_leaves_no_short_file(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

        large = overrides("fluid.spacing=0.00625", "simulation.duration=0")
        result = self.simulate(*large, status=1, preexec_fn=limit_files)
        self.assertIn("fluid_00000.ply: File too large", result.stderr)
        self.assertEqual(set(self.files()), {"report.json"})
        self.assertEqual(self.report()["status"], "failed")
