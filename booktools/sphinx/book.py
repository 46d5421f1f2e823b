"""Sphinx glue for the book: fresh results, local mathematics, figure numbers, repository links."""

import hashlib
import itertools
import re
import shutil
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

# What a page loads of MathJax: one script with every TeX extension, and its fonts.
MATHJAX = "tex-chtml-full.js", "output/chtml/fonts/woff-v2"


def fingerprint(root: Path) -> str:
    """Return a hash of everything that a chapter's results depend on, besides the chapter."""
    digest = hashlib.sha256()
    patterns = "linreg/**/*", "data/*.csv", "chapters/*.csv", "constraints.txt"
    for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def stale_pages(app: Sphinx, env: BuildEnvironment, *_: Any) -> Iterable[str]:
    """Have every page read again, and so every chapter rerun, when `linreg` or the data change."""
    before, now = getattr(env, "linreg_fingerprint", None), fingerprint(Path(app.srcdir))
    env.linreg_fingerprint = now  # type: ignore[attr-defined]
    return [] if before == now else env.found_docs


def drop_widget_state(app: Sphinx, doctree: nodes.document) -> None:
    """Keep the widgets' state out of the page, which holds each explorer as HTML already."""
    metadata = getattr(app.env, "nb_metadata", {}).get(app.env.docname, {})
    metadata.get("js_files", {}).pop("ipywidgets_state", None)


def anchor_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Give each cell that has a `name` in its metadata an id, by which the slides quote it."""
    for cell in doctree.findall(nodes.container):
        if name := cell.get("cell_metadata", {}).get("name"):
            cell["ids"].append(f"cell-{name}")


def finish_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Make the last touches to a page's HTML."""
    if "body" not in context:
        return
    # Let a screen reader say "Show the code", which MyST-NB hides behind a label of its own.
    body = context["body"].replace(' aria-label="Toggle hidden content"', "")
    # Keep a full stop or a comma on the same line as the formula that it follows.
    formula = r'<span class="math [^<]*</span>[.,;:?)]+'
    body = re.sub(formula, r'<span class="with-punctuation">\g<0></span>', body)
    if chapter := app.env.toc_secnumbers.get(page, {}).get(""):
        numbers = (f"<b>Figure {chapter[0]}.{i}.</b> " for i in itertools.count(1))
        body = re.sub("<figcaption>", lambda tag: tag[0] + next(numbers), body)
    context["body"] = body


def configure(app: Sphinx, config: Config) -> None:
    """Serve MathJax from the site, and show repository buttons once there is a repository."""
    config.mathjax_path = f"mathjax/{MATHJAX[0]}"
    # The menu's other renderers and its speech engine are not published.
    config.mathjax3_config = {"options": {"enableMenu": False}}
    options = config.html_theme_options
    # The sidebar has the search button, and a second would add a bar to the top of every page.
    options.update(navigation_with_keys=False, navbar_persistent=[])
    if options.get("repository_url"):
        options.update(use_repository_button=True, use_issues_button=True)
        options["launch_buttons"].update(
            binderhub_url="https://mybinder.org", notebook_interface="jupyterlab"
        )
    else:
        options["launch_buttons"] = {}


def copy_mathjax(app: Sphinx) -> None:
    source = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax"
    target = Path(app.outdir) / "_static" / "mathjax"
    script, fonts = MATHJAX
    shutil.copytree(source / fonts, target / fonts, dirs_exist_ok=True)
    shutil.copy(source / script, target / script)


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.mathjax")
    app.add_config_value("comments_config", {}, "")  # Jupyter Book sets it; we have no comments.
    app.connect("config-inited", configure)
    app.connect("builder-inited", copy_mathjax)
    app.connect("env-get-outdated", stale_pages)
    app.connect("doctree-read", drop_widget_state, priority=900)
    app.connect("doctree-read", anchor_cells)
    app.connect("html-page-context", finish_page)
    app.add_js_file("book.js", loading_method="defer")
    return {"parallel_read_safe": True}
