"""Cut a page into a learner's cells: its text from the doctree, its code from the build's run."""

import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from html import unescape
from io import BytesIO
from itertools import count

from docutils import nodes
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from sphinx import addnodes

from booktools.notebooks.markdown import Translator

# These are taken apart, so that each section, term, function and step of a proof can begin a cell.
GROUPS = (
    nodes.section,
    nodes.definition_list,
    addnodes.glossary,
    addnodes.desc,
    addnodes.desc_content,
)
CAPTION = re.compile("<figcaption>(.*?)</figcaption>", re.S)
ALT = re.compile('role="img" aria-label="(.*?)"', re.S)


def blocks(parent: nodes.Element) -> Iterator[nodes.Element]:
    for node in parent.children:
        if isinstance(node, GROUPS) or "proof_node" in (node.tagname, parent.tagname):
            yield from blocks(node)
        else:
            yield node


def anchors(block: nodes.Element) -> list[str]:
    """Return the ids by which a link can name this block or something in it."""
    inside = list(block.findall(nodes.Element))
    heading = [block.parent] if isinstance(block, nodes.title) else []
    return [name for node in heading + inside for name in node["ids"]]


def draft(text: Translator, executed: Sequence[NotebookNode]) -> NotebookNode:
    """Return the page as a notebook, whose metadata says in which cell each anchor is.

    JupyterLab finds a cell by its id even before it is drawn, and finds no other anchor then. So
    whatever can be linked to begins a cell.
    """
    cells: list[NotebookNode] = []
    places: dict[str, str] = {}
    chapter = text.env.toc_secnumbers.get(text.page, {}).get("", ())
    figures = (f"**Figure {chapter[0]}.{position}**" for position in count(1))

    def write(markdown: str, names: Sequence[str] = ()) -> None:
        if names or len(cells) < 2 or cells[-1].cell_type == "code":  # the title stands alone
            name = re.sub(r"[^\w-]", "-", names[0], flags=re.A)[:56] if names else "text"
            taken = {cell.id for cell in cells}
            free = next(i for n in count(1) if (i := name + f"-{n}" * (n > 1)) not in taken)
            cells.append(new_markdown_cell("", id=free))
        cells[-1].source = f"{cells[-1].source}\n\n{markdown}".strip()
        places.update(dict.fromkeys(names, cells[-1].id))

    for block in blocks(text.document):
        if block.get("nb_element") == "cell_code":
            run = executed[block["cell_index"]]
            if chapter and (labels := [next(figures) for o in run.outputs if caption(o)]):
                write(", ".join(labels))
            cell = code_cell(run, f"code-{block['cell_index']}")
            cells.append(cell)
            places.update(dict.fromkeys(anchors(block), cell.id))
        elif (markdown := text.write(block)) or anchors(block):
            write(markdown, anchors(block))
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"places": places})
    return notebook


def caption(output: NotebookNode) -> re.Match[str] | None:
    return CAPTION.search(output.get("data", {}).get("text/html", ""))


def still(output: NotebookNode, words: str) -> list[NotebookNode]:
    """Return a figure as two outputs: its picture, and its caption."""
    picture = {kind: output.data[kind] for kind in ("image/png", "text/plain")}
    alt = unescape(" ".join(ALT.findall(output.data["text/html"])))
    pixels, _ = Image.open(BytesIO(b64decode(picture["image/png"]))).size
    about = {"image/png": {"width": pixels // 2, "alt": alt}}  # it is drawn at twice its size
    return [
        new_output("display_data", picture, metadata=about),
        new_output("display_data", {"text/html": f"<p>{words}</p>", "text/plain": unescape(words)}),
    ]


def code_cell(cell: NotebookNode, name: str) -> NotebookNode:
    """Keep a cell's code, and of its outputs what shows with no kernel and no trust."""
    tags = set(cell.metadata.get("tags", []))
    copy: NotebookNode = new_code_cell(cell.source, id=name)
    hidden = {
        "source_hidden": tags & {"hide-input", "hide-cell", "remove-input"},
        "outputs_hidden": tags & {"hide-output", "hide-cell", "remove-output"},
    }
    if any(hidden.values()):
        copy.metadata.jupyter = {part: True for part, hide in hidden.items() if hide}
    for output in cell.outputs:
        if words := caption(output):
            copy.outputs += still(output, words[1])
            copy.metadata.tags = ["nbval-ignore-output"]  # a run gives the live figure instead
        else:
            copy.outputs.append(output)
    return copy
