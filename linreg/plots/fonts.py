"""Load matplotlib's fonts, without its notice that the first scan is slow.

The notice goes to stderr, where it would land in a cell's output and fail the book's build.
"""

import logging
from importlib import import_module


def _is_news(record: logging.LogRecord) -> bool:
    return "building the font cache" not in record.getMessage()


logging.getLogger("matplotlib.font_manager").addFilter(_is_news)
import_module("matplotlib.font_manager")
