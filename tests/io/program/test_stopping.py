"""However a run is asked to stop, it leaves a checkpoint, a report and a video that plays."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from harness import ProgramTest, overrides
from test_video import VIDEO, decode

ENDLESS = [*VIDEO, *overrides("simulation.duration=1000", "fluid.solver=sph")]


def descendants(pid):
    children = [
        int(word)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for word in (task / "children").read_text().split()
    ]
    return [found for child in children for found in (*descendants(child), child)]


class Stopping(ProgramTest):
    def start(self, *launcher, **options):
        command = [*launcher, os.environ["MYRIAD_PROGRAM"], "run", "scene.toml", "--out", "out", *ENDLESS]
        process = subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        while not (self.out / "video.new.mp4.part").exists():
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        return process

    def expect_a_whole_stop(self, process, number):
        self.assertEqual(process.wait(), 128 + number)
        report = self.report()
        self.assertEqual(report["status"], "stopped")
        self.assertEqual(len(decode(self.out / "video.mp4")), report["frames"])
        self.assertEqual(sorted(self.files()), ["checkpoint.myriad", "report.json", "video.mp4"])
        self.simulate(*ENDLESS, "--resume", "--steps", "1")
        self.assertEqual(self.report()["state_hash"], report["state_hash"])
        shutil.rmtree(self.out)

    def test_two_signals_in_a_row(self):
        for number in (signal.SIGTERM, signal.SIGINT):
            process = self.start()
            for _ in range(2):
                process.send_signal(number)
                time.sleep(0.001)
            self.expect_a_whole_stop(process, number)

    def test_a_signal_to_every_process_of_the_job(self):
        for number in (signal.SIGTERM, signal.SIGHUP):
            process = self.start()
            helpers = descendants(process.pid)
            self.assertTrue(helpers)
            for pid in helpers:
                os.kill(pid, number)
            time.sleep(0.3)
            process.send_signal(number)
            self.expect_a_whole_stop(process, number)

    def test_a_hang_up_under_nohup_stops_nothing(self):
        process = self.start("nohup")
        process.send_signal(signal.SIGHUP)
        process.send_signal(signal.SIGTERM)
        self.expect_a_whole_stop(process, signal.SIGTERM)

    def test_the_checkpoint_does_not_wait_for_an_encoder_that_fails_and_no_picture_is_lost(self):
        program = self.folder / "ffmpeg"
        program.write_text(
            '#!/bin/sh\ncase "$*" in *-encoders) echo "V mpeg4 MPEG-4";; *) cat >/dev/null; exit 1;; esac\n'
        )
        program.chmod(0o755)
        self.simulate(*VIDEO, "--steps", "4")
        whole = self.folder / "whole"
        self.out.rename(whole)
        broken = {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"}
        self.simulate(*VIDEO, "--steps", "4", status=1, env=broken)
        stopped = self.report()["steps"]
        shutil.copy(self.out / "checkpoint.myriad", whole)
        self.myriad("run", "scene.toml", "--out", whole, *VIDEO, "--resume", "--steps", "1")

        self.simulate(*VIDEO, "--resume")
        self.assertEqual(len(decode(self.out / "video.mp4")), 4)
        self.assertEqual(sorted(self.files()), ["checkpoint.myriad", "report.json", "video.mp4"])
        self.out = whole
        self.assertEqual((self.report()["steps"], stopped), (4, 4))
