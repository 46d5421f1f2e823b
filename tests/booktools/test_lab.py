"""`make lab` completes a learner's folder, says what is out of date, and overwrites nothing."""

import nbformat
from jupyter_core.paths import jupyter_path
from jupyterlab_server.config import get_federated_extensions, get_static_page_config
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools.lab import environment, update
from booktools.notebooks import wheel
from booktools.notebooks.edition import Edition


def publish(folder, **pages):
    folder.mkdir(exist_ok=True)
    for name, words in pages.items():
        cells = [new_markdown_cell(words), new_code_cell("1")]
        notebook = Edition({name: new_notebook(cells=cells)}, "").notebook(name)
        nbformat.write(notebook, folder / f"{name}.ipynb")


def test_only_a_changed_chapter_is_reported_and_none_is_overwritten(tmp_path, capsys, monkeypatch):
    book, mine = tmp_path / "book", tmp_path / "mine"
    publish(book, same="# Same", changed="# Old", unmarked="# Any", damaged="# Any", lost="# Any")
    update(mine, book)
    assert "newer" not in capsys.readouterr().out

    answered = nbformat.read(mine / "same.ipynb", 4)
    answered.cells[-1].source = "my answer"
    nbformat.write(answered, mine / "same.ipynb")
    nbformat.write(new_notebook(), mine / "unmarked.ipynb")  # as the first release left them
    (mine / "damaged.ipynb").write_bytes(b"\xff my answers")
    (mine / "lost.ipynb").unlink()
    before = {path: path.read_bytes() for path in mine.iterdir()}
    monkeypatch.setattr(wheel, "version", lambda: "9.0")  # which is no change to a chapter
    publish(book, same="# Same", changed="# New")

    update(mine, book)
    copied, _, *outdated, _ = capsys.readouterr().out.splitlines()
    assert copied == "Copied to mine/: lost.ipynb"
    assert outdated == ["  changed.ipynb", "  damaged.ipynb", "  unmarked.ipynb"]
    assert {path: path.read_bytes() for path in before} == before


def test_jupyter_finds_the_books_extension(tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", environment(tmp_path))
    assert "linreg-book" in get_federated_extensions(jupyter_path("labextensions"))


def test_myst_is_on_only_for_a_folder_that_needs_it(tmp_path, monkeypatch):
    def disabled():
        with monkeypatch.context() as patch:
            patch.setattr("os.environ", environment(tmp_path))
            return get_static_page_config().get("disabledExtensions", {})

    publish(tmp_path, plain="# Plain")
    assert disabled()["jupyterlab-myst"]
    publish(tmp_path, renamed="```{exercise} From the first release\n```")
    assert "jupyterlab-myst" not in disabled()
