"""Installed outside the checkout, `linreg` carries its data and its scripts."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import linreg, linreg.data
gpa, mesquite = linreg.load_gpa()[0], linreg.load_mesquite()[0]
print(linreg.data.__file__)
print(linreg.ols(gpa["hs_gpa"], gpa["college_gpa"]).weights.round(4))
print(linreg.ols(mesquite.iloc[:, :5], mesquite["LogLeafWt"]).weights.round(4))
print("function render" in linreg.explore.superposition().html())
"""


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_loads_and_fits_both_data_sets(checkout, tmp_path, route):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if route == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, checkout], check=True)
        (source,) = tmp_path.glob("*.whl")
    else:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in ["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]:
            subprocess.run([*git, *step], cwd=checkout, check=True)
        source = f"git+{checkout.as_uri()}"
    target = tmp_path / "installed"
    subprocess.run([*pip, "install", "--no-deps", "--target", target, source], check=True)

    environment = os.environ | {"PYTHONPATH": str(target)}
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment)
    where, gpa, mesquite, scripts = output.decode().splitlines()
    assert where.startswith(str(target))
    assert gpa == "[0.7337]"
    assert mesquite.strip("[ ]").split() == ["0.1627", "0.1552", "0.3414", "-0.0008", "-0.0391"]
    assert scripts == "True"
