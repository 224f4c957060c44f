import os
import pty
import subprocess

from harness import ProgramTest, overrides


class Commands(ProgramTest):
    def test_version_and_help_go_to_stdout(self):
        self.assertRegex(self.myriad("--version").stdout, r"^myriad \d+\.\d+\.\d+\n$")
        self.assertIn("--max-binding", self.myriad("run", "--help").stdout)

    def test_info_lists_an_adapter_that_can_be_chosen(self):
        listing = self.myriad("info").stdout
        self.assertIn("largest storage binding", listing)
        name = listing.splitlines()[0].removesuffix(" (default)")
        chosen = self.myriad("check", "scene.toml", "--adapter", name)
        self.assertIn(name, chosen.stdout)
        is_cpu = "CPU driver" in listing.splitlines()[1]
        self.assertEqual("CPU driver" in chosen.stderr, is_cpu)

    def test_check_sizes_the_scene_with_its_overrides(self):
        changes = overrides("fluid.spacing=0.025", "fluid.solver=sph", "fluid.sound_speed=25")
        sizes = self.myriad("check", *changes, "scene.toml").stdout
        self.assertRegex(sizes, r"particles +640\n")
        self.assertRegex(sizes, r"sound speed +25 m/s\n")

    def test_bad_usage_exits_2_and_names_the_cause(self):
        run = ["run", "scene.toml", "--out", "out"]
        for arguments, cause in [
            ([], "a command is needed"),
            (["walk"], "walk"),
            (["run", "scene.toml"], "--out"),
            (["run", "none.toml", "--out", "out"], "none.toml: cannot be read"),
            (["run", "scene.toml", "--out", "scene.toml"], "not a folder"),
            ([*run, "--fast"], "--fast"),
            ([*run, "--steps", "-1"], "--steps"),
            ([*run, "--limits", "huge"], "--limits"),
            ([*run, "--max-binding", "big"], "is not a size"),
            ([*run, "--adapter", "abacus"], "abacus"),
            ([*run, "--resume"], "no checkpoint"),
            (["view"], "scene is required"),
        ]:
            with self.subTest(arguments):
                result = self.myriad(*arguments, status=2)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")
                self.assertFalse(self.out.exists())

    def test_a_scene_error_comes_before_the_device_is_opened(self):
        (self.folder / "scene.toml").write_text("[simulation]\nduraton = 1\n")
        result = self.simulate("--adapter", "abacus", status=2)
        self.assertRegex(result.stderr, r"^myriad: scene.toml:2: .*\"duration\"\?\n$")

    def test_steps_stops_the_run_early(self):
        self.simulate("--steps", "2")
        report = self.report()
        self.assertEqual((report["status"], report["steps"]), ("stopped", 2))
        self.assertTrue(0 < report["simulated_seconds"] < 0.06)

    def test_progress_is_a_bar_only_on_a_terminal(self):
        self.assertRegex(self.simulate().stderr, r"(?m)^  0%  t = 0 s .* 80 particles$")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        command = [os.environ["MYRIAD_PROGRAM"], "run", "scene.toml", "--out", "other"]
        subprocess.run([*command, "--steps", "0"], cwd=self.folder, stderr=terminal, check=True)
        shown = b""
        while b"Stopped" not in shown:
            shown += os.read(screen, 4096)
        self.assertIn(b"\r\x1b[K[####################] 100%", shown)

    def test_demo_says_where_its_pictures_are(self):
        brief = overrides("fluid.spacing=0.05", "simulation.duration=0.05")
        result = self.myriad("demo", "--out", "out", *brief)
        self.assertIn("out/frames/view_*.png", result.stdout)
        for name in ("view_00000.png", "view_00001.png"):
            self.assertEqual((self.frames / name).read_bytes()[:4], b"\x89PNG")
        self.assertAlmostEqual(self.probe_rows()[0]["reservoir_level"], 0.5, delta=0.05)
