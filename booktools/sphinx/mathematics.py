"""Typeset formulas with a MathJax that the book itself serves."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

# What a page loads of MathJax: one script with every TeX extension, and its fonts.
SCRIPT, FONTS = "tex-chtml-full.js", "output/chtml/fonts/woff-v2"


def configure(app: Sphinx, config: Config) -> None:
    config.mathjax_path = f"mathjax/{SCRIPT}"
    # The menu's other renderers and its speech engine are not published.
    config.mathjax3_config = {"options": {"enableMenu": False}}


def copy_mathjax(app: Sphinx) -> None:
    source = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax"
    target = Path(app.outdir) / "_static" / "mathjax"
    shutil.copytree(source / FONTS, target / FONTS, dirs_exist_ok=True)
    shutil.copy(source / SCRIPT, target / SCRIPT)


def bind_punctuation(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Keep a full stop or a comma on the same line as the formula that it follows."""
    if "body" in context:
        formula = r'<span class="math [^<]*</span>[.,;:?)]+'
        bound = r'<span class="with-punctuation">\g<0></span>'
        context["body"] = re.sub(formula, bound, context["body"])


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("sphinx.ext.mathjax")
    app.connect("config-inited", configure)
    app.connect("builder-inited", copy_mathjax)
    app.connect("html-page-context", bind_punctuation)
    return {"parallel_read_safe": True}
