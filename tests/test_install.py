"""Installed outside the checkout, `linreg` carries its data and its scripts."""

import os
import subprocess
import sys
from pathlib import Path

from booktools.paths import ROOT

PROGRAM = """
import linreg, linreg.data
gpa, mesquite = linreg.load_gpa()[0], linreg.load_mesquite()[0]
print(linreg.data.__file__)
print(linreg.ols(gpa["hs_gpa"], gpa["college_gpa"]).weights.round(4))
print(linreg.ols(mesquite.iloc[:, :5], mesquite["LogLeafWt"]).weights.round(4))
print("function render" in linreg.explore.superposition().html())
"""


def modules(root):
    files = (root / "linreg").rglob("*")
    return {path.relative_to(root) for path in files if path.suffix in (".py", ".js", ".css")}


def test_a_copy_installed_from_the_sites_wheel_works(wheel, tmp_path):
    install_and_use(wheel, tmp_path)


def test_a_copy_installed_from_git_works(checkout, tmp_path):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in ["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]:
        subprocess.run([*git, *step], cwd=checkout, check=True)
    install_and_use(f"git+{checkout.as_uri()}", tmp_path)


def install_and_use(source, tmp_path):
    target = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "install", "--no-deps", "--target", target, source], check=True)
    assert modules(target) == modules(ROOT) | {Path("linreg/data/__init__.py")}
    assert "GENERAL PUBLIC LICENSE" in (target / "linreg/data/GPL-3.txt").read_text("utf-8")

    environment = os.environ | {"PYTHONPATH": str(target)}
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment)
    where, gpa, mesquite, scripts = output.decode().splitlines()
    assert where.startswith(str(target))
    assert gpa == "[0.7337]"
    assert mesquite.strip("[ ]").split() == ["0.1627", "0.1552", "0.3414", "-0.0008", "-0.0391"]
    assert scripts == "True"
