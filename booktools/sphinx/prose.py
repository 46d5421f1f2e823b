"""Small changes to the markup of proofs, folded asides and tables."""

import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def fold_asides(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Make a native <details> of each `dropdown` admonition that the exercises have left."""
    for box in list(doctree.findall(nodes.admonition)):
        if "dropdown" in box["classes"] and isinstance(box[0], nodes.title):
            anchor = f' id="{escape(box["ids"][0])}"' if box["ids"] else ""
            opening, between, closing = (
                nodes.raw("", html, format="html")
                for html in (
                    f'<details class="aside"{anchor}><summary>',
                    "</summary>",
                    "</details>",
                )
            )
            title = nodes.inline("", "", *box[0].children)
            box.parent.replace(box, [opening, title, between, *box.children[1:], closing])


def polish(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    body = context.get("body", "")
    body = re.sub(r'( id="proof">\s*<p[^>]*>)Proof\.', r"\1<i>Proof.</i>", body)
    body = re.sub(r' id="proof(-content)?"', "", body)  # sphinx-proof gives them all the same
    table = r'<table class="[^"]*\bdocutils\b.*?</table>'
    context["body"] = re.sub(table, r'<div class="table-box">\g<0></div>', body, flags=re.DOTALL)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-resolved", fold_asides, priority=900)
    app.connect("html-page-context", polish)
    return {"parallel_read_safe": True}
