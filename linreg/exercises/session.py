"""Run the code from a web page's editor as a notebook would run a cell."""

import ast
import io
import linecache
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NoReturn

import numpy as np

import linreg
from linreg.exercises.grading import reporter
from linreg.exercises.tracebacks import explain

FILENAME = "your code"
OUTPUT_LIMIT = 20_000
NUMPY_ONLY = (
    "This page has numpy and linreg, but not {}. "
    "For the data, use linreg.gpa_arrays() or linreg.mesquite_arrays()."
)

Send = Callable[[str, str], None]


class _Output(io.StringIO):
    """Passes text on as it is printed, up to a limit, so that a loop cannot flood the page."""

    def __init__(self, send: Send) -> None:
        super().__init__()
        self.send = send
        self.room = OUTPUT_LIMIT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            cut = "\n[Further output is not shown.]\n" if len(text) > self.room else ""
            self.send("output", text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def _no_input(prompt: str = "") -> NoReturn:
    raise RuntimeError("input() is not available on this page. Put the value in your code.")


def run(source: str, send: Send) -> None:
    """Run `source` in a fresh namespace that holds `np` and `linreg`.

    `send(kind, text)` receives what happens. The kind is "output", "error" or a verdict's status.
    """
    namespace: dict[str, Any] = {
        "__name__": "__main__",
        "np": np,
        "linreg": linreg,
        "input": _no_input,
    }
    linecache.cache[FILENAME] = (len(source), None, source.splitlines(keepends=True), FILENAME)
    output = _Output(send)
    token = reporter.set(lambda verdict: send(verdict.status, verdict.message))
    try:
        with redirect_stdout(output), redirect_stderr(output):
            _execute(source, namespace)
    except ModuleNotFoundError as error:
        send(
            "error", f"{explain(error, FILENAME).splitlines()[0]}\n{NUMPY_ONLY.format(error.name)}"
        )
    except BaseException as error:  # Even exit() should end this run only.
        send("error", explain(error, FILENAME)[:OUTPUT_LIMIT])
    finally:
        reporter.reset(token)


def _execute(source: str, namespace: dict[str, Any]) -> None:
    module = ast.parse(source, FILENAME)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(module, FILENAME, "exec"), namespace)
        return
    module.body.pop()
    exec(compile(module, FILENAME, "exec"), namespace)
    value = eval(compile(ast.Expression(last.value), FILENAME, "eval"), namespace)
    if value is not None:
        print(repr(value))
