"""Write a homework notebook on freshly drawn numbers, and its answer key."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools.homework.problems import PROBLEMS, Problem
from booktools.paths import ROOT

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
IMPORTS = "import numpy as np\n\nimport linreg"
SHOW = """

def show(answer):
    for name, value in answer.items():
        print(f"{name}:", np.array2string(np.round(value, 4) + 0, suppress_small=True))"""


def draw(seed: int) -> list[Problem]:
    rng = np.random.default_rng(seed)
    return [problem(rng) for problem in PROBLEMS]


def data_code(problem: Problem) -> str:
    """Write the data out in full, so that a student's copy gives away neither seed nor truth."""
    lines = []
    for name, value in problem.data.items():
        opening = f"{name} = np.array("
        numbers = np.array2string(np.asarray(value), 86, separator=", ", prefix=opening)
        lines.append(f"{opening}{numbers})" if np.ndim(value) else f"{name} = {value}")
    return "\n".join(lines)


def notebook(problems: Sequence[Problem], key: bool) -> Any:
    title = "# Linear regression: " + ("answer key" if key else "homework")
    advice = "" if key else "\n\nShow your working, and explain each answer in a sentence or two."
    cells = [new_markdown_cell(title + advice), new_code_cell(IMPORTS + key * f"\n{SHOW}")]
    for number, problem in enumerate(problems, start=1):
        heading = f"## {number}. {problem.title} (chapter {problem.chapter})"
        cells.append(new_markdown_cell(f"{heading}\n\n{problem.question}"))
        cells.append(new_code_cell(data_code(problem)))
        cells.append(new_code_cell(f"{problem.code}\nshow(answer)" if key else ""))
        cells.append(new_markdown_cell(problem.method if key else "*Your explanation.*"))
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def write(seed: int, folder: Path) -> None:
    if folder.exists():
        raise SystemExit(f"{folder} exists already. Move it, or choose another seed.")
    problems = draw(seed)
    key = NotebookClient(notebook(problems, key=True), record_timing=False).execute()
    folder.mkdir(parents=True)
    nbformat.write(notebook(problems, key=False), folder / "homework.ipynb")
    nbformat.write(key, folder / "answer-key.ipynb")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage="make homework SEED=n", description=__doc__)
    parser.add_argument("SEED", type=int, help="a whole number; the same seed gives the same set")
    seed = parser.parse_args().SEED
    if seed < 0:
        parser.error("SEED must not be negative")
    write(seed, ROOT / "homework" / str(seed))
    print(f"Wrote homework.ipynb and answer-key.ipynb in homework/{seed}/")
    print("Hand out homework.ipynb alone: the folder's name is the seed, which gives the key.")
