"""Rerun the chapters when the code or the data behind their results change."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

DEPENDENCIES = (
    "linreg/**/*",
    "data/*.csv",
    "chapters/*.csv",
    "booktools/notebooks/*.py",
    "booktools/sphinx/*.py",
    "constraints.txt",
)


def fingerprint(root: Path) -> str:
    """Return a hash of everything that a chapter's page depends on, besides the chapter."""
    digest = hashlib.sha256()
    for path in sorted(path for pattern in DEPENDENCIES for path in root.glob(pattern)):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def stale_pages(app: Sphinx, env: BuildEnvironment, *_: object) -> Iterable[str]:
    """Have every page read again, and so every chapter rerun, when the fingerprint changes."""
    before, now = getattr(env, "linreg_fingerprint", None), fingerprint(Path(app.srcdir))
    env.linreg_fingerprint = now  # type: ignore[attr-defined]
    return [] if before == now else env.found_docs


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("env-get-outdated", stale_pages)
    return {"parallel_read_safe": True}
