"""What the first release computed and saved, with the scenes and hashes in fixtures/version1.

A checkpoint must open to its recorded state on any device. Steps round as the device does, so the hashes that
follow them are compared only on the adapter that they were recorded on.

Scenes with bodies have no hashes, since another solver steps them now. Their records are compared one by one
in world/version1_test.cpp. Those with water have none after their steps, since the SPH's method has changed.
"""

import json
import shutil
from pathlib import Path

from harness import ProgramTest, overrides
from test_ranks import MPIRUN

FIXTURES = Path(__file__).parent / "fixtures" / "version1"
RECORDED = json.loads((FIXTURES / "recorded.json").read_text())
RECORDING_ADAPTER = "llvmpipe (LLVM 23.1.1, 256 bits)"


class Recorded(ProgramTest):
    def run_scene(self, name, precision, *arguments, launcher=()):
        scene = overrides(f"simulation.precision={precision}")
        # The scenes name no solver. A checkpoint must bring its own.
        if "--resume" not in arguments and "[fluid]" in (FIXTURES / f"{name}.toml").read_text():
            scene += overrides("fluid.solver=sph")
        self.myriad("run", FIXTURES / f"{name}.toml", "--out", "out", *scene, *arguments, launcher=launcher)
        return self.report()

    def expect_final_hash(self, report, recorded):
        self.assertEqual(report["status"], "finished")
        if report["adapter"] == RECORDING_ADAPTER and "final_hash" in recorded:
            self.assertEqual(report["state_hash"], recorded["final_hash"])

    def lay_out_checkpoint(self, name, precision):
        self.out.mkdir()
        shutil.copy(FIXTURES / f"{name}_{precision}.myriad", self.out / "checkpoint.myriad")
        for table in FIXTURES.glob(f"{name}_{precision}.*.csv"):
            shutil.copy(table, self.out / table.name.split(".", 1)[1])

    def each_case(self):
        for name, precisions in RECORDED.items():
            for precision, recorded in precisions.items():
                shutil.rmtree(self.out, ignore_errors=True)
                yield name, precision, recorded


class Checkpoints(Recorded):
    def test_each_checkpoint_opens_whole(self):
        for name, precision, recorded in self.each_case():
            with self.subTest(name=name, precision=precision):
                self.lay_out_checkpoint(name, precision)
                saved = recorded["saved"]
                report = self.run_scene(name, precision, "--resume", "--steps", str(saved["steps"]))
                self.assertEqual({key: report[key] for key in saved}, saved)

    def test_a_checkpoint_goes_on_with_the_settings_that_it_ran_with(self):
        then = overrides("fluid.smoothing=1.3", "fluid.artificial_viscosity=0.01", "domain.wall_law=false")
        hashes = set()
        for settings in ([], then):
            shutil.rmtree(self.out, ignore_errors=True)
            self.lay_out_checkpoint("dam", "f32")
            hashes.add(self.run_scene("dam", "f32", "--resume", *settings)["state_hash"])
        self.assertEqual(len(hashes), 1)


class LongCheckpoints(Recorded):
    def test_each_checkpoint_goes_on(self):
        for name, precision, recorded in self.each_case():
            with self.subTest(name=name, precision=precision):
                self.lay_out_checkpoint(name, precision)
                self.expect_final_hash(self.run_scene(name, precision, "--resume"), recorded)


class LongScenes(Recorded):
    def test_each_scene_gives_its_hash(self):
        for name, precision, recorded in self.each_case():
            if "final_hash" not in recorded:
                continue
            with self.subTest(name=name, precision=precision):
                self.expect_final_hash(self.run_scene(name, precision), recorded)

    def test_chunks_pages_and_ranks_give_it_too(self):
        for name, arguments, ranks, shown_by in (
            ("channel", ["--max-binding", "64KiB"], 1, "chunks"),
            ("channel", ["--max-allocated", "1MB"], 1, "paged_bytes"),
            ("mixed", ["--max-binding", "64KiB"], 1, "chunks"),
            ("mixed", [], 2, "exchanged_bytes"),
            ("sleep", [], 2, "exchanged_bytes"),
        ):
            with self.subTest(name=name, arguments=arguments, ranks=ranks):
                if ranks > 1 and not shutil.which("mpirun"):
                    self.skipTest("needs mpirun")
                launcher = [*MPIRUN, "-n", str(ranks)] if ranks > 1 else []
                report = self.run_scene(name, "f32", "--overwrite", *arguments, launcher=launcher)
                self.assertGreater(report[shown_by], 1)
                self.assertEqual(
                    report["state_hash"], self.run_scene(name, "f32", "--overwrite")["state_hash"]
                )
