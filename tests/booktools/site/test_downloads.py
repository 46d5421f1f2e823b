"""The zip of the notebooks."""

import subprocess
import sys
import zipfile

from booktools.paths import ZIP


def test_the_zip_runs_outside_the_checkout(site, tmp_path, monkeypatch):
    zipfile.ZipFile(site / ZIP).extractall(tmp_path)
    folder = tmp_path / "linear-regression"
    (wheel,) = folder.glob("*.whl")
    assert wheel.name in (folder / "README.txt").read_text("utf-8")
    assert "GNU GENERAL PUBLIC LICENSE" in (folder / "GPL-3.txt").read_text("utf-8")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    where = [sys.executable, "-c", "import linreg.data; print(linreg.data.__file__)"]
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    assert str(tmp_path) in subprocess.check_output(where, cwd=folder, encoding="utf-8")
    notebooks = ["03-multivariate-ols.ipynb", "your-own-data.ipynb"]
    subprocess.run([sys.executable, "-m", "jupyter", "execute", *notebooks], cwd=folder, check=True)
