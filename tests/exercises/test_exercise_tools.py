"""The build's side of the exercises: authors' mistakes, the runtime's tag, and learners' work."""

import io

import nbformat
import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from booktools.notebooks.refresh import refresh
from booktools.runner import runtime
from tests.exercises.sources import CODE, EXERCISES, QUESTIONS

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


def test_only_pages_with_code_exercises_point_to_the_runtime(tmp_path):
    (tmp_path / "chapters").mkdir()
    chapter, index = tmp_path / "chapters" / "a.html", tmp_path / "index.html"
    chapter.write_text('<head></head><p class="exercise-local">')
    index.write_text("<head></head>")
    for _ in range(2):
        runtime.announce(tmp_path, tmp_path / "_static" / "python")
    assert chapter.read_text().count('content="../_static/python/"') == 1
    assert index.read_text() == "<head></head>"


def test_refresh_keeps_an_answer_written_into_a_starter(tmp_path):
    answer, path = CODE["predict"].answer, tmp_path / "chapter.ipynb"
    cells = [nbformat.v4.new_code_cell(source) for source in ("import linreg", answer)]
    cells[1].metadata.tags = ["exercise", "starter"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    refresh(path)
    cell = nbformat.read(path, as_version=4).cells[1]
    assert cell.source == answer
    assert cell.outputs[0].text.startswith("✓")
