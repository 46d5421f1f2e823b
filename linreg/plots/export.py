"""Draw a whole figure as one file that stands alone, on white."""

import io
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from linreg.plots.marks import Mark
from linreg.plots.panel import SETTINGS, Panel, plot, size
from linreg.plots.style import FONT_SIZE, LOOKS

LINE, CHARACTER = 20, 7.2  # pixels
# With no date in it, the same figure is always the same file.
UNDATED: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def labelled(panels: Sequence[Panel]) -> dict[str, Mark]:
    """Return the marks that belong in the legend, by label."""
    return {mark.label: mark for panel in panels for mark in panel.marks if mark.label}


def image(panels: Sequence[Panel], format: str, alt: str, notes: Sequence[str] = ()) -> bytes:
    """Return a file's bytes: the panels, under them the legend, and under that the notes."""
    kind = format.lower().removeprefix(".")
    if kind not in UNDATED:
        raise ValueError(f"A figure can be saved as .png, .svg or .pdf, not as {format!r}.")
    columns = len(panels) if len(panels) <= 3 else 2 if len(panels) == 4 else 3
    width, height = size(len(panels))
    width, height = width * columns, height * -(-len(panels) // columns)
    letters = int(width / CHARACTER)
    lines = [line for note in notes for line in textwrap.wrap(note, letters)]
    legend = labelled(panels)
    across = _legend_columns(list(legend), letters)
    below = LINE * (len(lines) + -(-len(legend) // across)) + 6
    height += below

    with matplotlib.style.context(["default", SETTINGS]):
        layout = ConstrainedLayoutEngine(rect=(0, below / height, 1, 1 - below / height))
        figure = Figure((width / 72, height / 72), dpi=72, layout=layout)
        plot(figure, panels, columns)
        if legend:
            key = figure.legend(
                [_swatch(mark) for mark in legend.values()],
                ["label"] * len(legend),
                loc="upper center",
                bbox_to_anchor=(0.5, below / height),
                ncols=across,
                frameon=False,
                fontsize=FONT_SIZE - 1,
                borderaxespad=0,
                columnspacing=1.2,
            )
            for text, label in zip(key.get_texts(), legend, strict=True):
                text.set_text(label)  # `legend` itself would leave out one that starts with "_"
        for i, line in enumerate(reversed(lines)):
            place = 0.5, (8 + LINE * i) / height
            figure.text(*place, line, ha="center", size=FONT_SIZE - 1)
        file = io.BytesIO()
        figure.savefig(file, format=kind, dpi=144, metadata={"Title": alt, **UNDATED[kind]})
    return file.getvalue()


def _legend_columns(labels: Sequence[str], letters: int) -> int:
    """Return the most columns that are sure to fit across a page so many letters wide."""
    widths = sorted((len(label) + 7 for label in labels), reverse=True)
    return max([1, *(n for n in range(1, len(labels) + 1) if sum(widths[:n]) <= letters)])


def _swatch(mark: Mark) -> Artist:
    look = LOOKS[mark.role]
    if mark.kind in ("points", "handle"):
        return Line2D([], [], color=look.colour, marker=look.marker, markersize=7, linestyle="")
    if mark.kind in ("area", "squares"):
        return Patch(facecolor=look.colour, alpha=min(1, mark.opacity + 0.1))
    dashes: Any = (0, look.dashes) if look.dashes and mark.kind != "contours" else "-"
    return Line2D([], [], color=look.colour, linewidth=mark.size, linestyle=dashes)
