"""Number the figures by chapter. They are cells' outputs, which Sphinx's own numbering misses."""

import itertools
import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def number_figures(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if chapter := app.env.toc_secnumbers.get(page, {}).get(""):
        numbers = (f"<b>Figure {chapter[0]}.{i}.</b> " for i in itertools.count(1))
        context["body"] = re.sub(
            "<figcaption>", lambda tag: tag[0] + next(numbers), context["body"]
        )


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("html-page-context", number_figures)
    return {"parallel_read_safe": True}
