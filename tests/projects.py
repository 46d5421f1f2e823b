"""Write and edit a small book, in the copy of the project that the `editable` fixture gives."""

import nbformat


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def change_a_training_label(project):
    edit(project / "data/mesquite.csv", "401.3,train", "4013,train")


def write_toc(project, root, *others):
    chapters = "".join(f"- file: chapters/{name}\n" for name in others)
    toc = f"format: jb-book\nroot: chapters/{root}\n" + (chapters and f"chapters:\n{chapters}")
    (project / "_toc.yml").write_text(toc, "utf-8")


def write_chapter(project, name, code, words=""):
    cells = [nbformat.v4.new_markdown_cell(f"# {name}\n{words}"), nbformat.v4.new_code_cell(code)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, project / "chapters" / f"{name}.ipynb")
