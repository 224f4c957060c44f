"""The layer lint, on small trees of its own."""

import tempfile
import unittest
from pathlib import Path

from layers import find_faults

TABLE = """
| `src/space/store` | Particles |
| `src/fluid` | What the methods share |
| `src/fluid/sph`, `src/fluid/flip` | The methods |
"""
FOLDERS = ("space/store", "fluid", "fluid/sph", "fluid/flip")


class Layers(unittest.TestCase):
    def faults(self, folder: str, included: str, table: str = TABLE) -> list[str]:
        src = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in (*FOLDERS, folder):
            (src / name).mkdir(parents=True, exist_ok=True)
            (src / name / "a.hpp").touch()
        (src / folder / "b.cpp").write_text(f'#include "{included}"\n')
        return find_faults(table, src)

    def test_a_file_may_include_its_own_folder_those_above_and_public_headers(self) -> None:
        for included in ("fluid/sph/a.hpp", "fluid/a.hpp", "space/store/a.hpp", "myriad/world.hpp"):
            self.assertEqual(self.faults("fluid/sph", included), [])

    def test_a_folder_may_not_include_its_subfolder(self) -> None:
        fault = "src/fluid/b.cpp includes src/fluid/sph, which is not above it"
        for included in ("fluid/sph/a.hpp", "sph/a.hpp"):
            self.assertEqual(self.faults("fluid", included), [fault])

    def test_folders_of_one_row_may_not_include_each_other(self) -> None:
        self.assertEqual(len(self.faults("fluid/sph", "fluid/flip/a.hpp")), 1)
        self.assertEqual(len(self.faults("fluid/flip", "../sph/a.hpp")), 1)

    def test_the_table_lists_each_folder_once(self) -> None:
        self.assertEqual(
            self.faults("space/grid", "a.hpp", TABLE + "| `src/fluid`, `src/gone` | More |"),
            [
                "src/fluid has more than one row",
                "src/gone has a row, but is not a folder",
                "src/space/grid has no row in the table of layers",
            ],
        )
