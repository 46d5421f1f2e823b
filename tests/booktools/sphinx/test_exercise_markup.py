"""An author's mistake in an exercise or a self-check stops the build."""

import io

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from tests.exercises.sources import EXERCISES, QUESTIONS

CHOICE = QUESTIONS["2.2"]
STATEMENT = EXERCISES[0].statement
SOLUTION = f"\n\n```{{solution}} ex-{EXERCISES[0].name}\nBecause.\n```"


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
    ],
    ids=["none right", "all right", "unexplained", "unfolded", "unsolved", "unmarked"],
)
def test_a_malformed_question_is_a_build_warning(text, words, tmp_path):
    assert words in warnings_from(text, tmp_path)
