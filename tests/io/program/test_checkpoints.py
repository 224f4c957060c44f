import json
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

from harness import SCENE, ProgramTest, overrides

FIXTURES = Path(__file__).parent / "fixtures"
MORE = """
[[probes]]
name = "p"
pressure_at = [0.1, 0.1, 0]

[[emitters]]
emits = "fluid"
center = [0.4, 0.1, 0.3]
radius = 0.05
velocity = [0, 0, -1]
stop = 0.3

[[particles]]
count = 50
box = { min = [0, 0, 0.3], max = [0.1, 0.1, 0.4] }
"""
LONG = overrides("simulation.duration=1", "simulation.probe_rate=130")


class Checkpoints(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "scene.toml").write_text(SCENE + MORE)
        self.checkpoint = self.out / "checkpoint.myriad"

    def outcome(self):
        """Frames hold their particles in no set order, so only their sizes are compared."""
        files = self.files()
        sizes = {name: len(files[name]) for name in files if name.startswith("frames")}
        report = self.report()
        summary = [report[key] for key in ("state_hash", "steps", "frames", "emitted", "status")]
        return summary, sizes, files["probes.csv"], self.series("ply")

    def straight(self, *arguments):
        self.simulate(*arguments)
        outcome = self.outcome()
        shutil.rmtree(self.out)
        return outcome

    def start(self, *arguments):
        command = [os.environ["MYRIAD_PROGRAM"], "run", "scene.toml", "--out", "out", *arguments]
        return subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)

    def await_progress(self, process):
        table = self.out / "probes.csv"
        while process.poll() is None and not (table.exists() and table.stat().st_size > 100):
            time.sleep(0.005)

    def test_a_stopped_run_goes_on_with_no_gap_or_repeat(self):
        expected = self.straight(*LONG)
        self.simulate(*LONG, "--steps", "0")
        for arguments in (["--steps", "50"], ["--steps", "101", "--max-allocated", "16MB"], []):
            self.simulate(*LONG, "--resume", *arguments)
        self.assertEqual(self.outcome(), expected)
        self.simulate(*LONG, "--resume")
        self.assertEqual(self.outcome(), expected)

    def test_rows_that_wait_for_the_next_step_survive_a_stop(self):
        dense = overrides("simulation.probe_rate=1000", "probes[1]={name='u',velocity_at=[0.2,0.1,0.05]}")
        expected = self.straight(*dense)
        self.simulate(*dense, "--steps", "1")
        self.simulate(*dense, "--resume")
        self.assertEqual(self.outcome(), expected)

    def test_a_finished_run_may_be_made_longer(self):
        expected = self.straight(*overrides("simulation.duration=0.1"))
        self.simulate()
        self.simulate("--resume", *overrides("simulation.duration=0.1"))
        self.assertEqual(self.outcome(), expected)

    def test_a_signal_stops_the_run_with_a_checkpoint(self):
        expected = self.straight(*LONG)
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start(*LONG, "--overwrite")
            self.await_progress(process)
            process.send_signal(number)
            self.assertEqual(process.wait(), 128 + number)
            self.assertEqual(self.report()["status"], "stopped")
            self.simulate(*LONG, "--resume")
            self.assertEqual(self.outcome(), expected)
            shutil.rmtree(self.out)

    def test_a_run_survives_being_killed_at_random_moments(self):
        moments = random.Random(4)
        for precision in ("f32", "compact"):
            scene = [*LONG, *overrides(f"simulation.precision={precision}")]
            expected = self.straight(*scene)
            self.simulate(*scene, "--steps", "1")
            for _ in range(6):
                saved = self.saved_at()
                process = self.start(*scene, "--resume", "--checkpoint-every", "0.02")
                while process.poll() is None and self.saved_at() == saved:
                    time.sleep(0.002)
                time.sleep(moments.uniform(0, 0.06))
                process.kill()
                process.wait()
            self.simulate(*scene, "--resume")
            self.assertEqual(self.outcome(), expected)
            shutil.rmtree(self.out)

    def refuse(self, cause, *arguments):
        before = self.files()
        self.assertRegex(self.simulate("--resume", *arguments, status=2).stderr, cause)
        self.assertEqual(self.files(), before)

    def test_a_damaged_checkpoint_is_named_and_nothing_is_overwritten(self):
        self.simulate("--steps", "20")
        whole = self.checkpoint.read_bytes()
        for length in (0, 5, 20, len(whole) // 2, len(whole) - 1):
            self.checkpoint.write_bytes(whole[:length])
            self.refuse("checkpoint.myriad is truncated")
        # One bit would not do, since zstd's tables have a few that change no record.
        for end in (8, 38, *range(len(whole) - 8, 100, -len(whole) // 9)):
            inverted = bytes(byte ^ 255 for byte in whole[end - 8 : end])
            self.checkpoint.write_bytes(whole[: end - 8] + inverted + whole[end:])
            self.refuse("checkpoint.myriad is corrupt")
        self.checkpoint.write_bytes(whole[:8] + b"\x03" + whole[9:])
        self.refuse("newer format version 3")
        self.checkpoint.unlink()
        self.refuse("has no checkpoint")

    def test_a_changed_scene_is_named_and_nothing_is_overwritten(self):
        self.simulate("--steps", "5")
        self.refuse(r"fluid.spacing: .* was 0.05, and is now 0.04", *overrides("fluid.spacing=0.04"))
        self.refuse(r"emitters\[0\].stop: the scene has changed", *overrides("emitters[0].stop=1"))
        self.refuse("simulation.fps: the scene has changed", *overrides("simulation.fps=25"))
        self.refuse("duration: .* already at", *overrides("simulation.duration=0.001"))
        (self.out / "probes.csv").write_text("time,p\n")
        self.refuse("probes.csv had 3 rows")

    def test_a_changed_force_is_shown_where_it_differs(self):
        force = "// " + "A long preamble. " * 9 + "\nfn force(p: Particle) -> vec3f { return vec3f(1.5); }"
        (self.folder / "scene.toml").write_text(SCENE + MORE + 'force = "f.wgsl"')
        (self.folder / "f.wgsl").write_text(force)
        self.simulate("--steps", "1")
        (self.folder / "f.wgsl").write_text(force.replace("1.5", "2.5"))
        self.refuse(r"was .*vec3f\(1.5\).* is now .*vec3f\(2.5\)")

    def test_a_run_killed_during_its_first_checkpoint_starts_again(self):
        expected = self.straight()
        for arguments in (["--resume"], []):
            self.out.mkdir()
            (self.out / "checkpoint.myriad.part").write_bytes(b"MYRIAD")
            self.assertEqual(self.straight(*arguments), expected)

    def test_a_folder_in_use_is_refused(self):
        endless = overrides("simulation.duration=1000", "simulation.probe_rate=130")
        with self.start(*endless) as process:
            try:
                self.await_progress(process)
                for flag in ("--resume", "--overwrite"):
                    self.assertIn("in use", self.simulate(*endless, flag, status=2).stderr)
                self.assertIsNone(process.poll())
            finally:
                process.kill()

    def test_the_interval_must_be_a_number(self):
        self.assertIn("checkpoints", self.simulate("--checkpoint-every", "nan", status=2).stderr)

    def test_no_checkpoints_writes_none(self):
        self.simulate("--no-checkpoints", "--steps", "1")
        self.assertFalse(self.checkpoint.exists())

    def test_version_1_opens_whole(self):
        shutil.copy(FIXTURES / "everything.toml", self.folder / "scene.toml")
        self.out.mkdir()
        for precision, saved in json.loads((FIXTURES / "version1.json").read_text()).items():
            shutil.copy(FIXTURES / f"version1_{precision}.myriad", self.checkpoint)
            scene = overrides(f"simulation.precision={precision}")
            self.simulate(*scene, "--resume", "--steps", "90")
            self.assertEqual({key: self.report()[key] for key in saved}, saved)
            self.simulate(*scene, "--resume")
            self.assertEqual(self.report()["status"], "finished")
