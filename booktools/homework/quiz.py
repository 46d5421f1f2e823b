"""Export each chapter's self-checks as a QTI quiz, for a learning management system."""

import re
import textwrap
from pathlib import Path

import nbformat
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from booktools import toc
from booktools.paths import CHAPTERS, ROOT

SELF_CHECK = re.compile(
    r":class: selfcheck\n(.*?)```\{admonition\} Answer\n:class: dropdown\n(.*?)\n```", re.S
)
ITEM = re.compile(r"^(?:\d+\.|-) ", re.M)


def question(source: str, title: str) -> str:
    """Rewrite one self-check in text2qti's format."""
    ((asked, answered),) = SELF_CHECK.findall(source)
    _, *explanations = ITEM.split(answered)
    if answered.lstrip().startswith("-"):
        # QTI has one feedback for all wrong numbers, so it explains each of the usual ones.
        right, *wrong = explanations
        top, _, bottom = right.split("**")[1].replace("−", "-").partition("/")
        value = float(top) / float(bottom or 1)
        lines = [("1.", asked), ("+", right), ("-", "\n\n".join(map(str.strip, wrong)))]
        room = min(0.005, abs(value) / 200) or 1e-6
        lines.append(("=", f"[{value - room:.6f}, {value + room:.6f}]"))
    else:
        text, *options = re.split(r"^\d+\. ", asked, flags=re.M)
        lines = [("1.", text)]
        for letter, option, why in zip("abcdefgh", options, explanations, strict=False):
            star = "*" if why.startswith("**Right.**") else ""
            lines += [(f"{star}{letter})", option), ("...", why)]
    return f"Title: {title}\n" + "".join(
        f"{mark:4}{textwrap.indent(words.strip(), '    ').lstrip()}\n"
        for mark, words in lines
        if words
    )


def quiz(name: str, number: int) -> Quiz | None:
    """Return a chapter's quiz, if it has any self-checks."""
    path = CHAPTERS / f"{name}.ipynb"
    cells = [cell.source for cell in nbformat.read(path, 4).cells]
    checks = map(toc.without_links, filter(SELF_CHECK.search, cells))
    questions = [question(source, f"Question {number}.{i}") for i, source in enumerate(checks, 1)]
    text = f"Quiz title: {number}. {toc.title(path)}\n\n" + "\n".join(questions)
    return Quiz(text, config=Config(), source_name=name) if questions else None


def write_quizzes(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in CHAPTERS.glob("*.ipynb"):  # a chapter may have been left out since the last time
        (folder / f"{path.stem}.zip").unlink(missing_ok=True)
    for number, name in enumerate(toc.chapters(), start=1):
        if found := quiz(name, number):
            QTI(found).save(folder / f"{name}.zip")


if __name__ == "__main__":
    write_quizzes(ROOT / "_build" / "quiz")
    print("Wrote a QTI file for each chapter in _build/quiz/")
