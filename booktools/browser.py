"""Start the Chromium or Chrome that is installed on this computer."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

NAMES = (
    "chromium-headless-shell",  # Chromium with no windows, which opens a page sooner
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
MISSING = "No Chromium or Chrome was found. Install one, or set CHROMIUM to its path."


def find() -> str | None:
    """Return the browser's path: the one in $CHROMIUM if that is set."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else NAMES
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    path = find()
    if path is None:
        raise SystemExit(MISSING)
    hinting = "--font-render-hinting=none"  # or the shell would space letters by whole pixels
    return playwright.chromium.launch(executable_path=path, args=[hinting], timeout=0)
