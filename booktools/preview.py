"""Serve the book on this computer, rebuild it on every save, and reload the browser.

sphinx-autobuild's own command cannot read `_config.yml`, so this runs Jupyter Book with its parts.
"""

import argparse
import os
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn
from sphinx_autobuild.filter import IgnoreFilter  # type: ignore[import-untyped]
from sphinx_autobuild.middleware import JavascriptInjectorMiddleware  # type: ignore[import-untyped]
from sphinx_autobuild.server import RebuildServer  # type: ignore[import-untyped]
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from booktools.build import build
from booktools.paths import BOOK_SOURCES, HTML, ROOT

HOST = "127.0.0.1"
# What Python, Jupyter and editors write beside the sources, by the end of its path.
NOT_SOURCES = r"/(__pycache__|\.ipynb_checkpoints)(/[^/]+)?$", r"/\.[^/]+$", r"~$"


def rebuild(changed_paths: Sequence[Path] = ()) -> None:
    passed = build()
    print("The preview is up to date." if passed else "The build failed: see above.", flush=True)


def preview(port: int) -> None:
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {port} cannot be used: {error}\nTry python -m booktools.preview --port 0")
    address = f"{HOST}:{listener.getsockname()[1]}"
    # Many editors save by replacing the file, which ends a system's watch on `_config.yml`.
    os.environ["WATCHFILES_FORCE_POLLING"] = "true"
    HTML.mkdir(parents=True, exist_ok=True)
    sources = [ROOT / name for name in BOOK_SOURCES]
    watcher = RebuildServer([*sources], IgnoreFilter([], NOT_SOURCES), rebuild)
    pages = StaticFiles(directory=HTML, html=True)
    app = Starlette(
        routes=[WebSocketRoute("/websocket-reload", watcher), Mount("/", pages)],
        middleware=[Middleware(JavascriptInjectorMiddleware, ws_url=address)],
        lifespan=watcher.lifespan,
    )
    rebuild()
    print(f"Open http://{address}/ and edit. Ctrl+C stops the preview.", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    preview(parser.parse_args().port)
