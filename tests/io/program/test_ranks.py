"""The program under mpirun, with all traffic on loopback."""

import os
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path
from typing import Any
from unittest import mock

import meshio
import numpy as np
from harness import SCENE, ProgramTest, overrides
from test_device import FILM, MEBIBYTE, with_layer

MPIRUN = shlex.split(
    "mpirun --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl self,tcp "
    "--mca btl_tcp_if_include lo --prtemca if_include lo --pmixmca ptl_base_if_include lo"
)
DAM_BREAK = """\
[simulation]
duration = 0.06
fps = 50

[domain]
min = [0, 0, 0]
max = [1, 0.3, 0.6]

[fluid]
spacing = 0.03

[[fluid.volumes]]
box = { min = [0, 0, 0], max = [0.5, 0.3, 0.3] }

[[emitters]]
emits = "fluid"
center = [0.7, 0.15, 0.2]
radius = 0.05
velocity = [-1, 0, -2]

[[bodies]]
box = { min = [0.18, 0.09, 0.24], max = [0.33, 0.21, 0.36] }
density = 500

[[probes]]
name = "floor"
pressure_at = [0.25, 0.15, 0]

[[probes]]
name = "level"
height_at = [0.45, 0.15]

[output]
formats = ["ply", "vtk"]
ids = true
"""
COLUMN = """\
[simulation]
dimensions = 2
duration = 0.3
fps = 10

[domain]
min = [0, 0, 0]
max = [4, 0, 1.2]

[fluid]
spacing = 0.008
sound_speed = 25

[[fluid.volumes]]
box = { min = [0, 0, 0], max = [0.6, 0, 0.6] }

[output]
formats = []
"""
SCRIPTS = Path(__file__).parents[3] / "examples" / "cluster"
RUN = ("run", "scene.toml", "--out", "out")


class RanksTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "scene.toml").write_text(DAM_BREAK)

    def start(self, *groups):
        """Each group is a number of ranks and their arguments."""
        command = list(MPIRUN)
        for ranks, *arguments in groups:
            command += ["-n", str(ranks), os.environ["MYRIAD_PROGRAM"], *arguments, ":"]
        return self.spawn(command[:-1])

    def spawn(self, command: list[str], **options: Any) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
        )
        self.addCleanup(process.stdout.close)
        self.addCleanup(self.end, process)
        return process

    def end(self, process: subprocess.Popen[str]) -> None:
        process.terminate()
        try:
            process.wait(timeout=10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()

    def await_file(self, process: subprocess.Popen[str], path: Path) -> None:
        while not path.exists():
            if process.poll() is not None:
                self.fail(f"the run ended without {path.name}: {process.communicate()[0]}")
            time.sleep(0.005)

    def finish(self, process, status=0):
        text = process.communicate(timeout=300)[0]
        self.assertEqual(process.returncode, status, text)
        return text

    def spread(self, ranks, *arguments, status=0):
        return self.finish(self.start((ranks, *RUN, *arguments)), status)

    def outcome(self):
        files = self.files()
        frames = {}
        for path in [*self.frames.glob("*.ply"), *self.frames.glob("*.vtk")]:
            frame = meshio.read(path)
            table = np.column_stack([frame.points, *frame.point_data.values()])
            frames[path.name] = table[np.argsort(frame.point_data["id"])].tobytes()
        summary = [self.report()[key] for key in ("state_hash", "steps", "frames", "emitted", "status")]
        return summary, sorted(files), files["probes.csv"], files["bodies.csv"], self.series("ply"), frames

    def alone(self, *arguments):
        self.simulate(*arguments)
        outcome = self.outcome()
        shutil.rmtree(self.out)
        return outcome

    def last_rank_once_saving(self, process):
        table = self.out / "probes.csv"
        while process.poll() is None and not (table.exists() and table.read_text().count("\n") > 2):
            time.sleep(0.005)
        children = subprocess.check_output(["pgrep", "-P", str(process.pid)], text=True)
        return max(map(int, children.split()))

    def assert_one_error(self, text, cause):
        errors = [
            line for line in text.splitlines() if line.startswith("myriad:") and "CPU driver" not in line
        ]
        self.assertEqual(len(errors), 1, text)
        self.assertRegex(errors[0], cause)


class Ranks(RanksTest):
    def test_any_number_of_ranks_writes_the_same_run_and_resumes_it(self):
        expected = self.alone()
        for ranks in (1, 2, 3):
            text = self.spread(ranks, "--overwrite")
            self.assertEqual(self.outcome(), expected)
            self.assertEqual(text.count("Finished"), 1)
            report = self.report()
            self.assertEqual(report["ranks"], ranks)
            self.assertEqual(sum(rank["particles"] for rank in report["per_rank"]), report["particles"])
        self.assertGreater(report["emitted"], 0)

        self.spread(3, "--overwrite", "--steps", str(report["steps"] // 2))
        shutil.move(self.out, self.folder / "half")
        for ranks in (1, 2):
            shutil.copytree(self.folder / "half", self.out)
            self.spread(ranks, "--resume")
            self.assertEqual(self.outcome(), expected)
            shutil.rmtree(self.out)

    def test_bad_input_on_any_rank_is_told_once_and_changes_nothing(self):
        for first, second, cause in (
            (("--set", "fluid.spcing=1"), ("--set", "fluid.spcing=1"), "^myriad: (?!rank).*spcing"),
            ((), ("--adapter", "abacus"), "^myriad: rank [12]: no adapter's name"),
            (("--adapter", "abacus"), (), "^myriad: no adapter's name"),
            ((), ("--set", "fluid.spacing=0.04"), "rank 1 has another scene"),
        ):
            process = self.start((1, *RUN, *first), (2, *RUN, *second))
            self.assert_one_error(self.finish(process, 2), cause)
            self.assertFalse(self.out.exists())
        self.assert_one_error(self.finish(self.start((2, "bench")), 2), "without mpirun")


class LongRanks(RanksTest):
    def test_ranks_stay_even_and_each_needs_less_memory(self):
        (self.folder / "scene.toml").write_text(COLUMN)
        capped = ("--overwrite", "--max-binding", "64KiB")
        self.spread(3, *capped)
        report = self.report()
        self.assertGreaterEqual(report["chunks"], 2 * 3)
        self.assertLessEqual(report["peak_imbalance"], 1.25)
        self.assertLessEqual(
            max(rank["particles"] for rank in report["per_rank"]), 1.25 * report["particles"] / 3
        )
        peaks = []
        for ranks in (1, 2, 3):
            self.spread(ranks, "--overwrite", "--steps", "2", *overrides("fluid.spacing=0.001"))
            peaks.append(self.report()["gpu_bytes_peak"])
        self.assertTrue(peaks[0] > peaks[1] > peaks[2], peaks)

    def test_a_rank_that_is_stopped_or_killed_loses_nothing_saved(self):
        longer = overrides("simulation.duration=0.2")
        expected = self.alone(*longer)
        process = self.start((2, *RUN, *longer))
        os.kill(self.last_rank_once_saving(process), signal.SIGTERM)
        self.assertIn("--resume", self.finish(process, 128 + signal.SIGTERM))
        self.assertEqual(self.report()["status"], "stopped")

        saved = self.saved_at()
        process = self.start((3, *RUN, *longer, "--resume", "--checkpoint-every", "0"))
        while process.poll() is None and self.saved_at() == saved:
            time.sleep(0.002)
        os.kill(self.last_rank_once_saving(process), signal.SIGKILL)
        # mpirun gives the status of whichever it hears of first: the dead rank, or one that has lost it.
        process.communicate(timeout=300)
        self.assertNotEqual(process.returncode, 0)
        self.simulate(*longer, "--resume")
        self.assertEqual(self.outcome(), expected)

    def test_a_failure_of_one_rank_ends_all_and_keeps_the_checkpoint(self):
        expected = self.alone()
        self.simulate("--steps", "1")
        shutil.copytree(self.out, self.folder / "unshared")
        process = self.start((1, *RUN, "--resume"), (1, *RUN, "--resume", "--out", "unshared"))
        self.assert_one_error(self.finish(process, 1), "rank 1: .*fluid_00001.*must see the same folder")
        self.assertRegex(self.report()["error"], "^rank 1: cannot find")
        self.assertEqual(list(self.out.rglob("*.part")), [])
        self.spread(2, "--resume")
        self.assertEqual(self.outcome(), expected)

    def test_ranks_whose_grids_are_stored_differently_give_one_hash(self):
        (self.folder / "scene.toml").write_text(FILM)
        self.enterContext(mock.patch.dict(os.environ, VK_LOADER_DRIVERS_SELECT="*lvp*"))
        options = ("--overwrite", "--steps", "2", "--no-checkpoints", "--max-binding", "2MiB")
        self.simulate(*options)
        expected = self.report()["state_hash"]
        small = with_layer(largest_allocation=9 * MEBIBYTE // 2).items() - os.environ.items()
        program = (os.environ["MYRIAD_PROGRAM"], *RUN, *options)
        cramped = ("env", *(f"{name}={value}" for name, value in small), *program)
        self.finish(self.spawn([*MPIRUN, "-n", "1", *program, ":", "-n", "1", *cramped]))
        self.assertEqual(self.report()["state_hash"], expected)

    def test_a_blow_up_keeps_every_frame_before_it(self) -> None:
        (self.folder / "scene.toml").write_text(SCENE)
        unstable = overrides("fluid.solver=sph", "fluid.sound_speed=0.3", "simulation.duration=2")
        self.simulate(*unstable, status=1)
        expected = sorted(self.files()), self.series("ply"), self.report()["frames"]
        self.assert_one_error(self.spread(2, *unstable, "--overwrite", status=1), "blew up")
        self.assertEqual((sorted(self.files()), self.series("ply"), self.report()["frames"]), expected)


class LongFaults(RanksTest):
    """Those that need no network; see test_cluster."""

    LONGER = overrides("simulation.duration=0.3")

    def under_way(self, *arguments: str, wrapper: tuple[str, ...] = ()) -> subprocess.Popen[str]:
        command = [*wrapper, *MPIRUN, "-n", "2", os.environ["MYRIAD_PROGRAM"], *RUN, *self.LONGER, *arguments]
        process = self.spawn(command, process_group=0)
        self.await_file(process, self.frames / "fluid_00001.ply")
        return process

    def expect_to_resume(self, expected: object) -> None:
        self.simulate(*self.LONGER, "--resume")
        self.assertEqual(self.outcome(), expected)

    def test_a_rank_that_is_stuck_in_its_own_work_is_named_but_not_taken_for_dead(self) -> None:
        expected = self.alone(*self.LONGER)
        process = self.under_way("--rank-timeout", "5", "--stall-timeout", "20")
        os.mkfifo(self.frames / "fluid_00012.ply.part")  # Opening it waits for a reader, which never comes.
        self.assert_one_error(self.finish(process, 1), "no progress on rank 0 on .* for 20 s")
        self.expect_to_resume(expected)

    def test_a_job_that_is_suspended_as_a_whole_goes_on(self) -> None:
        expected = self.alone(*self.LONGER)
        process = self.under_way("--rank-timeout", "5")
        ranks = subprocess.check_output(["pgrep", "-P", str(process.pid)], text=True).split()
        for number, pause in ((signal.SIGSTOP, 10), (signal.SIGCONT, 0)):
            for rank in ranks:
                os.kill(int(rank), number)
            time.sleep(pause)
        self.finish(process)
        self.assertEqual(self.outcome(), expected)

    def test_ctrl_c_at_mpirun_leaves_a_whole_checkpoint(self) -> None:
        expected = self.alone(*self.LONGER)
        # With the first, the ranks are most likely killed while they write one.
        for seconds in ("0", "600"):
            process = self.under_way("--overwrite", "--checkpoint-every", seconds)
            os.killpg(process.pid, signal.SIGINT)
            process.communicate(timeout=300)
            self.assertNotEqual(process.returncode, 0)
            self.expect_to_resume(expected)
            shutil.rmtree(self.out)

    def test_ctrl_c_at_the_wrapper_waits_for_a_slow_rank_and_loses_no_step(self) -> None:
        expected = self.alone(*self.LONGER)
        process = self.under_way(wrapper=(str(SCRIPTS / "supervise"),))
        launcher = subprocess.check_output(["pgrep", "-n", "-P", str(process.pid)], text=True).strip()
        rank = int(subprocess.check_output(["pgrep", "-n", "-P", launcher], text=True))
        os.kill(rank, signal.SIGSTOP)
        os.killpg(process.pid, signal.SIGINT)
        time.sleep(3)
        os.kill(rank, signal.SIGCONT)
        self.assertIn("--resume", self.finish(process, 128 + signal.SIGUSR1))
        stopped = self.report()
        self.assertEqual(list(self.out.rglob("*.part")), [])
        self.assertEqual(len(self.series("ply")), stopped["frames"])
        self.simulate(*self.LONGER, "--resume", "--steps", "0")
        self.assertEqual(self.report()["state_hash"], stopped["state_hash"])
        self.expect_to_resume(expected)
