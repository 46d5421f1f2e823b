"""Add in-page Python to a built book: Pyodide, numpy, our own wheel and the editor."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from booktools.notebooks.wheel import build_wheel
from booktools.paths import NODE_MODULES, ROOT, RUNTIME
from booktools.runner import editor

# This wheel must suit the Pyodide release that package.json pins.
NUMPY_VERSION = "2.6.0"
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

PYODIDE_MODULES = ("pyodide.mjs", "pyodide.asm.mjs")
PYODIDE_DATA = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
LICENCES = Path(__file__).with_name("licences")
DOWNLOADS = ROOT / "_build" / "downloads"


def pip(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet", *arguments]
    subprocess.run(command, check=True)


def copy_pyodide(source: Path, folder: Path) -> None:
    """Publish the modules as .js: stock nginx serves .mjs as a type that browsers will not run."""
    for name in PYODIDE_MODULES:
        code = (source / name).read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        (folder / name).with_suffix(".js").write_bytes(code)
    for name in PYODIDE_DATA:
        shutil.copyfile(source / name, folder / name)


def numpy_wheel() -> Path:
    """Return numpy's wheel for Pyodide, which is downloaded once."""
    pattern = f"numpy-{NUMPY_VERSION}-*-{PLATFORM}.whl"
    if not any(DOWNLOADS.glob(pattern)):
        target = ("--platform", PLATFORM, "--python-version", PYTHON_VERSION)
        wanted = ("--no-deps", "--only-binary", ":all:", f"numpy=={NUMPY_VERSION}")
        pip("download", "--dest", DOWNLOADS, *target, *wanted)
    return next(DOWNLOADS.glob(pattern))


def install(html: Path) -> None:
    """Put the runtime into the built book at `html`, replacing any earlier one."""
    pyodide = NODE_MODULES / "pyodide"
    if not pyodide.is_dir():
        raise FileNotFoundError(f"Pyodide is not in {NODE_MODULES}: run `npm install`.")
    if not (html / "_static").is_dir():
        raise FileNotFoundError(f"There is no built book in {html}: run `make book`.")
    folder = html / RUNTIME
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    copy_pyodide(pyodide, folder)
    shutil.copytree(LICENCES, folder / "licences")
    shutil.copy(ROOT / "data" / "GPL-3.txt", folder / "licences")
    editor.bundle(folder)
    shutil.copy(numpy_wheel(), folder)
    build_wheel(folder)
    wheels = sorted(wheel.name for wheel in folder.glob("*.whl"))
    # The worker can count what it fetches, but not the modules that it imports.
    size = sum((folder / name).stat().st_size for name in (*PYODIDE_DATA, *wheels))
    # Last, because pages offer a Run button once this file exists.
    (folder / "manifest.json").write_text(json.dumps({"wheels": wheels, "bytes": size}), "utf-8")
