"""Draw one panel for a web page, as SVG that takes any size and follows the page's theme.

The SVG's own box is the inside of the axes, and the labels stand in its padding. Places are
percentages of that box and sizes are in ems, so text stays readable however small the panel is.
"""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from linreg.plots import shapes, ticks
from linreg.plots.panel import SETTINGS, Panel, set_limits, too_heavy
from linreg.plots.style import FONT_SIZE

#: The shortest that figure.css makes the axes, in pixels. The ticks must fit even then.
NARROWEST, LOWEST = 240, 100
LETTER, LINE = 0.6, 1.25  # ems
LETTERS = 42  # in one line of a label, on a phone


@dataclass(frozen=True)
class Drawing:
    """A panel's SVG, and the limits and kind of each axis."""

    svg: str
    scales: dict[str, Any]


def draw(panel: Panel, count: int, live: Collection[int] = ()) -> Drawing:
    """Draw one of `count` panels. An explorer will replace the marks numbered in `live`."""
    with matplotlib.style.context(["default", SETTINGS]):
        figure = Figure(dpi=72)
        axes = figure.add_axes((0, 0, 1, 1))
        set_limits(axes, panel)
        ratio = 1 / axes.get_data_ratio() if panel.equal else 1.55 if count == 1 else 1.35
        width = min(380 if count == 1 else 300, 300 * ratio)
        figure.set_size_inches(width / 72, max(1, width / ratio) / 72)
        images = too_heavy(axes, panel, count)
        marks = [shapes.draw(axes, mark, images.get(i)) for i, mark in enumerate(panel.marks)]
    body = "".join(
        f'<g class="linreg-live">{mark}</g>' if i in live else mark for i, mark in enumerate(marks)
    )
    # A rigid panel keeps its shape. Another is flattened where the screen is short.
    still = [mark.kind for i, mark in enumerate(panel.marks) if i not in live]
    rigid = panel.equal or "squares" in still
    least = min(NARROWEST, LOWEST * ratio), min(LOWEST, NARROWEST / ratio)
    frame, padding = _frame(axes, panel, *(least if rigid else (NARROWEST, LOWEST)))
    sides = " ".join(f"{side:.3g}em" for side in padding)
    style = f"--ratio:{ratio:.4g};--labels:{padding[0] + padding[2]:.3g}em;padding:{sides}"
    scales = {
        "x": {"limits": axes.get_xlim(), "log": "x" in panel.log},
        "y": {"limits": axes.get_ylim(), "log": "y" in panel.log},
    }
    kind = ' class="linreg-rigid"' * rigid
    return Drawing(f'<svg{kind} style="{style}">{frame}{body}</svg>', scales)


def _frame(
    axes: Axes, panel: Panel, narrowest: float, lowest: float
) -> tuple[str, Sequence[float]]:
    """Return the axes, grid and labels, and the ems that they need on top, right, below, left."""
    title, xlabel, ylabel = (
        textwrap.wrap(words, LETTERS, drop_whitespace=False)
        for words in (panel.title, panel.xlabel, panel.ylabel)
    )
    if not (xlabel or ylabel):
        heading = _lines(title, 'class="linreg-title"', "0", 0.5 - LINE * len(title))
        return heading, (0.3 + LINE * len(title), 0, 0.3, 0)

    across = _ticks(axes, panel, "x", narrowest)
    up = _ticks(axes, panel, "y", lowest)
    overhangs = [(share, _width(label) / 2) for share, label in across.items()]
    room = narrowest / FONT_SIZE
    left = max([0.6 + _width(label) for label in up.values()] + [0.6])
    left = max([left] + [half - share * room for share, half in overhangs])
    right = max([0.6] + [half - (1 - share) * room for share, half in overhangs])
    depth = LINE * max([1] + [label.count("\n") + 1 for label in across.values()])
    top = 0.7 + LINE * (len(title) + len(ylabel))

    grid, under, beside = [], [], []
    for share, label in across.items():
        x = f"{100 * share:.2f}%"
        grid.append(f'<line x1="{x}" x2="{x}" y2="100%"/>')
        under.append(_lines(label.split("\n"), 'y="100%" text-anchor="middle"', x, LINE))
    for share, label in up.items():
        y, rows = f"{100 - 100 * share:.2f}%", label.split("\n")
        grid.append(f'<line y1="{y}" y2="{y}" x2="100%"/>')
        first = 0.35 - LINE * (len(rows) - 1) / 2
        beside.append(_lines(rows, f'y="{y}" text-anchor="end"', "-0.45em", first))
    if any(mark.kind == "contours" for mark in panel.marks):
        grid = []  # it would pass for more contours
    edge = f"{-left:.3g}em"
    frame = (
        f'<g class="linreg-grid">{"".join(grid)}</g>'
        '<g class="linreg-axes"><line y2="100%"/><line y1="100%" y2="100%" x2="100%"/></g>'
        + _lines(title, 'class="linreg-title"', edge, 1 - top)
        + f'<g class="linreg-ticks">{"".join(under)}</g>'
        + _lines(xlabel, 'y="100%" text-anchor="middle"', "50%", depth + LINE)
        + f'<g class="linreg-ticks">{"".join(beside)}</g>'
        + _lines(ylabel, 'y="0"', edge, 1 - top + LINE * len(title))
    )
    return frame, (top, right, depth + LINE * len(xlabel) + 0.35, left)


def _ticks(axes: Axes, panel: Panel, name: str, length: float) -> dict[float, str]:
    """Return the labels on one axis, by the share of its length at which each stands."""
    limits = axes.get_xlim() if name == "x" else axes.get_ylim()
    chosen = ticks.choose(limits, panel.scale(name), length, across=name == "x")
    warp = np.log if name in panel.log else np.asarray
    low, high = warp(limits)
    return {float((warp(at) - low) / (high - low)): label for at, label in chosen.items()}


def _width(label: str) -> float:
    return LETTER * max(map(len, label.split("\n")))


def _lines(lines: Sequence[str], attributes: str, x: str, drop: float) -> str:
    """Write lines of text, the first of them `drop` ems below its place."""
    if not lines:
        return ""
    more = "".join(f'<tspan x="{x}" dy="{LINE}em">{escape(line)}</tspan>' for line in lines[1:])
    return f'<text {attributes} x="{x}" dy="{drop:.3g}em">{escape(lines[0])}{more}</text>'
