"""Read what a returned notebook has saved. Its code is never run."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from booktools.homework.notebooks import MARK, PROMPT

# What Sheet prints, and the line of the handout that makes it.
PRINTED = re.compile(r"Answers to problem (\d+) of (\S+), from (\S+)\n((?:  \w+ .*\n)*)")
VALUE = re.compile(r"^  (\w+) = (-?\d+(?:\.\d+)?(?:e[-+]\d+)?)$", re.M)
OPENING = re.compile(r"""^sheet = Sheet\(\s*["'](\S+)["'],\s*["'](\S+)["']""", re.M)
HEADING = re.compile(r"\A\s*#+ Problem (\d+)\.")
RECORD = re.compile(r"^sheet\.record\(\s*(\d+)", re.M)


@dataclass(frozen=True)
class Returned:
    """One student's work. Two are equal if they hold the same work, in whichever files."""

    file: str = field(compare=False)
    student: str
    homework: str
    answers: dict[int, dict[str, float]]
    explanations: dict[int, str]
    doubts: list[str]

    @property
    def is_blank(self) -> bool:
        return not (self.explanations or any(self.answers.values()))


def files_in(folder: Path) -> list[Path]:
    """Return every file, at any depth, but for the copies that Jupyter and macOS hide."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(p.startswith((".", "__MACOSX")) for p in path.relative_to(folder).parts)
    )


def read(path: Path, folder: Path, statements: Sequence[str]) -> Returned:
    """Read one file, or raise a ValueError that says what is wrong with it."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = [
            (c["cell_type"], _text(c["source"]), c.get("outputs", [])) for c in notebook["cells"]
        ]
        printed = "\n".join("".join(_text(o.get("text", "")) for o in c[2]) + "\n" for c in cells)
        mark = notebook.get("metadata", {}).get(MARK)
        owners = {(str(mark["student"]), str(mark["homework"]))} if mark else set()
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        advice = " Unpack it first." if path.suffix.lower() == ".zip" else ""
        raise ValueError(f"It is not a notebook, or is damaged.{advice}") from None

    blocks = PRINTED.findall(printed)
    owners |= {pair for kind, code, _ in cells if kind == "code" for pair in OPENING.findall(code)}
    owners = owners or {(student, homework) for _, homework, student, _ in blocks}
    if not owners:
        raise ValueError("It is a notebook, but holds no student's id.")
    if len(owners) > 1:
        mixed = ", ".join(f"{student} ({homework})" for student, homework in sorted(owners))
        raise ValueError(f"It mixes several handouts: {mixed}.")
    ((student, homework),) = owners

    answers: dict[int, dict[str, float]] = {}
    doubts = []
    for number, of, by, lines in blocks:
        if (by, of) != (student, homework):
            doubts.append(f"problem {number} shows answers from {by}'s {of}, which are ignored")
            continue
        given = answers.setdefault(int(number), {})
        for name, value in VALUE.findall(lines):
            if given.get(name, float(value)) != float(value):
                doubts.append(f"problem {number} shows two values of {name}; the last counts")
            given[name] = float(value)
    written = _explanations([cell[:2] for cell in cells], statements)
    return Returned(
        path.relative_to(folder).as_posix(), student, homework, answers, written, doubts
    )


def _explanations(cells: Sequence[tuple[str, str]], statements: Sequence[str]) -> dict[int, str]:
    """Return the text under each problem's heading or answers, less the handout's own words."""
    found: dict[int, list[str]] = {}
    number = 0
    for kind, source in cells:
        opens = (RECORD if kind == "code" else HEADING).search(source)
        if opens and 1 <= int(opens[1]) <= len(statements):
            number = int(opens[1])
            source = source.replace(statements[number - 1], "")
        words = source.replace(PROMPT, "").replace("## Before you hand in", "").strip()
        if number and words and kind != "code":
            found.setdefault(number, []).append(words)
    return {number: "\n\n".join(parts) for number, parts in found.items()}


def _text(lines: Any) -> str:
    # Half of a surrogate pair can be written in JSON, but not to a file.
    return "".join(lines).replace("\r\n", "\n").encode(errors="replace").decode()
