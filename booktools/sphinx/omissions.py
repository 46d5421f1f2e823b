"""Deal with the pages that `_toc.yml` leaves out.

A link to an optional one becomes plain text. All other broken references are reported together.
"""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from booktools import toc
from booktools.paths import DECK, SHEET
from booktools.sphinx.contents import parts
from booktools.sphinx.numbering import links_to_pages

ROLES = {("prf", "ref"): "prf:ref", ("math", "eq"): "eq", ("std", "ref"): "ref"}


def left_out(env: BuildEnvironment) -> dict[str, Path]:
    """Return the file of each page that is in `chapters/` and not in the book."""
    paths = [path for kind in ("ipynb", "md") for path in env.srcdir.glob(f"chapters/*.{kind}")]
    pages = {f"chapters/{path.stem}": path for path in paths}
    return {page: path for page, path in pages.items() if page not in env.found_docs}


class UnlinkOmitted(SphinxPostTransform):
    default_priority = 8  # before MyST looks for the links' targets

    def run(self, **kwargs: Any) -> None:
        omitted = left_out(self.env)
        for link in links_to_pages(self.document):
            if path := omitted.get(link["reftarget"]):
                words = toc.unnumbered(link.astext(), path) or toc.title(path)
                link.replace_self(nodes.inline("", words))


def broken(app: Sphinx, page: str) -> Iterator[tuple[nodes.Element, str]]:
    """Yield each of a page's references that leads nowhere, and how it is written."""
    env, doctree = app.env, app.env.get_doctree(page)
    to_pages = links_to_pages(doctree)
    for link in doctree.findall(addnodes.pending_xref):
        domain, kind, target = link["refdomain"], link["reftype"], link["reftarget"]
        if link in to_pages:
            name = PurePosixPath(target).name
            if target not in env.found_docs and name not in app.config.linreg_optional:
                yield link, f"the link “{link.astext()}” to {name}"
        elif role := ROLES.get((domain, kind)):
            with logging.suppress_logging():  # the first warning would stop the build
                resolve = env.get_domain(domain).resolve_xref
                found = resolve(env, page, app.builder, kind, target, link, link[0].deepcopy())
            if found is None:
                yield link, f"{{{role}}}`{target}`"


def place(env: BuildEnvironment, page: str, node: nodes.Element) -> str:
    """Return the number and heading of the section that holds a node, or its glossary term."""
    heading = "At the start"
    while node.parent is not None:
        if isinstance(node, nodes.definition_list_item):
            return str(node[0].astext())
        if isinstance(node, nodes.section) and isinstance(node.parent, nodes.section):
            number = env.toc_secnumbers.get(page, {}).get(f"#{node['ids'][0]}") or ()
            heading = f"{'.'.join(map(str, number))} {node[0].astext()}".strip()
        node = node.parent
    return heading


def report(app: Sphinx, env: BuildEnvironment) -> list[str]:
    lines = []
    listed = [entry for part in parts(env) for entry in part.entries]
    numbers = {entry.page: f"Chapter {entry.number}, " for entry in listed if entry.number}
    for page in env.config.root_doc, *(entry.page for entry in listed):
        if found := [f"  {place(env, page, link)}: {how}" for link, how in broken(app, page)]:
            title = numbers.get(page, "") + env.titles[page].astext()
            lines += [f"{title} ({env.doc2path(page, base=False)})", *dict.fromkeys(found)]
    if lines:
        opening = "These references lead to nothing in the book. See docs/adapting.md."
        message = "\n".join([opening, *lines])
        logging.getLogger(__name__).warning(message, type="myst", subtype="xref_missing")
    return []


def remove_leftovers(app: Sphinx, error: Exception | None) -> None:
    """Delete what earlier builds made of these pages, which would be published with the rest."""
    for page, path in left_out(app.env).items():
        extras = (name.format(page=path.stem) for name in (DECK, SHEET))
        for name in (
            f"{page}.html",
            f"_static/search/{page}.js",
            f"_static/previews/{page}.js",
            *extras,
        ):
            (app.outdir / name).unlink(missing_ok=True)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("linreg_optional", [], "html")
    app.add_post_transform(UnlinkOmitted)
    app.connect("env-get-updated", report, priority=960)
    app.connect("build-finished", remove_leftovers)
    return {"parallel_read_safe": True}
