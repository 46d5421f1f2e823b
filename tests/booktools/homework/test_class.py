"""A class of 30, from the roster to the marks."""

import contextlib
import csv
import io
import json
import re
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup

from booktools.homework import marks, sets
from booktools.homework.question import is_right
from booktools.homework.roster import read_roster
from booktools.paths import ROOT

NAMES = {f"{i:03}": f"Student {i}" for i in range(30)}
NAMES |= {"001": '=HYPERLINK("x")', "002": "Student, Zoë <b>2</b>", "003": "NA"}


def run(notebook):
    """Run the cells, and store what they print, as a front end would."""
    names = {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(cell.source, names)
            cell.outputs = [nbformat.v4.new_output("stream", text=printed.getvalue())]
    return notebook


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    with open(home / "class.csv", "w", encoding="utf-8-sig", newline="") as file:
        rows = [(name, student, "") for student, name in NAMES.items()]
        csv.writer(file, delimiter=";").writerows([("Name", "ID ", "email"), *rows, ("", "", "")])
    sets.write_class(home / "week2", read_roster(home / "class.csv"), sets.choose("2"))
    return home / "week2"


def answered(folder, student, key_of=None, words="Because."):
    """Fill a handout in from what a key shows, to three significant digits."""
    notebook = nbformat.read(folder / "handouts" / f"{student}.ipynb", 4)
    key = nbformat.read(folder / "keys" / f"{key_of or student}.ipynb", 4)
    shown = ["".join(o.text for o in cell.outputs) for cell in key.cells if cell.get("outputs")]
    blanks = [cell for cell in notebook.cells if cell.source.startswith("sheet.record")]
    for cell, text in zip(blanks, shown, strict=True):
        for name, value in re.findall(r"^(\w+): ([^[\n]+)$", text, re.M):
            cell.source = cell.source.replace(f" {name}=None", f" {name}={float(value):.3g}")
    for cell in notebook.cells:
        cell.source = cell.source.replace("*Your explanation.*", words)
    return notebook


def test_handouts_differ_and_give_nothing_away(folder):
    record = json.loads((folder / sets.RECORD).read_text("utf-8"))
    handouts = {path.stem: nbformat.read(path, 4) for path in (folder / "handouts").iterdir()}
    assert set(handouts) == set(NAMES)
    assert len({notebook.cells[8].source for notebook in handouts.values()}) == 30
    text = (folder / "handouts/007.ipynb").read_text("utf-8")
    assert "Student 7 (007)" in text and record["seed"] not in text and "solve_" not in text
    assert f"{record['students']['007']['answers'][1]['test_rmse']:.3f}" not in text


def test_a_handout_says_what_is_missing(folder):
    notebook = answered(folder, "004")
    notebook.cells[5].source = "sheet.record(1, slope=np.array([2]), intercept=np.nan, SSE=3)"
    notebook.cells[10].source = ""
    assert run(notebook).cells[-1].outputs[0].text.splitlines() == [
        "Still missing:",
        "Problem 1: intercept, sse",
        "Problem 2: slope, test_rmse, baseline_rmse",
        "If you have not just done so, restart the kernel and run all the cells.",
        "Then SAVE this notebook. Only what it shows when saved will be marked.",
    ]


def test_marking_right_wrong_blank_and_damaged_returns(folder, tmp_path):
    def hand_in(name, notebook):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(nbformat.writes(notebook), "utf-8")

    hostile = "<script>alert(1)</script> costs $5"
    for student in ["000", "001", "002", "003", *list(NAMES)[12:]]:
        hand_in(f"{student}x/homework (1).ipynb", run(answered(folder, student, words=hostile)))
    one_wrong = answered(folder, "004")
    one_wrong.cells[10].source = re.sub(r"slope=", "slope=1.05 * ", one_wrong.cells[10].source)
    hand_in("renamed.txt", run(one_wrong))
    hand_in("blank.ipynb", run(nbformat.read(folder / "handouts/005.ipynb", 4)))
    unrun = answered(folder, "006")
    unrun.cells[4].source = f"open({str(tmp_path / 'ran')!r}, 'w')"
    hand_in("unrun.ipynb", unrun)
    (tmp_path / "cut.ipynb").write_text(
        nbformat.writes(run(answered(folder, "007")))[:900], "utf-8"
    )
    hand_in("first.ipynb", run(answered(folder, "008")))
    hand_in("second.ipynb", run(answered(folder, "008", key_of="009")))
    for name in "same.ipynb", "same again.ipynb", ".ipynb_checkpoints/same.ipynb":
        hand_in(name, run(answered(folder, "009")))
    last_year = nbformat.writes(run(answered(folder, "010"))).replace("week2-", "week2-old")
    (tmp_path / "last year.ipynb").write_text(last_year, "utf-8")
    stripped = run(answered(folder, "011"))
    stripped.metadata = {}
    hand_in("no metadata.ipynb", stripped)
    (tmp_path / "work.pdf").write_bytes(b"%PDF\xff\xfe")
    (tmp_path / "list.json").write_text('{"cells": [3]}', "utf-8")

    table, page, notes = marks.mark(folder, tmp_path)
    header, *rows = csv.reader(io.StringIO(table.read_text("utf-8-sig")))
    assert header == ["id", "name", "problem 1", "problem 2", "problem 3", "total"]
    assert [row[0] for row in rows] == list(NAMES)
    assert [row[1] for row in rows[1:4]] == ["'" + NAMES["001"], NAMES["002"], "NA"]
    short = {row[0]: row[2:] for row in rows if row[2:] != ["3", "3", "3", "9"]}
    unmarked = dict.fromkeys(["006", "007", "008", "010"], [""] * 4)
    assert short == {"004": ["3", "2", "3", "8"], "005": ["0"] * 4} | unmarked
    assert [re.split(r"[.,] |\.$| saved", note)[0] for note in notes] == [
        *(f"Unreadable: {n}" for n in ("cut.ipynb", "last year.ipynb", "list.json", "work.pdf")),
        "Not run: Student 6 (006)",
        "Missing: Student 7 (007)",
        "Duplicate: Student 8 (008)",
        "Duplicate: Student 9 (009)",
        "Missing: Student 10 (010)",
    ]
    assert not (tmp_path / "ran").exists()
    soup = BeautifulSoup(page.read_text("utf-8"), "html.parser")
    assert not soup.select("script, b") and soup.get_text().count(hostile) == 3 * 22

    before = table.read_bytes()
    hand_in("late.ipynb", run(answered(folder, "007")))
    again, _, _ = marks.mark(folder, tmp_path)
    assert again.name == "marks-2.csv" and table.read_bytes() == before
    assert "007,Student 7,3,3,3,9" in again.read_text("utf-8")


def test_cells_that_were_copied_split_or_deleted_cost_no_points(folder, tmp_path):
    work, blank = answered(folder, "004"), nbformat.read(folder / "handouts/004.ipynb", 4)
    *_, slope, intercept, sse, _ = work.cells[5].source.splitlines()
    parts = [f"sheet.record(1, {line})" for line in ("slope=999", slope, intercept, sse)]
    pasted = run(answered(folder, "005")).cells[10]
    del work.cells[7]  # the heading of problem 2
    work.cells[5:6] = [*map(nbformat.v4.new_code_cell, [*parts, blank.cells[5].source])]
    run(work).cells.append(pasted)
    for name, notebook in ("a.ipynb", blank), ("b.ipynb", work):
        (tmp_path / name).write_text(nbformat.writes(notebook), "utf-8")
    record = json.loads((folder / sets.RECORD).read_text("utf-8"))
    works, notes = marks.collect(record, tmp_path)
    assert marks.points(record["students"]["004"]["answers"], works["004"]) == [3, 3, 3]
    assert works["004"].explanations == dict.fromkeys([1, 2, 3], "Because.")
    duplicate, twice, foreign = (note for note in notes if "(004)" in note)
    assert "b.ipynb is marked" in duplicate and "two values" in twice and "from 005" in foreign


@pytest.mark.parametrize(
    ("given", "expected", "right"),
    [
        (1.23, 1.2345, True),
        (1.25, 1.2345, False),
        (0, 3e-16, True),
        (0, 2e-5, False),
        (4.99, 5, False),
    ],
)
def test_the_precision_that_a_handout_asks_for_is_the_one_marked(given, expected, right):
    assert is_right(given, expected) == right


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n1,Zoë\n".encode("cp1252"), "CSV UTF-8"),
        (b"number,name\n1,A\n", "one column id"),
        (b"Class list,\nid,name\n1,A\n", "first line"),
        (b"id,name\n1,Student, First\n", "needs quotes"),
        (b"id,name\na1,A\nA1,B\n", "More than one"),
        (b"id,name\n../up,A\n", "An id starts with"),
        (b"id,name\n,A\n", "An id starts with"),
        (b"id,name\n1.23E+11,A\n", "has rounded"),
        (b"id,name\n", "no students"),
        (b"", "not a table"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(tmp_path, text, message):
    (tmp_path / "class.csv").write_bytes(text)
    with pytest.raises(SystemExit, match=message):
        read_roster(tmp_path / "class.csv")


def test_chapters_are_chosen_by_their_numbers_in_the_book():
    assert sets.choose("3, 2") == sets.choose("2-3") == [*sets.choose("2"), *sets.choose("3")]
    assert len(sets.choose("")) == 28
    for wrong in "0", "11", "3-2", "two":
        with pytest.raises(SystemExit, match="from 1 to 10"):
            sets.choose(wrong)


def test_a_seeds_set_has_no_answers_runs_and_is_never_overwritten(tmp_path):
    sets.write_one(tmp_path / "set", 918273645)
    handout = tmp_path / "set/homework.ipynb"
    assert "918273645" not in handout.read_text("utf-8")
    assert "Problem 10: a, b" in run(nbformat.read(handout, 4)).cells[-1].outputs[0].text
    key = nbformat.read(tmp_path / "set/answer-key.ipynb", 4)
    assert sum(bool(cell.get("outputs")) for cell in key.cells) == 10
    run(key)
    handout.write_text("edited", "utf-8")
    with pytest.raises(SystemExit, match="exists already"):
        sets.write_one(tmp_path / "set", 918273645)
    assert handout.read_text("utf-8") == "edited"


def test_nothing_of_a_class_reaches_git_or_the_site():
    paths = ["class.csv", "Rosters/A.CSV", "homework/week2/set.json", "returned/homework.ipynb"]
    ignored = subprocess.run(["git", "check-ignore", *paths], cwd=ROOT, capture_output=True)
    assert ignored.stdout.decode().split() == paths
    command = [sys.executable, "-m", "booktools.homework", "--set=a", "--roster=chapters/class.csv"]
    assert b"gets published" in subprocess.run(command, cwd=ROOT, capture_output=True).stderr
