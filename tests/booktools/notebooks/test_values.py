"""Computed values: how they are set, when they are computed, and how they reach pages and decks."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools.build import QUICK_START
from booktools.notebooks.execute import execute, settle
from booktools.notebooks.values import BadValue, fields, fill, split, typeset
from booktools.site.pages import Page, one, parse
from booktools.site.slides import parse_outline

SPHINX = QUICK_START + "from sphinx.cmd.build import main; sys.exit(main(sys.argv[1:]))"


@pytest.mark.parametrize(
    ("field", "number", "text"),
    [
        ("x:.2f", -0.9405, "−0.94"),
        ("x:.2f", -1e-17, "0.00"),
        ("x:+.2f", -1e-17, "+0.00"),
        ("x:.0%", -1e-17, "0%"),
        ("x:.0%", 0.299, "30%"),
        ("x:+.1f", 1.513, "+1.5"),
        ("x", -20000, "−20,000"),
        ("x:d", 1600, "1600"),
    ],
)
def test_a_number_is_set_as_the_book_sets_it(field, number, text):
    assert typeset(field, number) == text


@pytest.mark.parametrize(
    ("field", "number", "reason"),
    [("x", 0.1, "needs a format"), ("x:.2f", float("nan"), "nan"), ("x:.2q", 1.0, "'q'")],
)
def test_a_number_that_cannot_be_set_is_an_error(field, number, reason):
    with pytest.raises(BadValue, match=reason):
        typeset(field, number)


@pytest.mark.parametrize("expression", ["w[1:].sum()", "row['a: b']", "{1: 2}[1]", "a +\nb"])
def test_only_a_final_colon_starts_the_format(expression):
    assert split(expression) == (expression.replace("\n", " "), "")
    assert split(f"{expression}:.2f") == (expression.replace("\n", " "), ".2f")


def test_a_value_is_tex_inside_a_formula_and_text_outside():
    text = r"\$ `$` V, $x^{V}$ V $$V$$ V".replace("V", "{value}`a`")
    tex = r"-1{,}200\%"
    expected = rf"\$ `$` −1,200%, $x^{{{tex}}}$ −1,200% $${tex}$$ −1,200%"
    assert fields(text) == ["a"]
    assert fill(text, {"a": "−1,200%"}) == expected


def test_a_slides_value_must_not_change_during_the_chapter():
    assert settle("m:.1f", ["NameError", 0.51, 0.52]) == "0.5"
    with pytest.raises(BadValue, match="0.5, then 0.7"):
        settle("m:.1f", ["NameError", 0.5, 0.7])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "reason"), [("slpoe:.2f", "name 'slpoe' is not defined"), ("[slope]", "type list")]
)
def test_a_misspelt_name_or_a_list_is_an_error(tmp_path, field, reason):
    cells = [new_code_cell("slope = 1.0"), new_markdown_cell(f"{{value}}`{field}`")]
    with pytest.raises(BadValue, match=reason):
        execute(new_notebook(cells=cells), tmp_path)


@pytest.mark.slow
def test_a_build_fills_the_page_and_the_slides_and_runs_the_chapter_once(tmp_path):
    (tmp_path / "conf.py").write_text(
        "extensions = ['myst_nb', 'booktools.sphinx.values']\n"
        "nb_execution_mode = 'off'\n"
        "myst_enable_extensions = ['dollarmath']\n"
        "include_patterns = ['index.ipynb']\n",
        "utf-8",
    )
    working = "import numpy as np\nn = np.int64(2000)\nm = np.float32(-0.5)"
    cells = [
        new_code_cell(working, metadata={"tags": ["remove-cell"]}),
        new_markdown_cell("# Title\nFirst {value}`m:.1f`, and $n = {value}`n`$."),
        new_code_cell("m = 7\nwith open('runs', 'ab') as runs:\n    runs.write(b'x')"),
        new_markdown_cell("```{note}\nThen {value}`m`.\n```"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "index.ipynb")
    (tmp_path / "slides").mkdir()

    def build(outline):
        """Return the slide, and how many times the chapter has run."""
        (tmp_path / "slides" / "index.md").write_text(outline, "utf-8")
        command = [sys.executable, "-c", SPHINX, "-qW", tmp_path, tmp_path / "out" / "html"]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        if result.returncode:
            raise RuntimeError(result.stderr)
        body = one(parse((tmp_path / "out/html/index.html").read_text("utf-8")), "div.body")
        assert re.search(r"First −0.5, and \\\(n = 2\{,\}000\\\).*Then 7\.", body.text, re.S)
        assert "numpy" not in body.text
        (slide,) = parse_outline(outline, Page("index", "Title", 1, body))
        return slide, len((tmp_path / "runs").read_text("utf-8"))

    slide, runs = build("## {value}`n` rows\n> Say {value}`n`.")
    assert (slide.title, slide.notes, runs) == ("2,000 rows", ["Say 2,000."], 1)
    slide, runs = build("## {value}`n` examples")
    assert (slide.title, runs) == ("2,000 examples", 1)
    slide, runs = build("## {value}`n // 8` examples")
    assert (slide.title, runs) == ("250 examples", 2)
    with pytest.raises(RuntimeError, match="index.ipynb.*`m:.1f`.*name of its own"):
        build("## {value}`m:.1f`")
