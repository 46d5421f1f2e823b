"""Give a learner their own copy of the notebooks, and open it in JupyterLab."""

import json
import os
import subprocess
import sys
from pathlib import Path

from booktools.build import build
from booktools.paths import EDITION, LEARNERS_FOLDER, ROOT

EXTENSION = ROOT / "linreg" / "jupyter"  # the wheel installs it, but an editable install does not
WITHOUT_MYST = Path(__file__).with_name("notebooks") / "plain"  # a folder of Jupyter's settings


def copy_chapters(folder: Path, edition: Path = EDITION) -> list[str]:
    """Copy the files that the folder lacks, and return their names. Nothing is overwritten."""
    folder.mkdir(exist_ok=True)
    missing = [path for path in sorted(edition.glob("*")) if not (folder / path.name).exists()]
    for path in missing:
        content = path.read_bytes()
        with open(folder / path.name, "xb") as file:
            file.write(content)
    return [path.name for path in missing]


def edition_of(notebook: Path) -> str | None:
    """Return the mark that a notebook had when it was copied. The learner's edits leave it."""
    try:
        return str(json.loads(notebook.read_bytes())["metadata"]["linreg"]["edition"])
    except (KeyError, ValueError):  # copied before editions had marks, or damaged
        return None


def outdated(folder: Path, edition: Path = EDITION) -> list[str]:
    """Return the names of the copies whose text or code the book has since changed."""
    notebooks = sorted(edition.glob("*.ipynb"))
    return [path.name for path in notebooks if edition_of(path) != edition_of(folder / path.name)]


def update(folder: Path, edition: Path = EDITION) -> None:
    """Complete the folder, and say what in it is new and what is out of date."""
    if copied := copy_chapters(folder, edition):
        print(f"Copied to {folder.name}/: {', '.join(copied)}")
    if names := outdated(folder, edition):
        print("These have a newer edition. Your copies are left as they are:", *names, sep="\n  ")
        print("To get one, rename your copy and run this command again.")


def environment(folder: Path) -> dict[str, str]:
    """Add the book's extension. jupyterlab-myst is slow, so it is off unless a copy is in MyST."""
    added = {"JUPYTER_PATH": EXTENSION}
    if not any(b"```{" in path.read_bytes() for path in folder.rglob("*.ipynb")):
        added["JUPYTER_CONFIG_PATH"] = WITHOUT_MYST
    return os.environ | {
        name: os.pathsep.join(filter(None, [os.environ.get(name), str(path)]))
        for name, path in added.items()
    }


if __name__ == "__main__":
    print("Bringing the notebooks up to date. The first time, this runs every chapter.", flush=True)
    if build():
        update(LEARNERS_FOLDER)
    elif LEARNERS_FOLDER.exists():
        print("The book failed to build: see above. Opening the copies that you have.")
    else:
        sys.exit("The book failed to build: see above.")
    sys.stdout.flush()
    lab = sys.executable, "-m", "jupyterlab", *sys.argv[1:]
    sys.exit(subprocess.call(lab, cwd=LEARNERS_FOLDER, env=environment(LEARNERS_FOLDER)))
