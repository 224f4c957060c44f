"""The program on machines of its own, which are network namespaces, and what happens when one fails."""

import contextlib
import os
import shlex
import signal
import subprocess
import time
from pathlib import Path

from harness import overrides
from network import Network, inside
from test_ranks import RUN, SCRIPTS, RanksTest

DELAY = 0.001
TIMEOUT = 6
SOON = ("--rank-timeout", str(TIMEOUT), "--checkpoint-every", "0")
LONGER = overrides("simulation.duration=0.14")


class LongCluster(RanksTest):
    def setUp(self) -> None:
        super().setUp()
        self.network = self.enterContext(Network(self.folder, 3, DELAY))

    def launch(self, ranks: int, *arguments: str, wrapper: tuple[str, ...] = ()) -> subprocess.Popen[str]:
        hosts = ",".join(self.network.address(node) for node in range(ranks))
        mpirun = (
            f"mpirun --allow-run-as-root --bind-to none -n {ranks} --host {hosts} "
            "--mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include eth0 "
            f"--prtemca plm_ssh_agent {self.network.agent} --prtemca plm_ssh_no_tree_spawn 1"
        )
        command = shlex.join([*wrapper, *mpirun.split(), os.environ["MYRIAD_PROGRAM"], *RUN, *arguments])
        return self.spawn(self.network.on(0, command))

    def rank_on(self, node: int) -> list[int]:
        found = []
        for pid in self.network.processes(node):
            with contextlib.suppress(OSError):
                if Path(f"/proc/{pid}/exe").samefile(os.environ["MYRIAD_PROGRAM"]):
                    found.append(pid)
        return found

    def under_way(self, wrapper: tuple[str, ...] = ()) -> subprocess.Popen[str]:
        process = self.launch(3, *LONGER, *SOON, wrapper=wrapper)
        self.await_file(process, self.frames / "fluid_00002.ply")
        return process

    def expect_an_end(self, process: subprocess.Popen[str], message: str) -> None:
        # This is no measure of speed: without the watch, the run would never end.
        process.wait(timeout=TIMEOUT + 60)
        # MPI's daemon on a machine that is cut off still holds the pipe.
        os.set_blocking(process.stdout.fileno(), False)
        self.assertRegex(process.stdout.read(), message)
        deadline = time.monotonic() + 60
        while any(self.rank_on(node) for node in range(3)):
            self.assertLess(time.monotonic(), deadline, "a rank has outlived the run")
            time.sleep(0.1)

    def expect_to_resume(self, ranks: int, expected: object) -> None:
        self.network.cut_off.clear()
        self.simulate(*LONGER, "--resume", "--steps", "0")
        self.assertGreater(self.report()["steps"], 0)
        self.finish(self.launch(ranks, *LONGER, "--resume"))
        self.assertEqual(self.outcome(), expected)

    def test_both_solvers_write_the_run_of_one_rank(self) -> None:
        for solver in ("flip", "sph"):
            options = overrides(f"fluid.solver={solver}")
            expected = self.alone(*options)
            before = sum(self.network.bytes_from)
            self.finish(self.launch(3, *options))
            self.assertEqual(self.outcome(), expected)
            self.assertEqual(self.report()["ranks"], 3)
            self.assertGreater(sum(self.network.bytes_from) - before, self.report()["exchanged_bytes"])
            self.assertGreater(self.report()["exchanged_bytes"], 0)
            self.out.rename(self.folder / solver)

    def test_a_rank_that_dies(self) -> None:
        expected = self.alone(*LONGER)
        process = self.under_way()
        os.kill(*self.rank_on(2), signal.SIGKILL)
        self.expect_an_end(process, r"rank 2 with PID \d+ on node node2 exited on\s+signal 9")
        self.assertNotEqual(process.returncode, 0)
        self.expect_to_resume(2, expected)

    def test_a_rank_that_is_frozen(self) -> None:
        expected = self.alone(*LONGER)
        process = self.under_way()
        os.kill(*self.rank_on(0), signal.SIGSTOP)
        self.expect_an_end(process, "myriad: no answer from rank 0 on node0 for 6 s")
        self.assertNotEqual(process.returncode, 0)
        self.expect_to_resume(1, expected)

    def test_a_rank_that_is_cut_off(self) -> None:
        expected = self.alone(*LONGER)
        # mpirun itself waits until TCP gives up, which takes 30 s with this, and not a quarter of an hour.
        with inside(self.network.namespace(0)):
            Path("/proc/sys/net/ipv4/tcp_retries2").write_text("6")
        process = self.under_way()
        self.network.cut_off.add(1)
        self.expect_an_end(process, "myriad: no answer from rank 1 on node1 for 6 s")
        self.expect_to_resume(3, expected)

    def test_the_wrapper_does_not_wait_for_machines_that_are_cut_off(self) -> None:
        process = self.under_way(wrapper=(str(SCRIPTS / "supervise"),))
        self.network.cut_off.add(0)
        self.expect_an_end(process, "myriad: rank 0 on node0 is cut off")
        self.assertEqual(process.returncode, 1)
