"""Checks that each shader lists all its bindings at its top, and keeps no value in a private global.

A shader is a WGSL file that no other includes. It declares its own bindings before its first function, and
names those of the files that it includes in a comment, which `--fix` writes.
"""

import re
import sys
import textwrap
from pathlib import Path

BINDING = re.compile(r"^(?:@dynamic )?var<(?:storage|uniform|table|plane|volume)[^>]*> (\w+)", re.MULTILINE)
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
LISTING = re.compile(r"^// Also binds: .*\n(?://   .*\n)*", re.MULTILINE)


def reachable(name: str, texts: dict[str, str], seen: set[str]) -> set[str]:
    for other in INCLUDE.findall(texts[name]):
        if other not in seen:
            seen.add(other)
            reachable(other, texts, seen)
    return seen


def with_listing(name: str, texts: dict[str, str]) -> str:
    """The shader's text, with a true list of its included bindings before its first #include or #if."""
    names = sorted(
        {found for other in reachable(name, texts, set()) for found in BINDING.findall(texts[other])}
    )
    lines = textwrap.wrap(", ".join(names), 120, initial_indent="// Also binds: ", subsequent_indent="//   ")
    listing = "".join(f"{line}\n" for line in lines)
    return re.sub(r"^(?=#)", listing, LISTING.sub("", texts[name]), count=1, flags=re.MULTILINE)


def shaders_among(texts: dict[str, str]) -> list[str]:
    included = {other for text in texts.values() for other in INCLUDE.findall(text)}
    return sorted(name for name in texts.keys() - included if not name.startswith("myriad/"))


def find_faults(texts: dict[str, str]) -> list[str]:
    faults = [f"{name} has a private global" for name, text in texts.items() if "var<private>" in text]
    for name, text in texts.items():
        if BINDING.search(re.split(r"^fn ", text, maxsplit=1, flags=re.MULTILINE)[-1]) and "\nfn " in text:
            faults.append(f"{name} declares a binding after a function")
    stale = [name for name in shaders_among(texts) if with_listing(name, texts) != texts[name]]
    return faults + [f"{name} does not list its bindings; run tools/lint/bindings.py --fix" for name in stale]


if __name__ == "__main__":
    src = Path(__file__).parents[2] / "src"
    files = {
        path.relative_to(src).as_posix(): path.read_text(encoding="utf-8") for path in src.rglob("*.wgsl")
    }
    if sys.argv[1:] == ["--fix"]:
        for shader in shaders_among(files):
            if (fixed := with_listing(shader, files)) != files[shader]:
                files[shader] = fixed
                (src / shader).write_text(fixed, encoding="utf-8")
    sys.exit("\n".join(find_faults(files)) or None)
