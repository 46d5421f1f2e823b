"""The zip of the notebooks, and how their first cell gets `linreg` where it is missing."""

import inspect
import os
import re
import shutil
import subprocess
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from booktools import toc
from booktools.notebooks.first_cell import set_up
from booktools.paths import REQUIREMENTS, ROOT, ZIP
from booktools.serve import serve
from booktools.site.downloads import write_requirements


def path_in(environment, part):
    return Path(sysconfig.get_path(part, "venv", {"base": environment, "platbase": environment}))


def borrowing_environment(folder):
    """Make an environment with this one's libraries but no `linreg`, and return its Python."""
    venv.create(folder)
    # Python does not read the .pth files in a folder added so, one of which names the checkout.
    (path_in(folder, "purelib") / "libraries.pth").write_text(
        sysconfig.get_path("purelib"), "utf-8"
    )
    return path_in(folder, "scripts") / "python"


def run(python, folder, *arguments):
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
    clean["PIP_COMPILE"] = "no"  # Python compiles the few modules that are used
    clean |= {"PIP_CONSTRAINT": (ROOT / "constraints.txt").as_uri(), "PYTHONIOENCODING": "utf-8"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run([python, *arguments], cwd=folder, env=clean, **pipes)


def first_cell(python, folder, version, online=""):
    then = "import linreg; print(linreg.__file__)"
    code = f"{inspect.getsource(set_up)}\nset_up({version!r}, {online!r})\n{then}"
    return run(python, folder, "-c", code).stdout


@pytest.fixture(scope="session")
def unpacked(site, tmp_path_factory):
    """The zip's folder, and a new Python with only nbval and what a notebook there installed."""
    folder = tmp_path_factory.mktemp("zip")
    zipfile.ZipFile(site / ZIP).extractall(folder)
    venv.create(folder / "env", with_pip=True)
    python, notebooks = path_in(folder / "env", "scripts") / "python", folder / "linear-regression"
    installed = run(python, folder, "-m", "pip", "install", "nbval")
    assert installed.returncode == 0, installed.stdout
    assert str(folder / "env") in first_cell(python, notebooks, "0.1.0")
    return python, notebooks


@pytest.mark.xdist_group("zip")
def test_the_zip_holds_the_edition_and_the_wheel_that_it_asks_for(site, unpacked):
    _, folder = unpacked
    assert (folder.parent / "env/share/jupyter/labextensions/linreg-book/entry.js").exists()
    (wheel,) = folder.glob("*.whl")
    assert wheel.name in (folder / "README.txt").read_text("utf-8")
    assert "GNU GENERAL PUBLIC LICENSE" in (folder / "GPL-3.txt").read_text("utf-8")
    assert {p.name for p in folder.glob("*.ipynb")} == {p.name for p in site.glob("notebooks/*")}
    version = wheel.name.split("-")[1]
    assert f'set_up(\\"{version}\\"' in (folder / "01-motivation.ipynb").read_text("utf-8")


@pytest.mark.xdist_group("zip")
def test_every_chapter_of_the_zip_passes_nbval_in_a_clean_environment(unpacked):
    result = run(*unpacked, "-m", "pytest", "-v", "--nbval", "--nbval-current-env")
    assert result.returncode == 0, result.stdout
    assert set(re.findall(r"^(\S+?)::.* PASSED", result.stdout, re.M)) == set(toc.notebooks())


def test_a_lone_notebook_says_how_then_installs_from_the_site_and_updates(
    wheel, tmp_path, monkeypatch
):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    python, version = borrowing_environment(tmp_path / "env"), wheel.name.split("-")[1]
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
