"""Run the pages' logic under Node, with no browser."""

import json
import shutil
import subprocess

import pytest

from booktools.paths import ROOT

JUDGE = """
const { read, judge } = linregPractice;
const cases = JSON.parse(process.argv[1]);
console.log(JSON.stringify(cases.map(([typed, ...listed]) => judge(read(typed), ...listed))));
"""


def node(*arguments):
    """Return what Node prints."""
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    result = subprocess.run(["node", *arguments], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def judge(cases):
    """Return the page's verdict on each (typed, listed, whether the question says to round)."""
    script = ROOT / "booktools/sphinx/static/numbers.js"
    return json.loads(node("--require", script, "--eval", JUDGE, json.dumps(cases)))
