"""Drives `myriad view` on an X server of its own, as a user would."""

import os
import shutil
import struct
import subprocess
import time
import unittest

from harness import ProgramTest, overrides

WIDTH, HEIGHT = 400, 300
PATIENCE = 300  # s, after which something has hung

# Seen from above, and with no gravity, so that nothing moves unless the mouse moves it.
ADRIFT = """\
[simulation]
duration = 1
gravity = [0, 0, 0]

[domain]
min = [0, 0, 0]
max = [1, 1, 0.5]

[view]
eye = [0.5, 0.5, 2.5]
target = [0.5, 0.5, 0]
shadows = false
"""
WATER = """
[fluid]
spacing = 0.05
sound_speed = 10

[[fluid.volumes]]
box = { min = [0.4, 0.4, 0.1], max = [0.6, 0.6, 0.2] }
"""
CLOTH = """
[[cloths]]
sheet = { corner = [0.4, 0.4, 0.2], u = [0.2, 0, 0], v = [0, 0.2, 0], spacing = 0.05 }
stretch_stiffness = 5
"""


class NoDisplay(ProgramTest):
    def test_says_so_and_points_to_run(self):
        environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        message = self.myriad("view", "scene.toml", status=2, env=environment).stderr
        self.assertRegex(message, "no display.*myriad run")


@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"), "needs Xvfb and xdotool")
class Viewer(ProgramTest):
    def start(self, command, **options):
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, text=True, **options))
        self.addCleanup(process.terminate)
        return process

    def open(self):
        """Paused, and with the panel hidden. Returns the first picture of a run, which it then shows."""
        size = overrides(f"view.size=[{WIDTH},{HEIGHT}]")
        self.simulate("--steps", "0", *size, *overrides("output.formats=[png]"))
        decode = ["ffmpeg", "-v", "error", "-i", self.frames / "view_00000.png", "-f", "rawvideo"]
        start = subprocess.run([*decode, "-pix_fmt", "bgr24", "-"], capture_output=True, check=True).stdout

        screen = [
            "-screen",
            "0",
            f"{WIDTH}x{HEIGHT}x24",
            "-fbdir",
            ".",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
        ]
        server = self.start(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE)
        self.environment = {**os.environ, "DISPLAY": ":" + server.stdout.readline().strip()}
        command = [os.environ["MYRIAD_PROGRAM"], "view", "scene.toml", *size, "--paused"]
        self.viewer = self.start(command, env=self.environment)
        self.send("mousemove", WIDTH - 20, HEIGHT - 20)
        self.wait_until(lambda: len(set(self.picture())) > 100)
        self.wait_until(lambda: self.picture()[: len(start) // 4] != start[: len(start) // 4])  # The panel
        self.expect(start, "key", "h")
        return start

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def picture(self):
        """Three bytes a pixel: blue, green and red."""
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        (header,), (colours,) = struct.unpack_from(">I", dump), struct.unpack_from(">I", dump, 76)
        pixels = bytearray(dump[header + 12 * colours :])
        del pixels[3::4]
        return pixels

    def colour_at(self, x, y):
        first = 3 * (WIDTH * y + x)
        return self.picture()[first : first + 3]

    def wait_until(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            self.assertIsNone(self.viewer.poll(), "the viewer has ended")
            self.assertLess(time.monotonic(), deadline, "the picture never came")
            time.sleep(0.05)

    def expect(self, picture, *words):
        self.send(*words)
        self.wait_until(lambda: self.picture() == picture)

    def expect_change(self, *words):
        before = self.picture()
        self.send(*words)
        self.wait_until(lambda: self.picture() != before)

    def quit(self):
        self.send("key", "q")
        self.assertEqual(self.viewer.wait(PATIENCE), 0)

    def test_keys_and_the_mouse_change_the_picture_and_change_it_back(self):
        start = self.open()
        for button in (1, 2, 3):
            self.expect_change("mousedown", button, "mousemove_relative", "--", -30, -10, "mouseup", button)
            self.expect(start, "key", "f")
        for there, back in ((("click", 4), "f"), (("key", "k"), "k"), (("key", "s"), "r")):
            self.expect_change(*there)
            self.expect(start, "key", back)
        self.expect_change("key", "c")
        self.expect_change("key", "c")
        self.expect(start, "key", "c")
        self.expect_change("key", "space")
        self.expect(start, "key", "space", "r")
        self.quit()

    def drag_the_middle_of(self, scene):
        (self.folder / "scene.toml").write_text(ADRIFT + scene)
        start = self.open()
        self.send("key", "space")
        beside = (WIDTH // 2 + 45, HEIGHT // 2)
        floor = self.colour_at(*beside)
        self.send("mousemove", WIDTH // 2, HEIGHT // 2, "mousedown", 1, "mousemove_relative", 90, 0)
        self.wait_until(lambda: self.colour_at(*beside) != floor)
        self.expect(start, "mouseup", 1, "key", "space", "r")  # So it was not the camera that moved.
        self.quit()

    def test_the_mouse_stirs_water(self):
        self.drag_the_middle_of(WATER)

    def test_the_mouse_drags_cloth(self):
        self.drag_the_middle_of(CLOTH)
