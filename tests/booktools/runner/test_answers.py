"""Run the tests of the page's stored answers, which need Node but no browser."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_stored_answers():
    script = Path(__file__).with_name("answers.test.js")
    result = subprocess.run(["node", "--test", script], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout
