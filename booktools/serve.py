"""Serve a built site on this computer, under a sub-path as a course page would be."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PREFIX = "/course/"


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        # Any other path is not found, so that a link which forgets the prefix shows up.
        return super().translate_path(path.removeprefix(PREFIX)) if path.startswith(PREFIX) else ""

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serve(folder: Path, handler: type[Handler] = Handler) -> Iterator[str]:
    """Serve a folder on a free loopback port, and yield its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()
