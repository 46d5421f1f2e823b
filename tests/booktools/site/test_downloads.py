"""The zip of the notebooks, and how their first cell gets `linreg` where it is missing."""

import inspect
import os
import shutil
import subprocess
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from booktools import toc
from booktools.notebooks.first_cell import set_up
from booktools.paths import CHAPTERS, REQUIREMENTS, ZIP
from booktools.serve import serve
from booktools.site.downloads import write_requirements

RUNNABLE = [file for name in toc.pages() if (CHAPTERS / (file := f"{name}.ipynb")).exists()]


def environment(folder):
    """Make an environment with this one's libraries but no `linreg`, and return its Python."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    # Python does not read the .pth files in a folder added so, one of which names the checkout.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    return Path(paths["scripts"], "python")


def run(python, folder, *arguments):
    clean = {k: v for k, v in os.environ.items() if k != "PYTHONPATH" and "PYTEST" not in k}
    clean |= {"PIP_NO_INDEX": "1", "PYTHONIOENCODING": "utf-8"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run([python, *arguments], cwd=folder, env=clean, **pipes)


def first_cell(python, folder, version, online=""):
    then = "import linreg; print(linreg.__file__)"
    code = f"{inspect.getsource(set_up)}\nset_up({version!r}, {online!r})\n{then}"
    return run(python, folder, "-c", code).stdout


@pytest.fixture(scope="session")
def unpacked(site, make_once):
    """The zip's folder, and a Python into which a notebook there has installed the wheel."""

    def fill(folder):
        zipfile.ZipFile(site / ZIP).extractall(folder)
        python = environment(folder / "env")
        (folder / "python").write_text(str(python), "utf-8")
        assert str(folder / "env") in first_cell(python, folder / "linear-regression", "0.1.0")

    folder = make_once("zip", fill)
    return (folder / "python").read_text("utf-8"), folder / "linear-regression"


def test_the_zip_holds_the_edition_and_the_wheel_that_it_asks_for(site, unpacked):
    _, folder = unpacked
    (wheel,) = folder.glob("*.whl")
    assert wheel.name in (folder / "README.txt").read_text("utf-8")
    assert "GNU GENERAL PUBLIC LICENSE" in (folder / "GPL-3.txt").read_text("utf-8")
    assert {p.name for p in folder.glob("*.ipynb")} == {p.name for p in site.glob("notebooks/*")}
    version = wheel.name.split("-")[1]
    assert f'set_up(\\"{version}\\"' in (folder / "01-motivation.ipynb").read_text("utf-8")


@pytest.mark.parametrize("name", RUNNABLE)
def test_the_zip_passes_nbval_outside_the_checkout(unpacked, name):
    result = run(*unpacked, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", name)
    assert result.returncode == 0, result.stdout


def test_a_lone_notebook_says_how_then_installs_from_the_site_and_updates(wheel, tmp_path):
    python, version = environment(tmp_path / "env"), wheel.name.split("-")[1]
    assert "ModuleNotFoundError: This notebook needs" in first_cell(python, tmp_path, version)

    with zipfile.ZipFile(tmp_path / "linreg_book-0.1.0-py3-none-any.whl", "w") as old:
        about = "linreg_book-0.1.0.dist-info"
        old.writestr("linreg/__init__.py", "print('the old one')")
        old.writestr(
            f"{about}/METADATA", "Metadata-Version: 2.1\nName: linreg-book\nVersion: 0.1.0"
        )
        old.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        old.writestr(f"{about}/RECORD", "")
    assert "the old one" in first_cell(python, tmp_path, "0.1.0")
    assert f"needs linreg {version}, and has 0.1.0" in first_cell(python, tmp_path, version)

    html = tmp_path / "html"
    html.mkdir()
    with serve(html) as url:
        assert "pip could not install it" in first_cell(python, tmp_path, version, url + "missing")
        write_requirements(html, Path(shutil.copy(wheel, html)), url)
        updated = first_cell(python, tmp_path, version, url + REQUIREMENTS)
    assert "Installed." in updated and "the old one" not in updated
    assert str(tmp_path / "env") in updated
    assert "Install" not in first_cell(python, tmp_path, version)
