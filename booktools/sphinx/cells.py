"""How a notebook's cells appear on a page."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def anchor_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Give each cell that has a `name` in its metadata an id, by which the slides quote it."""
    for cell in doctree.findall(nodes.container):
        if name := cell.get("cell_metadata", {}).get("name"):
            cell["ids"].append(f"cell-{name}")


def unmask_prompts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Let a screen reader say "Show the code", which MyST-NB hides behind a label of its own."""
    if "body" in context:
        context["body"] = context["body"].replace(' aria-label="Toggle hidden content"', "")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", anchor_cells)
    app.connect("html-page-context", unmask_prompts)
    return {"parallel_read_safe": True}
