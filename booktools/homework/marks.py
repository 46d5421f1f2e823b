"""Mark a class's returned notebooks: a CSV for the gradebook, and a page of their explanations."""

import argparse
import csv
import itertools
import json
from pathlib import Path
from typing import Any

import jinja2

from booktools.homework import returns, sets
from booktools.homework.question import is_right
from booktools.homework.returns import Returned
from booktools.paths import ROOT

PAGE = Path(__file__).with_name("explanations.html")


def collect(record: dict[str, Any], folder: Path) -> tuple[dict[str, Returned], list[str]]:
    """Return the work of each student who has exactly one return, and a note on everything else."""
    found: dict[str, list[Returned]] = {student: [] for student in record["students"]}
    notes = []
    for path in returns.files_in(folder):
        try:
            work = returns.read(path, folder, record["statements"])
            if work.homework != record["homework"] or work.student not in found:
                raise ValueError(
                    f"It is for another set: {work.student}'s copy of {work.homework}."
                )
            found[work.student].append(work)
        except ValueError as error:
            notes.append(f"Unreadable: {path.relative_to(folder).as_posix()}. {error}")

    chosen = {}
    for student, works in found.items():
        who, files = f"{record['students'][student]['name']} ({student})", [w.file for w in works]
        works = [work for work in works if not work.is_blank] or works[:1]
        if not works:
            notes.append(f"Missing: {who}.")
        elif any(work != works[0] for work in works):
            notes.append(f"Duplicate: {who}, in {', '.join(files)}. They differ, so keep one.")
        else:
            work = chosen[student] = works[0]
            if len(files) > 1:
                notes.append(f"Duplicate: {who}, in {', '.join(files)}. {work.file} is marked.")
            numbers = range(1, len(record["statements"]) + 1)
            if unrun := [str(number) for number in numbers if number not in work.answers]:
                which = f"problem {', '.join(unrun)}" if work.answers else "any problem"
                notes.append(f"Not run: {who} saved no answers to {which}, in {work.file}.")
            notes += [f"Check: {who}, in {work.file}: {doubt}." for doubt in work.doubts]
    return chosen, notes


def points(expected: list[dict[str, float]], work: Returned) -> list[int]:
    """Return the points for each problem: one for each named answer that is right."""
    given = [work.answers.get(number, {}) for number in range(1, len(expected) + 1)]
    return [
        sum(name in theirs and is_right(theirs[name], value) for name, value in ours.items())
        for ours, theirs in zip(expected, given, strict=True)
    ]


def as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a name for a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def mark(folder: Path, returned: Path) -> tuple[Path, Path, list[str]]:
    """Write the marks and the page under names that are new, and return those with the notes."""
    record = json.loads((folder / sets.RECORD).read_text("utf-8"))
    works, notes = collect(record, returned)
    count = len(record["statements"])
    rows: list[list[object]] = [
        ["id", "name", *(f"problem {i + 1}" for i in range(count)), "total"]
    ]
    for student, own in record["students"].items():
        marks: list[object] = [""] * (count + 1)  # no mark is not the same as 0
        if student in works and works[student].answers:
            earned = points(own["answers"], works[student])
            marks = [*earned, sum(earned)]
        rows.append([student, as_text(own["name"]), *marks])

    endings = itertools.chain([""], (f"-{i}" for i in itertools.count(2)))
    pairs = ((folder / f"marks{end}.csv", folder / f"explanations{end}.html") for end in endings)
    table, page = next(pair for pair in pairs if not any(map(Path.exists, pair)))
    # Excel needs the byte order mark to read the names as UTF-8.
    with open(table, "x", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    template = jinja2.Template(PAGE.read_text("utf-8"), autoescape=True)
    text = template.render(record, name=folder.name, works=works, notes=notes, is_right=is_right)
    page.write_text(text, "utf-8", errors="replace")
    return table, page, notes


def main() -> None:
    parser = argparse.ArgumentParser(
        usage="make marks SET=week2 RETURNED=folder", description=__doc__
    )
    parser.add_argument("set")
    parser.add_argument("returned", help="the folder that holds the returned notebooks")
    given = parser.parse_args()
    folder, returned = sets.folder_of(given.set), Path(given.returned).expanduser()
    if not (folder / sets.RECORD).is_file():
        parser.error(f"{folder} is not a set that was made from a roster")
    if not given.returned or not returned.is_dir() or ROOT.is_relative_to(returned.resolve()):
        parser.error(
            f"RETURNED must be a folder that holds the returns alone; got {given.returned!r}"
        )
    sets.check_private(returned)
    if returned.resolve().is_relative_to(ROOT) and not (returned / ".gitignore").exists():
        (returned / ".gitignore").write_text("*\n", "utf-8")  # whatever the files are called
    table, page, notes = mark(folder, returned)
    # ascii() keeps control characters in a file's name from reaching the terminal.
    print(
        *(n if n.isprintable() else ascii(n) for n in notes), f"Wrote {table} and {page}", sep="\n"
    )


if __name__ == "__main__":
    main()
