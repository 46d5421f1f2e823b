"""Run the tests of the pages' numbers, stored answers and saved work, which need no browser."""

from pathlib import Path

import pytest

from tests.node import node


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parent.rglob("*.test.js")), ids=lambda path: path.name
)
def test_under_node(script):
    node("--test", script)
