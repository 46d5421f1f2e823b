"""Read a class's roster."""

import csv
import re
import warnings
from pathlib import Path

import pandas as pd

ID = re.compile(r"\w[\w.@-]{0,99}")  # it becomes the name of a file


def read_roster(path: Path) -> dict[str, str]:
    """Return each student's name by their id, in the file's order."""
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            table = pd.read_csv(
                path,
                sep=None,
                engine="python",
                encoding="utf-8-sig",
                index_col=False,
                skipinitialspace=True,
                dtype=str,  # 007 is not 7
                keep_default_na=False,  # and Null is a name
            )
    except UnicodeError:
        raise SystemExit(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    except OSError as error:
        raise SystemExit(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, csv.Error, pd.errors.ParserWarning) as error:
        advice = "Its first line must be the header, and a name with a comma needs quotes."
        raise SystemExit(f"{path} is not a table of ids and names ({error}). {advice}") from None

    headers = [str(name).strip().casefold() for name in table.columns]
    if [headers.count(name) for name in ("id", "name")] != [1, 1] or {"id.1", "name.1"} & {
        *headers
    }:
        raise SystemExit(
            f"The first line of {path} must name one column id and one column name; "
            f"it has {list(table.columns)}."
        )
    students: dict[str, str] = {}
    for row in table.fillna("").to_numpy().tolist():
        student, name = (" ".join(row[headers.index(key)].split()) for key in ("id", "name"))
        if student or name:
            _check(student, name, students)
            students[student] = name
    if not students:
        raise SystemExit(f"{path} lists no students.")
    return students


def _check(student: str, name: str, earlier: dict[str, str]) -> None:
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", student):
        raise SystemExit(f"A spreadsheet has rounded the id {student}. Format the ids as text.")
    if not ID.fullmatch(student):
        raise SystemExit(
            f"{name!r} has the id {student!r}. An id starts with a letter or digit, and holds only "
            "those and _ . @ -"
        )
    if not name:
        raise SystemExit(f"The student {student!r} has no name.")
    if student.casefold() in map(str.casefold, earlier):
        raise SystemExit(f"More than one student has the id {student!r}.")
