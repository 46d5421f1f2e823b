"""The book's pages in the order of `_toc.yml`, which alone decides what is in it."""

from pathlib import Path

import yaml

from booktools.paths import ROOT


def chapters(root: Path = ROOT) -> list[str]:
    """Return the names of the numbered chapters' files, without folder or ending."""
    parts = yaml.safe_load((root / "_toc.yml").read_text("utf-8"))["parts"]
    entries = (entry for part in parts if part.get("numbered") for entry in part["chapters"] or ())
    return [Path(entry["file"]).stem for entry in entries]
