"""Checks that the folders of src are the layers of docs/architecture.md, and include only those above."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
rows = [
    re.findall(r"`src/(\w+)`", line.split("|")[1]) for line in page.splitlines() if line.startswith("| `src/")
]
depths = {folder: depth for depth, row in enumerate(rows) for folder in row}
folders = {path.name for path in (ROOT / "src").iterdir() if path.is_dir()}
faults = [f"src/{name} is not both a folder and a layer" for name in folders ^ depths.keys()]
for folder in folders & depths.keys():
    for path in (ROOT / "src" / folder).rglob("*.*"):
        # The public headers, in include/myriad, are open to every layer.
        used = set(re.findall(r'^#include "(\w+)/', path.read_text(encoding="utf-8"), re.MULTILINE))
        for other in used & depths.keys() - {folder, "myriad"}:
            if depths[other] >= depths[folder]:
                faults.append(f"{path.relative_to(ROOT)} includes src/{other}, which is not above it")
sys.exit("\n".join(sorted(faults)) or None)
