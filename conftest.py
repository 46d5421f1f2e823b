"""Settings for every test, the notebooks included."""

import os

import pytest


def pytest_collectstart(collector):
    """The notebooks store plain text only, so that is what nbval compares."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "text/markdown", "image/svg+xml")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI=true, a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
    return report
