import json
import os
import subprocess

from harness import ProgramTest, overrides

WIDTH, HEIGHT = 96, 64
SMALL = overrides("simulation.dimensions=2", f"view.size=[{WIDTH},{HEIGHT}]")
VIDEO = [*SMALL, *overrides("output.formats=[mp4]")]


def decode(path):
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    pixels = subprocess.run(command, capture_output=True, check=True).stdout
    size = 3 * WIDTH * HEIGHT
    return [pixels[first : first + size] for first in range(0, len(pixels), size)]


def describe(path):
    command = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["streams"][0]


def distance(one, other):
    return sum(abs(a - b) for a, b in zip(one, other, strict=True)) / len(one)


class Video(ProgramTest):
    def with_ffmpeg(self, script):
        program = self.folder / "ffmpeg"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        return {**os.environ, "PATH": str(self.folder)}

    def test_holds_each_picture_once_across_a_resume(self):
        scene = [*SMALL, *overrides("output.formats=[mp4,png]", "simulation.fps=20")]
        video = self.out / "video.mp4"
        self.simulate(*scene, *overrides("simulation.duration=0.1"))
        early = (self.out / "checkpoint.myriad").read_bytes()
        self.simulate(*scene, *overrides("simulation.duration=0.15"), "--resume")
        # As if it had been killed between the video and the checkpoint.
        (self.out / "checkpoint.myriad").write_bytes(early)
        self.simulate(*scene, *overrides("simulation.duration=0.25"), "--resume")

        pictures = decode(self.frames / "view_%05d.png")
        frames = decode(video)
        self.assertEqual((len(frames), len(pictures)), (6, 6))
        for index, frame in enumerate(frames):
            distances = [distance(frame, picture) for picture in pictures]
            self.assertEqual(distances.index(min(distances)), index)
            self.assertLess(min(distances), 6)
        self.assertAlmostEqual(float(describe(video)["duration"]), 6 / 20, places=3)
        self.assertEqual(list(self.out.glob("*.part")), [])

        video.unlink()
        longer = overrides("simulation.duration=0.3")
        self.assertIn("video.mp4 is missing", self.simulate(*scene, *longer, "--resume", status=2).stderr)

    def test_takes_any_folder_and_an_odd_size(self):
        name = "-a 'b' $(c); d:e?#"
        self.myriad("run", "scene.toml", f"--out={name}", *VIDEO, *overrides("view.size=[33,7]"))
        stream = describe(self.folder / name / "video.mp4")
        self.assertEqual((stream["width"], stream["height"], stream["nb_frames"]), (34, 16, "4"))

    def test_refuses_a_size_that_the_encoder_cannot_take(self):
        for encoder, fits, too_large in (
            ("libopenh264", "4096,2304", "4096,2320"),
            ("mpeg4", "8190,16", "8191,16"),
        ):
            environment = self.with_ffmpeg(f'echo "V {encoder} video"')
            self.myriad("check", "scene.toml", *VIDEO, *overrides(f"view.size=[{fits}]"), env=environment)
            for command in (["check"], ["run", "--out", "out"]):
                large = overrides(f"view.size=[{too_large}]")
                result = self.myriad(*command, "scene.toml", *VIDEO, *large, status=2, env=environment)
                self.assertRegex(result.stderr, f"view.size.*{encoder}")
        self.assertFalse(self.out.exists())

    def test_keeps_a_video_that_is_there(self):
        self.out.mkdir()
        (self.out / "video.mp4").write_text("mine")
        self.assertIn("--overwrite", self.simulate(*VIDEO, status=2).stderr)
        self.assertEqual(self.files(), {"video.mp4": b"mine"})

    def test_says_before_the_run_that_ffmpeg_is_missing_or_of_no_use(self):
        for script, cause in (
            (None, "none on the PATH"),
            ("echo", "libx264"),
            ("echo broken; exit 3", "broken"),
        ):
            environment = self.with_ffmpeg(script) if script else {**os.environ, "PATH": str(self.folder)}
            self.assertIn(cause, self.simulate(*VIDEO, status=2, env=environment).stderr)
            self.assertFalse(self.out.exists())

    def test_passes_on_why_ffmpeg_failed(self):
        script = 'case "$*" in *-encoders) echo "V mpeg4 MPEG-4";; *) echo no space >&2; exit 1;; esac'
        self.assertIn("no space", self.simulate(*VIDEO, status=1, env=self.with_ffmpeg(script)).stderr)
        self.assertEqual(self.report()["status"], "failed")
