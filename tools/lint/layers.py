"""Checks that the folders of src are the layers of docs/architecture.md, and include only those above them.

Each row of that table begins with one or more folders, such as `src/fluid` or `src/fluid/sph`. A file may
include its own folder and the folders of the rows above. Folders that share a row may not include each other,
which is how two methods of one subsystem are kept apart.
"""

import posixpath
import re
import sys
from pathlib import Path

SOURCES = {".cpp", ".hpp", ".wgsl"}


def read_rows(page: str) -> list[list[str]]:
    """The folders of each row of the table, as paths below src."""
    first_cells = (line.split("|")[1] for line in page.splitlines() if line.startswith("| `src/"))
    return [re.findall(r"`src/([\w/]*\w)`", cell) for cell in first_cells]


def included_folders(path: Path, src: Path) -> set[str]:
    """The folders of src that a file includes. The public headers lie elsewhere, and are open to all."""
    folders = set()
    for name in re.findall(r'^\s*#\s*include "([^"]+)"', path.read_text(encoding="utf-8"), re.MULTILINE):
        found = next((base / name for base in (path.parent, src) if (base / name).is_file()), None)
        if found is not None:
            folders.add(posixpath.normpath(found.parent.relative_to(src).as_posix()))
    return folders


def find_faults(page: str, src: Path) -> list[str]:
    rows = read_rows(page)
    listed = [folder for row in rows for folder in row]
    depths = {folder: depth for depth, row in enumerate(rows) for folder in row}
    files = [path for path in src.rglob("[!.]*") if path.suffix in SOURCES and path.parent != src]
    # A folder that holds only subfolders has nothing to check, so it needs no row.
    filled = {path.parent.relative_to(src).as_posix() for path in files}
    faults = {f"src/{name} has no row in the table of layers" for name in filled - depths.keys()}
    faults |= {f"src/{name} has a row, but is not a folder" for name in listed if not (src / name).is_dir()}
    faults |= {f"src/{name} has more than one row" for name in listed if listed.count(name) > 1}
    for path in files:
        folder = path.parent.relative_to(src).as_posix()
        for other in included_folders(path, src) - {folder}:
            if folder in depths and other in depths and depths[other] >= depths[folder]:
                faults.add(f"src/{folder}/{path.name} includes src/{other}, which is not above it")
    return sorted(faults)


if __name__ == "__main__":
    root = Path(__file__).parents[2]
    table = (root / "docs" / "architecture.md").read_text(encoding="utf-8")
    sys.exit("\n".join(find_faults(table, root / "src")) or None)
