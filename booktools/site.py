"""Add to the built book everything else that the published site holds."""

import sys
from pathlib import Path

from booktools import runtime
from booktools.paths import HTML


def assemble(html: Path) -> None:
    runtime.install(html)


if __name__ == "__main__":
    assemble(Path(sys.argv[1]) if sys.argv[1:] else HTML)
