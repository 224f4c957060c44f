"""The table of errors and the plots of docs/validation.md."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

HEADER = "| Figure | Error | Bound | Device |\n|---|---|---|---|\n"


@dataclass
class Error:
    figure: str
    error: float | None  # None if it was not a number
    bound: float
    unit: str  # Empty for a share


@dataclass
class Curve:
    picture: str
    title: str
    axis: str
    rows: list[list[float]]  # The place along the axis, the reference's value and Myriad's


def amount(low: float, high: float, unit: str) -> str:
    """A range, in which what is tiny beside the other end loses its digits."""
    ends = np.array([low, high]) * (1 if unit else 100)
    digits = 2 - int(np.floor(np.log10(np.nan_to_num(np.abs(ends).max()) or 1)))
    texts = [
        np.format_float_positional(round(end, digits) + 0.0, trim="-", sign=bool(low < 0)) for end in ends
    ]
    return " to ".join(dict.fromkeys(texts)).replace("-", "\N{MINUS SIGN}") + (f" {unit}" if unit else "%")


def row_of(errors: list[Error], adapter: str) -> str:
    first = errors[0]
    values = np.array([error.error for error in errors], dtype=float)
    measured = amount(values.min(), values.max(), first.unit)
    if not all(abs(value) <= error.bound for value, error in zip(values, errors, strict=True)):
        measured = f"**{measured}: missed**"
    return f"| {first.figure} | {measured} | {amount(first.bound, first.bound, first.unit)} | {adapter} |"


def rewrite_table(page: Path, errors: list[Error], adapter: str, keep_others: bool) -> None:
    before, rest = page.read_text(encoding="utf-8").split(HEADER)
    table, after = rest.split("\n\n", 1)
    rows = {row.split(" | ")[0].removeprefix("| "): row for row in table.splitlines() if keep_others}
    by_figure = defaultdict(list)
    for error in errors:
        by_figure[error.figure].append(error)
    rows |= {figure: row_of(group, adapter) for figure, group in by_figure.items()}
    page.write_text(before + HEADER + "\n".join(rows.values()) + "\n\n" + after, encoding="utf-8")


def draw_curve(axes: Axes, curve: Curve) -> None:
    places, reference, simulated = np.array(curve.rows, dtype=float).T
    axes.plot(places, simulated, color="tab:blue", linewidth=0.9, label="Myriad")
    axes.plot(
        places,
        reference,
        "o" if len(places) < 50 else "-",
        color="black",
        linewidth=1,
        markersize=4,
        label="Record",
    )
    # The reference sets the scale, since unfiltered pressures spike far above it.
    margin = 0.25 * np.ptp(reference)
    axes.set_ylim(
        max(axes.get_ylim()[0], reference.min() - margin), min(axes.get_ylim()[1], reference.max() + margin)
    )
    axes.set_title(curve.title[0].upper() + curve.title[1:], loc="left")
    axes.set_xlabel(curve.axis)


def draw_pictures(curves: list[Curve], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for picture in {curve.picture for curve in curves}:
        panels = [curve for curve in curves if curve.picture == picture]
        columns, rows = min(len(panels), 2), (len(panels) + 1) // 2
        figure = Figure(figsize=(5 * columns, 1 + 2.3 * rows), layout="constrained")
        for index, curve in enumerate(panels):
            draw_curve(figure.add_subplot(rows, columns, index + 1), curve)
        figure.axes[-1].legend()
        figure.savefig(folder / f"{picture}.png")
