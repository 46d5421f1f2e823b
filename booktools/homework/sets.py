"""Make a set of homework: for a whole class, or one for everybody from a seed."""

import hashlib
import json
import re
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import nbformat
import numpy as np

from booktools import toc
from booktools.homework import notebooks, problems
from booktools.homework.question import Answer, Problem, Question
from booktools.paths import ROOT

FOLDER = ROOT / "homework"
RECORD = "set.json"  # what marking needs. docs/homework.md describes it.


def folder_of(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise SystemExit(f"SET must be a short name without spaces, such as week2; got {name!r}.")
    return FOLDER / name


def check_private(path: Path) -> None:
    """Refuse a class's file in a folder whose contents are published."""
    for name in "chapters", "data", "_build":
        if path.resolve().is_relative_to(ROOT / name):
            raise SystemExit(f"What is in {name}/ gets published. Move {path} out of it.")


def choose(numbers: str) -> list[Problem]:
    """Return the problems of the chapters listed, as in "2,3" or "2-4,6", or of all of them."""
    chapters, chosen = toc.chapters(), set()
    for part in re.sub(r"\s*-\s*", "-", numbers).replace(",", " ").split() or [
        f"1-{len(chapters)}"
    ]:
        span = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= last <= len(chapters):
            raise SystemExit(
                f"CHAPTERS takes numbers from 1 to {len(chapters)}, as in 2,3; got {part!r}."
            )
        chosen |= {*range(first, last + 1)}
    prefixes = (re.match(r"\d*", chapters[number - 1]) for number in sorted(chosen))
    found = [
        p
        for prefix in prefixes
        if prefix and prefix[0]
        for p in problems.of_chapter(int(prefix[0]))
    ]
    if not found:
        raise SystemExit("These chapters have no homework problems.")
    return found


def write_class(folder: Path, students: dict[str, str], chosen: Sequence[Problem]) -> None:
    """Write a handout and a key for each student, on numbers of their own."""
    seed = secrets.randbits(128)
    homework = f"{folder.name}-{secrets.token_hex(2)}"  # tells this week2 from last year's
    record = {}
    with _new_folder(folder) as draft:
        for student, name in students.items():
            # Hashed, so that nobody's numbers reveal the seed or anyone else's.
            own = hashlib.sha256(f"{seed} {student}".encode()).digest()
            rng = np.random.default_rng(int.from_bytes(own))
            questions = [problem(rng) for problem in chosen]
            answers = [question.solve(**question.data) for question in questions]
            handout = notebooks.handout(questions, homework, student, name)
            _save(handout, draft / "handouts" / f"{student}.ipynb")
            _save(
                notebooks.key(questions, answers, student, name),
                draft / "keys" / f"{student}.ipynb",
            )
            expected = [*map(_expected, questions, answers)]
            record[student] = {
                "name": name,
                "answers": expected,
                "methods": [q.method for q in questions],
            }
        statements = [notebooks.statement(i, q) for i, q in enumerate(questions, start=1)]
        whole = {"version": 1, "homework": homework, "seed": str(seed), "statements": statements}
        (draft / RECORD).write_text(json.dumps(whole | {"students": record}, indent=1), "utf-8")


def write_one(folder: Path, seed: int) -> None:
    """Write the ten problems that a seed gives, and their key."""
    questions = problems.draw(seed)
    answers = [question.solve(**question.data) for question in questions]
    with _new_folder(folder) as draft:
        _save(notebooks.handout(questions, "homework", "you", ""), draft / "homework.ipynb")
        _save(notebooks.key(questions, answers, "", ""), draft / "answer-key.ipynb")


def _expected(question: Question, answer: Answer) -> dict[str, float]:
    return {k: answer[k] if type(answer[k]) is int else float(answer[k]) for k in question.asks}


def _save(notebook: object, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)


@contextmanager
def _new_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the name `folder` only once it has been filled."""
    if folder.exists():
        raise SystemExit(f"{folder} exists already. Move it, or choose another name or seed.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "set")
        draft.mkdir()
        yield draft
        draft.rename(folder)
