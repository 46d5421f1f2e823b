"""A figure as HTML: panels that stack on a narrow screen, a legend and a caption."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from linreg.plots import export, notebook
from linreg.plots.marks import Mark
from linreg.plots.panel import Panel
from linreg.plots.style import LOOKS, MARKERS, paint
from linreg.plots.svg import Drawing, draw


def source(package: str, *names: str) -> str:
    """Return scripts or styles for a page, without their indentation and whole-line comments."""
    text = "\n".join(files(package).joinpath(name).read_text("utf-8") for name in names)
    return re.sub(r"(?m)^\s*(//.*\n|/\*.*\*/\n)?", "", text)


CSS = source("linreg.plots", "figure.css")
STYLE = f'<style data-linreg="figure">{CSS}</style>'

# MathJax would otherwise typeset a label that holds two dollar signs.
CLASSES = "linreg-figure mathjax_ignore tex2jax_ignore"


class Figure:
    """Panels side by side, shown when they are the last value of a notebook cell.

    Parameters
    ----------
    *panels : Panel
        Marks that have a label are listed in a legend below them.
    caption : str
        What the reader should see in the figure.
    alt : str
        What the figure shows, for a reader who cannot see it.
    """

    def __init__(self, *panels: Panel, caption: str, alt: str) -> None:
        self.panels, self.caption, self.alt = panels, caption, alt

    def image(self, format: str = "png") -> bytes:
        """Return what `save` would write, as ``"png"``, ``"svg"`` or ``"pdf"``."""
        return export.image(self.panels, format, self.alt)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the panels and their legend to a .png, .svg or .pdf file."""
        Path(path).write_bytes(self.image(Path(path).suffix))

    def __repr__(self) -> str:
        return f"<Figure: {self.alt}>"

    def _repr_html_(self) -> str:
        drawings = [draw(panel, len(self.panels)) for panel in self.panels]
        return (
            f'<figure class="{CLASSES}">{STYLE}'
            f"{picture(self.panels, drawings, self.alt)}"
            f"<figcaption>{escape(self.caption)}</figcaption></figure>"
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return notebook.bundle(self._repr_html_(), self.image, self.alt, self.caption)


def picture(panels: Sequence[Panel], drawings: Iterable[Drawing], alt: str) -> str:
    """Return the drawn panels and their legend."""
    labelled = export.labelled(panels)
    legend = "".join(f"<span>{_swatch(m)}{escape(label)}</span>" for label, m in labelled.items())
    return (
        f'<div class="linreg-panels" role="img" aria-label="{escape(alt)}" '
        f'style="--panels:{len(panels)}">'
        f"{''.join(drawing.svg for drawing in drawings)}</div>"
        f'<div class="linreg-legend">{legend}</div>'
    )


def _swatch(mark: Mark) -> str:
    look, colour = LOOKS[mark.role], paint(mark.role)
    if mark.kind in ("points", "handle"):
        corners = " ".join(f"{8 * x},{8 * y}" for x, y in MARKERS[look.marker])
        outline = f'polygon points="{corners}"' if corners else 'circle r="4"'
        shape = f'{outline} style="fill:{colour}"'
    elif mark.kind in ("area", "squares"):
        shape = f'path d="M-6-6H6V6H-6Z" style="fill:{colour};fill-opacity:{mark.opacity + 0.1}"'
    else:
        dashes = " ".join(map(str, look.dashes)) or "none"
        pen = f"stroke:{colour};stroke-width:{mark.size};stroke-dasharray:{dashes}"
        shape = f'path d="M-11 0H11" style="{pen}"'
    return f'<svg viewBox="-11 -7 22 14" aria-hidden="true"><{shape}/></svg>'
