import unittest

from bindings import find_faults, with_listing

PARTS = {
    "a/inner.wgsl": "var<uniform> grid: Grid;\n",
    "a/outer.wgsl": '#include "a/inner.wgsl"\nvar<table> faces;\n',
}


class Bindings(unittest.TestCase):
    def test_the_list_has_what_nested_includes_bind(self) -> None:
        texts = {**PARTS, "a/main.wgsl": '// Job.\n#include "a/outer.wgsl"\n'}
        self.assertEqual(len(find_faults(texts)), 1)
        texts["a/main.wgsl"] = with_listing("a/main.wgsl", texts)
        self.assertEqual(
            texts["a/main.wgsl"], '// Job.\n// Also binds: faces, grid\n#include "a/outer.wgsl"\n'
        )
        self.assertEqual(find_faults(texts), [])

    def test_late_bindings_and_private_globals_are_faults(self) -> None:
        self.assertIn(
            "after a function", find_faults({"a.wgsl": "\nfn f() {}\nvar<uniform> late: u32;\n"})[0]
        )
        self.assertIn("private global", find_faults({"a.wgsl": "var<private> sum: f32;\n"})[0])
