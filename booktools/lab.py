"""Give a learner their own copy of the chapters, and open it in JupyterLab."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat

from booktools.notebooks.values import fill
from booktools.paths import CHAPTERS, ROOT

FOLDER = ROOT / "my-notebooks"
TERM = re.compile(r"\{term\}`([^`<]+?)(?:\s<[^`]+>)?`")
INCLUDE = re.compile(r"```\{include\} ../data/README.md.*?```", re.S)


def learner_copy(path: Path) -> bytes:
    """Return a page without its hidden cells, or the markup that only Sphinx can resolve."""
    if path.suffix == ".csv":
        return path.read_bytes()
    if path.suffix == ".md":
        notes = (ROOT / "data" / "README.md").read_text("utf-8").partition("\n\n")[2]
        return INCLUDE.sub(lambda _: notes.replace("## ", "### "), path.read_text("utf-8")).encode()
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = [c for c in notebook.cells if "remove-cell" not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = fill(cell.source, cell.metadata.pop("values", {}))
            cell.source = TERM.sub(r"[\1](glossary.md)", text)
    return str(nbformat.writes(notebook)).encode()


def learner_pages() -> list[Path]:
    """Return the pages and any data beside them. The reference exists only once built."""
    pages = [path for kind in ("ipynb", "md", "csv") for path in CHAPTERS.glob(f"*.{kind}")]
    return sorted(path for path in pages if path.name != "reference.md")


def copy_chapters(folder: Path) -> list[str]:
    """Copy the pages that the folder lacks, and return their names. Nothing is overwritten."""
    folder.mkdir(exist_ok=True)
    missing = [path for path in learner_pages() if not (folder / path.name).exists()]
    for path in missing:
        content = learner_copy(path)
        with open(folder / path.name, "xb") as file:
            file.write(content)
    return [path.name for path in missing]


if __name__ == "__main__":
    copied = copy_chapters(FOLDER)
    print(f"Copied {len(copied)} pages to {FOLDER.name}/. For a fresh copy of one, rename yours.")
    sys.exit(subprocess.call([sys.executable, "-m", "jupyterlab", *sys.argv[1:]], cwd=FOLDER))
