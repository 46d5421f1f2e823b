"""Run each notebook as Sphinx reads it, and put its computed values into its text.

MyST-NB then only renders. Its own `{eval}` cannot stand inside a formula or serve the slides.
"""

import json
from pathlib import Path

import nbformat
from docutils import nodes
from nbclient.exceptions import CellExecutionError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from booktools.notebooks.execute import execute
from booktools.notebooks.values import BadValue, fields, fill

KEY = "slide_values"


def slide_fields(env: BuildEnvironment, page: str) -> list[str]:
    path = Path(env.doc2path(page))
    outline = path.parent / "slides" / f"{path.stem}.md"
    return fields(outline.read_text("utf-8")) if outline.exists() else []


def run_notebook(app: Sphinx, page: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(page))
    if path.suffix != ".ipynb":
        return
    notebook = nbformat.reads(source[0], as_version=4)
    try:
        app.env.metadata[page][KEY] = execute(notebook, path.parent, slide_fields(app.env, page))
    except (BadValue, CellExecutionError) as error:
        raise SphinxError(f"{path.name}, or its slides: {error}") from None
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = fill(cell.source, cell.metadata.get("values", {}))
    source[0] = nbformat.writes(notebook)
    logging.getLogger(__name__).info(f"{path.name}: Executed notebook")


def pages_with_new_slide_values(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """Have a chapter rerun when its slides ask for a new value, and for no other edit to them."""
    known = {page: env.metadata.get(page, {}).get(KEY, {}) for page in env.found_docs}
    return [page for page, values in known.items() if set(slide_fields(env, page)) - set(values)]


def embed_slide_values(app: Sphinx, doctree: nodes.document) -> None:
    """Put the slides' values in the page, from which a deck takes all that it quotes."""
    if values := app.env.metadata[app.env.docname].get(KEY):
        data = json.dumps(values).replace("<", r"\u003c")
        script = f'<script type="application/json" class="slide-values">{data}</script>'
        doctree += nodes.raw("", script, format="html")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("env-get-outdated", pages_with_new_slide_values)
    app.connect("source-read", run_notebook)
    app.connect("doctree-read", embed_slide_values)
    return {"parallel_read_safe": True}
