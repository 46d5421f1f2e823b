"""The build and nbval notice what they should, shown on a copy of the project."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from booktools.paths import CHAPTERS, ROOT


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def change_a_training_label(project):
    edit(project / "data/mesquite.csv", "401.3,train", "4013,train")


def write_chapter(project, name, code, words=""):
    cells = [nbformat.v4.new_markdown_cell(f"# {name}\n{words}"), nbformat.v4.new_code_cell(code)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, project / "chapters" / f"{name}.ipynb")


@pytest.fixture
def project(editable):
    (editable / "_toc.yml").write_text(
        "format: jb-book\nroot: chapters/one\nchapters:\n- file: chapters/two\n"
    )
    write_chapter(
        editable, "one", "print('weight', __import__('linreg').mesquite_arrays()[0]['LeafWt'][0])"
    )
    write_chapter(editable, "two", "print('added', getattr(__import__('linreg'), 'added', 0))")
    return editable


def build(project):
    """Return whether the build passed, and which chapters it ran."""
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    result = subprocess.run([*command, "build", ".", "-W"], cwd=project, capture_output=True)
    ran = re.findall(r"(\w+)\.ipynb: Executed notebook", result.stdout.decode())
    return result.returncode == 0, ran


def built(project, name):
    return (project / "_build/html/chapters" / f"{name}.html").read_text("utf-8")


def test_an_edit_reruns_what_it_affects_and_no_more(project):
    assert build(project) == (True, ["one", "two"])
    assert build(project) == (True, [])
    edit(project / "chapters/two.ipynb", "# two", "# Two")
    assert build(project) == (True, ["two"])

    edit(project / "linreg/__init__.py", "\n__all__", "\nadded = 17\n__all__")
    assert build(project) == (True, ["one", "two"])
    assert "added 17" in built(project, "two")

    change_a_training_label(project)
    build(project)
    assert "weight 4013" in built(project, "one")


@pytest.mark.parametrize(("code", "words"), [("1 / 0", ""), ("1", "{term}`no such term`")])
def test_a_failing_cell_or_a_warning_fails_the_build_every_time(project, code, words):
    write_chapter(project, "two", code, words)
    assert not build(project)[0]
    assert not build(project)[0]


def test_a_repository_url_turns_on_the_buttons(project):
    edit(project / "_config.yml", 'url: ""', 'url: "https://github.com/example/book"')
    assert build(project)[0]
    assert 'href="https://github.com/example/book"' in built(project, "two")
    assert "mybinder.org/v2/gh/example/book/main" in built(project, "two")


def test_nbval_fails_when_a_training_label_changes(editable):
    shutil.copy(ROOT / "conftest.py", editable)
    shutil.copy(CHAPTERS / "03-multivariate-ols.ipynb", editable / "chapters")
    command = [sys.executable, "-m", "pytest", "-x", "chapters"]
    assert subprocess.run(command, cwd=editable, capture_output=True).returncode == 0
    change_a_training_label(editable)
    result = subprocess.run(command, cwd=editable, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout
