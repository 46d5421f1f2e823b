import pytest

from booktools.paths import copy_sources

SOURCES = "linreg", "data", "booktools", "pyproject.toml", "README.md", "LICENSE", "_config.yml"


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project's code and data, with no chapters, that a test may edit."""
    folder = tmp_path / "checkout"
    (folder / "chapters").mkdir(parents=True)
    copy_sources(SOURCES, folder)
    return folder


@pytest.fixture
def editable(checkout, monkeypatch):
    """The same copy, which child processes import in place of the installed package."""
    (checkout / "linreg" / "data").symlink_to(checkout / "data")
    monkeypatch.setenv("PYTHONPATH", str(checkout))
    return checkout
