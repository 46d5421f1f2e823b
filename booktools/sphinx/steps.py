"""Let a formula have a label, by which the slides quote it, without having a number."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def anchor_steps(app: Sphinx, doctree: nodes.document) -> None:
    """Put the id from `(label)=` just before its formula: Sphinx counts formulas with ids."""
    for formula in list(doctree.findall(nodes.math_block)):
        if formula["ids"] and not formula.get("label"):
            anchor = nodes.target(ids=formula["ids"])
            formula.parent.insert(formula.parent.index(formula), anchor)
            formula["ids"] = []


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", anchor_steps)
    return {"parallel_read_safe": True}
