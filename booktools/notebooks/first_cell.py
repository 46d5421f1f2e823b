"""The first code cell of a learner's notebook is this function, and a call to it."""


def set_up(version: str, online: str) -> None:
    """Install the book's own package, linreg, unless this version or a later one is here."""
    import subprocess
    import sys
    from importlib import invalidate_caches, metadata, util
    from pathlib import Path

    from packaging.version import Version

    found, have = util.find_spec("linreg"), None
    if found and found.origin:
        if (Path(found.origin).parents[1] / "pyproject.toml").exists():
            return  # it comes from the book's source, which is always up to date
        installed = metadata.distributions(name="linreg-book")
        have = next((Version(package.version) for package in installed), None)
    if have and have >= Version(version):
        return

    # Only ever from the book: a package of this name on PyPI would be someone else's.
    wheels = {Version(p.name.split("-")[1]): p for p in Path().glob("linreg_book-*-any.whl")}
    if wheels and (max(wheels) >= Version(version) or not (have or online)):
        source = [f"{wheels[max(wheels)].resolve()}[notebooks]"]
    elif online:
        source = ["--requirement", online]
    else:
        source = []
    problem = f"This notebook needs linreg {version}, and {f'has {have}' if have else 'has none'}."
    if source:
        if "google.colab" in sys.modules:  # which has the rest, and needs its own ipywidgets
            source += ["--no-deps", "narwhals>=2.25"]
        print("Installing linreg, which can take a few minutes.")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", *source]
        result = subprocess.run(pip, capture_output=True, text=True, errors="replace")
        if result.returncode == 0:
            invalidate_caches()
            if "linreg" in sys.modules:
                print("Installed. Restart the kernel to use the new version.")
            else:
                print("Installed. If a figure with sliders does not appear, reload this page.")
            return
        problem += f" pip could not install it:\n{result.stderr}"
    problem += (
        '\nDownload "All notebooks (zip)" from the book\'s site, put the file linreg_book-….whl '
        "from it beside this notebook, and run this cell again."
    )
    if not have:
        raise ModuleNotFoundError(problem)
    print(problem)
