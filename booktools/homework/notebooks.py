"""Write one student's questions as two notebooks: the handout and the key."""

import base64
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from booktools.homework import sheet
from booktools.homework.question import PRECISION, Answer, Question

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
MARK = "linreg_homework"  # in a handout's metadata
PROMPT = "*Your explanation.*"
INSTRUCTIONS = f"""\
Run the cell below first. Each named answer earns one point, {{points}} in all: replace its `None`
by a number, or by Python that computes it, and run its cell.
{PRECISION}
Show your working, and explain each result in a sentence or two. Write that in the text cell under
the problem: comments in code are not read.

When you have finished, restart the kernel, run all the cells, read what the last one says, and
**save**. Your code is not run again: what the saved notebook shows is what is marked."""
KEY_IMPORTS = """from typing import Any

import numpy as np
from numpy.typing import NDArray

import linreg

Array = NDArray[Any]
Answer = dict[str, Any]"""


def data_code(question: Question) -> str:
    """Write the data out in full, so that a student's copy gives away neither seed nor truth."""
    lines = []
    for name, value in question.data.items():
        opening = f"{name} = np.array("
        numbers = np.array2string(
            np.asarray(value), 86, separator=", ", prefix=opening, threshold=np.size(value)
        )
        lines.append(f"{opening}{numbers})" if np.ndim(value) else f"{name} = {value}")
    return "\n".join(lines)


def statement(number: int, question: Question) -> str:
    points = "1 point" if len(question.asks) == 1 else f"{len(question.asks)} points"
    return f"## Problem {number}. {question.title} ({points})\n\n{question.text}"


def handout(questions: Sequence[Question], homework: str, student: str, name: str) -> Any:
    points = sum(len(question.asks) for question in questions)
    opening = _title("Homework", student, name) + INSTRUCTIONS.format(points=points)
    tools = f"import numpy as np\n\nimport linreg\n\n\n{inspect.getsource(sheet.Sheet)}\n\n"
    wanted = [" ".join(question.asks) for question in questions]
    tools += f"sheet = Sheet({student!r}, {homework!r}, {wanted!r})"
    cells = [new_markdown_cell(opening), new_code_cell(tools)]
    cells[1].metadata.jupyter = {"source_hidden": True}
    for number, question in enumerate(questions, start=1):
        blanks = "".join(
            f"    {name}=None,  # {words}\n" if words else f"    {name}=None,\n"
            for name, words in question.asks.items()
        )
        cells += [
            new_markdown_cell(statement(number, question)),
            new_code_cell(data_code(question)),
            new_code_cell("# Your working"),
            new_code_cell(f"sheet.record(\n    {number},\n{blanks})"),
            new_markdown_cell(PROMPT),
        ]
    cells += [new_markdown_cell("## Before you hand in"), new_code_cell("sheet.review()")]
    mark = {"homework": homework, "student": student}
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL, MARK: mark})


def key(questions: Sequence[Question], answers: Sequence[Answer], student: str, name: str) -> Any:
    cells = [new_markdown_cell(_title("Answer key", student, name)), new_code_cell(KEY_IMPORTS)]
    for number, (question, answer) in enumerate(zip(questions, answers, strict=True), start=1):
        call = (
            f"{question.solve.__name__}({', '.join(inspect.signature(question.solve).parameters)})"
        )
        code = f"{inspect.getsource(question.solve)}\n\n{call}"
        cells += [
            new_markdown_cell(statement(number, question)),
            new_code_cell(data_code(question)),
            new_code_cell(code, outputs=[_output(*item) for item in answer.items()]),
            new_markdown_cell(question.method),
        ]
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _title(kind: str, student: str, name: str) -> str:
    """An indented line is code to Markdown, so whatever a name holds stays text."""
    return f"# {kind}\n\n" + (f"    {name} ({student})\n\n" if name else "")


def _output(name: str, value: Any) -> Any:
    if hasattr(value, "image"):  # a figure
        picture = base64.b64encode(value.image("png")).decode()
        return new_output("display_data", {"image/png": picture, "text/plain": repr(value)})
    text = f"{value:.6g}" if np.ndim(value) == 0 else np.array2string(np.round(value, 4) + 0)
    return new_output("stream", text=f"{name}: {text}\n")
