"""`make preview`, on a small book in a copy of the project."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect
from sphinx_autobuild.filter import IgnoreFilter

from booktools.preview import NOT_SOURCES
from tests.projects import edit, write_chapter, write_toc


def test_saving_a_lesson_reloads_the_page_with_the_new_result(editable, page):
    write_toc(editable, "one")
    write_chapter(editable, "one", "import linreg\nprint('added', getattr(linreg, 'added', 0))")
    command = [sys.executable, "-m", "booktools.preview", "--port", "0"]
    with subprocess.Popen(command, cwd=editable, stdout=subprocess.PIPE) as server:
        try:
            url = next(line for line in server.stdout if line.startswith(b"Open ")).split()[1]
            assert url.startswith(b"http://127.0.0.1:")
            page.goto(url.decode() + "chapters/one.html")
            expect(page.locator(".cell_output pre")).to_have_text("added 0")
            edit(editable / "linreg/__init__.py", "\n__all__", "\nadded = 17\n__all__")
            expect(page.locator(".cell_output pre")).to_have_text("added 17", timeout=120_000)
            page.close()
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("name", "ignored"),
    [
        ("chapters/slides/01-motivation.md", False),
        ("_config.yml", False),
        ("linreg/__pycache__/fit.cpython-311.pyc", True),
        ("chapters/.ipynb_checkpoints/one-checkpoint.ipynb", True),
        ("chapters/.~one.ipynb", True),
        ("chapters/index.md~", True),
    ],
)
def test_only_a_source_starts_a_build(tmp_path, name, ignored):
    assert IgnoreFilter([], NOT_SOURCES)(tmp_path / ".hidden" / "book" / name) == ignored
