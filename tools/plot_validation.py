"""Draws runs of the two dam breaks beside the experiments, for docs/validation.md."""

import argparse
import math
from pathlib import Path

import matplotlib.pyplot as plt
import meshio  # type: ignore[import-untyped]
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

Table = NDArray[np.float64]


def read_table(path: Path) -> Table:
    return np.loadtxt(path, delimiter=",", skiprows=1)


def compare(axes: Axes, record: Table, run: Table, title: str, marks: str = "-") -> None:
    axes.plot(run[:, 0], run[:, 1], color="tab:blue", linewidth=0.8, label="Myriad")
    axes.plot(record[:, 0], record[:, 1], marks, color="black", linewidth=1, label="Experiment")
    axes.set_title(title, loc="left")
    axes.set_xlim(0, run[-1, 0])


def draw_martin_moyce(data: Path, run: Path, picture: Path) -> None:
    width, spacing, fps = 0.05715, 0.001905, 200  # As in scenes/martin_moyce.toml
    frames = sorted((run / "frames").glob("fluid_*.ply"))
    fronts = [meshio.read(frame).points[:, 0].max() + spacing / 2 for frame in frames]
    times = np.arange(len(frames)) / fps * math.sqrt(2 * 9.81 / width)
    figure, axes = plt.subplots(figsize=(5, 3.4), layout="constrained")
    record = read_table(data / "martin_moyce_1952_front.csv")
    compare(axes, record, np.column_stack([times, np.array(fronts) / width]), "Front, x / a", "o")
    axes.set(xlabel="t √(2g / a)", ylim=(0, 6))
    axes.legend()
    figure.savefig(picture)


def draw_spheric(data: Path, run: Path, picture: Path) -> None:
    record = read_table(data / "spheric2_kleefsman_2005.csv")
    probes = read_table(run / "probes.csv")
    titles = {1: "P1, Pa", 3: "P3, Pa"}
    titles |= {9 + k: f"Height at x = {x}, m" for k, x in enumerate([1.488, 0.992, 0.496, 2.638])}
    figure, grid = plt.subplots(3, 2, figsize=(10, 7.5), layout="constrained", sharex=True)
    for axes, (column, title) in zip(grid.flat, titles.items(), strict=True):
        compare(axes, record[:, [0, column]], probes[:, [0, column]], title)
        axes.set_ylim((-1000, 14000) if column < 9 else (0, 0.6))
    grid[0, 1].legend()
    figure.supxlabel("Time, s")
    figure.savefig(picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the experiments' records")
    parser.add_argument("--martin-moyce", type=Path, metavar="DIR", help="a run of that scene")
    parser.add_argument("--spheric", type=Path, metavar="DIR", help="a run of that scene")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs" / "images")
    arguments = parser.parse_args()
    if arguments.martin_moyce:
        draw_martin_moyce(arguments.data, arguments.martin_moyce, arguments.out / "martin_moyce.png")
    if arguments.spheric:
        draw_spheric(arguments.data, arguments.spheric, arguments.out / "spheric2.png")


if __name__ == "__main__":
    main()
