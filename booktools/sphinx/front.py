"""Give the front page the book's name, a figure to play with, and a card for each chapter."""

import re
from html import escape
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from booktools.sphinx.contents import parts


def picture(figure: nodes.raw, number: int = 1) -> str:
    """Return the marks of one of a figure's panels, without its axes and words."""
    panel = BeautifulSoup(figure.astext(), "html.parser").select(".linreg-panels > svg")[number - 1]
    for part in panel.select("text, .linreg-grid, .linreg-axes"):
        part.extract()
    return str(panel)


def cover(doctree: nodes.document) -> str:
    """Return the panel that a cell's `cover` names, or else the first figure's first panel."""
    figures = [raw for raw in doctree.findall(nodes.raw) if '"linreg-panels"' in raw.astext()]
    for cell in doctree.findall(nodes.container):
        if number := cell.get("cell_metadata", {}).get("cover"):
            figure = next((raw for raw in cell.findall(nodes.raw) if raw in figures), None)
            if figure is not None:
                return picture(figure, number)
    return picture(figures[0]) if figures else ""


def note_card(app: Sphinx, doctree: nodes.document) -> None:
    card = app.env.metadata[app.env.docname]
    card["picture"] = cover(doctree)
    headings = [s[0].astext() for s in doctree.findall(nodes.section) if s.parent.parent is doctree]
    card["line"] = card.get("description") or " · ".join(headings[:3])


def fill_front(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if page != app.config.root_doc or not page.endswith("index"):
        return
    from linreg import explore  # here, since most of a second goes on matplotlib

    # The page's own opening is what stands between its title and its first section.
    head, opening, rest = re.split(
        r"<h1>.*?</h1>(.*?)(?=<section|</section)", context["body"], maxsplit=1, flags=re.DOTALL
    )
    values = {
        "name": escape(app.config.html_title),
        "opening": opening,
        "figure": explore.drag_points().html(),
        "parts": parts(app.env),
        "cards": app.env.metadata,
        "pathto": context["pathto"],
    }
    context["body"] = head + app.builder.templates.render("front.html", values) + rest
    context["front"] = True
    app.add_css_file("front.css", priority=400)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", note_card)
    app.connect("html-page-context", fill_front, priority=400)
    return {"parallel_read_safe": True}
