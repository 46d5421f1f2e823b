"""Write a set of questions as two notebooks: the students' copy and the answer key."""

import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools.homework import solutions
from booktools.homework.problems import Question, draw

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
ADVICE = "Show your working, and explain each answer in a sentence or two."


def data_code(question: Question) -> str:
    """Write the data out in full, so that a student's copy gives away neither seed nor truth."""
    lines = []
    for name, value in question.data.items():
        opening = f"{name} = np.array("
        numbers = np.array2string(np.asarray(value), 86, separator=", ", prefix=opening)
        lines.append(f"{opening}{numbers})" if np.ndim(value) else f"{name} = {value}")
    return "\n".join(lines)


def solution_code(question: Question) -> str:
    arguments = ", ".join(inspect.signature(question.solve).parameters)
    return f"{inspect.getsource(question.solve)}\n\nshow({question.solve.__name__}({arguments}))"


def preamble() -> str:
    """Return what the solutions need: their module, from its imports to the end of `show`."""
    above, show, _ = inspect.getsource(solutions).partition(inspect.getsource(solutions.show))
    return (above.partition('"""\n')[2] + show).strip()


def statement(number: int, question: Question) -> list[Any]:
    heading = f"## {number}. {question.title} (chapter {question.chapter})"
    return [new_markdown_cell(f"{heading}\n\n{question.text}"), new_code_cell(data_code(question))]


def handout(questions: Sequence[Question]) -> Any:
    cells = [new_markdown_cell(f"# Linear regression: homework\n\n{ADVICE}")]
    cells.append(new_code_cell("import numpy as np\n\nimport linreg"))
    for number, question in enumerate(questions, start=1):
        cells += statement(number, question)
        cells += [new_code_cell(""), new_markdown_cell("*Your explanation.*")]
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def answer_key(questions: Sequence[Question]) -> Any:
    cells = [new_markdown_cell("# Linear regression: answer key"), new_code_cell(preamble())]
    for number, question in enumerate(questions, start=1):
        cells += statement(number, question)
        cells += [new_code_cell(solution_code(question)), new_markdown_cell(question.method)]
    key = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return NotebookClient(key, record_timing=False).execute()


def write(seed: int, folder: Path) -> None:
    if folder.exists():
        raise SystemExit(f"{folder} exists already. Move it, or choose another seed.")
    questions = draw(seed)
    key = answer_key(questions)
    folder.mkdir(parents=True)
    nbformat.write(handout(questions), folder / "homework.ipynb")
    nbformat.write(key, folder / "answer-key.ipynb")
