"""A formula that is labelled for the slides alone."""

import subprocess
import sys

import pytest

from booktools.site.pages import Page, parse
from booktools.site.slides import quote


@pytest.mark.slow
def test_a_labelled_step_can_be_quoted_and_takes_no_number(tmp_path):
    (tmp_path / "conf.py").write_text(
        "extensions = ['myst_parser', 'booktools.sphinx.steps', 'booktools.sphinx.mathematics']\n"
        "myst_enable_extensions = ['dollarmath']\n"
        "numfig = True\n",
        "utf-8",
    )
    text = "# Title\n\n$$a$$ (eq-a)\n\n(step-b)=\n$$b$$\n\n$$c$$ (eq-c)\n"
    (tmp_path / "index.md").write_text(text, "utf-8")
    subprocess.run([sys.executable, "-m", "sphinx", "-qW", tmp_path, tmp_path / "out"], check=True)
    article = parse((tmp_path / "out" / "index.html").read_text("utf-8"))
    assert [number.text[:3] for number in article.select(".eqno")] == ["(1)", "(2)"]
    quoted = parse(quote(Page("index", "Title", 1, article), "equation", "step-b"))
    assert [tex.get_text() for tex in quoted.select("annotation")] == ["b"]
