"""The job script, against stand-ins for the commands of Slurm."""

import os
import shlex
import signal
import subprocess

from harness import overrides
from test_ranks import MPIRUN, SCRIPTS, RanksTest

SCRIPT = SCRIPTS / "myriad.sbatch"
JOB = "4711"


class SlurmTest(RanksTest):
    def setUp(self) -> None:
        super().setUp()
        self.commands = self.folder / "commands"
        self.commands.mkdir()
        self.stand_in("scontrol", 'echo "$*" >>requests')

    def stand_in(self, name: str, script: str) -> None:
        (self.commands / name).write_text(f"#!/usr/bin/env bash\n{script}\n")
        (self.commands / name).chmod(0o755)

    def submit(self, *options: str) -> subprocess.Popen[str]:
        variables = {
            "PATH": f"{self.commands}:{os.environ['PATH']}",
            "SLURM_JOB_ID": JOB,
            "MYRIAD": os.environ["MYRIAD_PROGRAM"],
        }
        return self.spawn([str(SCRIPT), "scene.toml", "out", *options], env=os.environ | variables)

    def warn_of_the_limit(self, job: subprocess.Popen[str]) -> None:
        """As the script asks for it: B: means its own shell, and no other process."""
        name = SCRIPT.read_text().split("#SBATCH --signal=B:")[1].split("@")[0]
        job.send_signal(signal.Signals[f"SIG{name}"])

    def requests(self) -> list[str]:
        path = self.folder / "requests"
        return path.read_text().splitlines() if path.exists() else []


class Script(SlurmTest):
    def turn(self, report: str, status: int, expected: int) -> str:
        """The run waits for the signal, and then leaves this report and this status."""
        self.stand_in(
            "srun",
            f"stop() {{ echo {shlex.quote(report)} >out/report.json; exit {status}; }} && trap stop USR1\n"
            "mkdir -p out && touch started && while true; do sleep 0.01; done",
        )
        job = self.submit()
        self.await_file(job, self.folder / "started")
        (self.folder / "started").unlink()
        self.warn_of_the_limit(job)
        return self.finish(job, expected)

    def test_only_a_run_that_stopped_further_on_is_queued_again(self) -> None:
        stopped = '{\n  "status": "stopped",\n  "steps": 12,\n}'
        self.turn(stopped, 138, 0)
        self.assertIn("no step", self.turn(stopped, 138, 1))
        self.assertIn("failed", self.turn('{\n  "status": "failed",\n  "steps": 20,\n}', 1, 1))
        self.turn('{\n  "status": "finished",\n  "steps": 30,\n}', 0, 0)
        self.assertEqual(self.requests(), [f"requeue {JOB}"])

    def test_a_failure_before_the_limit_is_the_status_of_the_job(self) -> None:
        self.stand_in("srun", "exit 2")
        self.finish(self.submit(), 2)
        self.assertEqual(self.requests(), [])

    def test_options_that_would_lose_the_run_are_refused(self) -> None:
        self.stand_in("srun", "touch started")
        for option in ("--overwrite", "--no-checkpoints", "--out"):
            self.assertIn(option, self.finish(self.submit(option), 2))
        self.assertFalse((self.folder / "started").exists())


class LongJob(SlurmTest):
    def test_a_job_of_three_turns_writes_the_run_of_one(self) -> None:
        longer = overrides("simulation.duration=0.3")
        expected = self.alone(*longer)
        self.stand_in("srun", f'while [[ $1 == --* ]]; do shift; done\nexec {shlex.join(MPIRUN)} -n 2 "$@"')
        frames = 0
        for _ in range(2):
            job = self.submit(*longer)
            self.await_file(job, self.frames / f"fluid_{frames + 1:05}.ply")
            self.warn_of_the_limit(job)
            self.finish(job)
            self.assertEqual(self.report()["status"], "stopped")
            frames = self.report()["frames"]
        self.finish(self.submit(*longer))
        self.assertEqual(self.requests(), [f"requeue {JOB}"] * 2)
        self.assertEqual(self.outcome(), expected)
