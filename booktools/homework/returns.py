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
HEADING = re.compile(r"\s*#+ Problem (\d+)\.")


@dataclass(frozen=True)
class Returned:
    """One student's work. Two are equal if they hold the same work, in whichever files."""

    file: str = field(compare=False)
    student: str
    homework: str
    answers: dict[int, dict[str, float]]
    explanations: dict[int, str]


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
    owners |= {(student, homework) for _, homework, student, _ in blocks}
    owners |= {
        found for kind, source, _ in cells if kind == "code" for found in OPENING.findall(source)
    }
    if not owners:
        raise ValueError("It is a notebook, but holds no student's id.")
    if len(owners) > 1:
        mixed = ", ".join(f"{student} ({homework})" for student, homework in sorted(owners))
        raise ValueError(f"It mixes several handouts: {mixed}.")
    answers = {
        int(number): {name: float(value) for name, value in VALUE.findall(lines)}
        for number, _, _, lines in blocks
    }
    ((student, homework),) = owners
    prose = [source for kind, source, _ in cells if kind != "code"]
    name = path.relative_to(folder).as_posix()
    return Returned(name, student, homework, answers, _explanations(prose, statements))


def _explanations(prose: Sequence[str], statements: Sequence[str]) -> dict[int, str]:
    """Return what the student wrote under each problem's heading, less the handout's own words."""
    found: dict[int, list[str]] = {}
    number = 0
    for source in prose:
        heading = HEADING.match(source)
        if heading and 1 <= int(heading[1]) <= len(statements):
            number = int(heading[1])
            source = source.replace(statements[number - 1], "")
        if words := source.replace(PROMPT, "").replace("## Before you hand in", "").strip():
            found.setdefault(number, []).append(words)
    return {number: "\n\n".join(parts) for number, parts in found.items() if number}


def _text(lines: Any) -> str:
    # Half of a surrogate pair can be written in JSON, but not to a file.
    return "".join(lines).replace("\r\n", "\n").encode(errors="replace").decode()
