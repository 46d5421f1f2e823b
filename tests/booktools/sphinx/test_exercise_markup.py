"""An author's mistake in an exercise or a self-check stops the build."""

import io

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from booktools.site.pages import one, parse
from tests.exercises.sources import EXERCISES, QUESTIONS

CHOICE = QUESTIONS["2.2"]
STATEMENT = EXERCISES[0].statement
SOLUTION = f"\n\n```{{solution}} ex-{EXERCISES[0].name}\nBecause.\n```"


def numbers(*lines):
    body = "\n".join(lines)
    return f"\n\n```{{admonition}} Check your numbers\n:class: numbers dropdown\n\n{body}\n```"


GOOD = numbers("- slope of *this* line: **-1.4**", "- intercept, to the nearest gram: **7/2**")


def warnings_from(text, folder):
    (folder / "index.md").write_text(f"# Title\n\n{text}\n", encoding="utf-8")
    warnings = io.StringIO()
    with docutils_namespace():
        Sphinx(
            folder,
            None,
            folder / "html",
            folder / "doctrees",
            "html",
            {"extensions": ["myst_parser", "booktools.sphinx.exercises"]},
            status=None,
            warning=warnings,
        ).build()
    return warnings.getvalue()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CHOICE.replace("**Right.**", "**Not quite.**"), "exactly one right option"),
        (CHOICE.replace("**Not quite.**", "**Right.**"), "exactly one right option"),
        (CHOICE.replace("\n3. **Right.**", ""), "one explanation for each option"),
        (CHOICE.replace(":class: dropdown", ""), "folded list of answers"),
        (STATEMENT, "followed by its solution"),
        (STATEMENT.replace("Easy", "Simple") + SOLUTION, "must open like"),
        (STATEMENT + SOLUTION + GOOD, "one list of numbers"),
        (STATEMENT + GOOD + GOOD + SOLUTION, "one list of numbers"),
    ],
    ids=["none right", "all right", "unexplained", "open", "unsolved", "unmarked", "late", "two"],
)
def test_a_malformed_question_is_a_build_warning(text, words, tmp_path):
    assert words in warnings_from(text, tmp_path)


@pytest.mark.parametrize(
    "line",
    [
        "slope: **1.4**",
        "- slope: 1.4",
        "- **1.4**",
        "- slope: **about 1.4**",
        "- slope: **1/0**",
        "- slope: **1.4** cm",
        "- slope and intercept: **1.4**, **0.9**",
        "- slope: **1.4** intercept: **0.9**",
        "-",
    ],
)
def test_malformed_numbers_are_a_build_warning(line, tmp_path):
    assert "must be a list like" in warnings_from(STATEMENT + numbers(line) + SOLUTION, tmp_path)


def test_numbers_to_check_are_not_in_the_text_of_the_page(tmp_path):
    assert warnings_from(STATEMENT + GOOD + SOLUTION, tmp_path) == ""
    page = parse((tmp_path / "html" / "index.html").read_text("utf-8"))
    box = one(page, ".exercise-block > .exercise-numbers[hidden]")
    rows = [(row.get_text().strip(), row.attrs) for row in box.select("li")]
    assert rows == [
        ("slope of this line:", {"data-answer": "-1.4"}),
        ("intercept, to the nearest gram:", {"data-answer": "7/2", "data-rounded": ""}),
    ]
