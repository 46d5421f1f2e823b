"""Drive the system's Firefox and WebKit, which Playwright cannot: it needs builds of its own.

Each engine yields a function that sends a WebDriver command. Firefox takes these over Marionette,
so it needs no geckodriver, which Debian lacks.
"""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

PATIENCE = 300
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    # With no names to look up, it cannot call home as it starts.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
WEBKIT_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}


def wait_for(attempt, what):
    """Return the first true result of `attempt`, which may fail to connect or to find a file."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError, FileNotFoundError):
            if result := attempt():
                return result
        time.sleep(0.1)
    pytest.fail(f"gave up waiting for {what}")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not installed"
    )


@contextmanager
def running(command, home, **environment):
    """Run a program with a home folder of its own, then end it and all that it has started."""
    environment = {**os.environ, "HOME": str(home), **environment}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    lines = [f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_PREFERENCES.items()]
    (folder / "user.js").write_text("".join(lines), "utf-8")
    command = program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", folder
    with running(command, folder):
        port = wait_for(lambda: (folder / "MarionetteActivePort").read_text("utf-8"), "Firefox")
        address = "127.0.0.1", int(port)
        with socket.create_connection(address, PATIENCE) as link, link.makefile("rb") as stream:
            # A message is its length in bytes, a colon, and JSON.
            def receive():
                length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                return json.loads(stream.read(int(length)))

            def send(command, **body):
                message = json.dumps([0, 1, f"WebDriver:{command}", body])
                link.sendall(f"{len(message)}:{message}".encode())
                *_, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession")
            yield send


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    driver = program("WebKitWebDriver"), f"--port={port}"
    screen = program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1280x1024x24"

    def request(path, body):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        connection.request("POST", path, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def send(command, **body):
        return request(f"/session/{session}/{WEBKIT_PATHS[command]}", body)

    # The virtual screen has no graphics card, and drawing without one is quicker this way.
    with running((*screen, *driver), folder, WEBKIT_DISABLE_COMPOSITING_MODE="1"):
        session = wait_for(lambda: request("/session", {"capabilities": {}}), "WebKit")["sessionId"]
        yield send


class Tab:
    """A page, worked by the engine's own mouse and keyboard events."""

    def __init__(self, send):
        self.send = send
        send("SetWindowRect", width=1200, height=900)

    def evaluate(self, selector, expression):
        """Return the value of `expression`, in which `e` is the first element that matches."""
        script = f"const e = document.querySelector(arguments[0]); return e && ({expression});"
        return self.send("ExecuteScript", script=script, args=[selector])

    def text(self, selector):
        return self.evaluate(selector, "e.textContent")

    def until(self, selector, expression="true"):
        return wait_for(lambda: self.evaluate(selector, expression), f"{selector}: {expression}")

    def reveal(self, selector):
        self.until(selector, "e.scrollIntoView({block: 'center', behavior: 'instant'}) ?? true")

    def drag(self, selector, dx=0, dy=0):
        """Press the middle of an element, move so far, and let go."""
        self.reveal(selector)
        box = self.evaluate(selector, "e.getBoundingClientRect().toJSON()")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        first, *rest = (
            {"type": "pointerMove", "x": round(x + dx * t), "y": round(y + dy * t), "duration": 0}
            for t in (0, 0.5, 1)
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[{**mouse, "actions": [first, down, *rest, up]}])

    click = drag

    def type(self, text, holding=""):
        keys = [("keyDown", key) for key in holding]
        keys += [(kind, key) for key in text for kind in ("keyDown", "keyUp")]
        keys += [("keyUp", key) for key in holding]
        actions = [{"type": kind, "value": key} for kind, key in keys]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])
