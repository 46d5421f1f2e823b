"""Time calls side by side, and print the results."""

import timeit
import tracemalloc
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from linreg.inputs import Matrix, Vector

Call: TypeAlias = Callable[[], object]


def simulate(n: int, d: int, hard: bool = False) -> tuple[Matrix, Vector]:
    """Draw a regression. A hard one has large offsets and two nearly equal columns."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    if hard:
        X[:, 1] = X[:, 0] + 1e-4 * X[:, 1]
        X += 2000
    return X, X @ rng.normal(size=d) + rng.normal(size=n)


def milliseconds(calls: Sequence[Call]) -> list[float]:
    """Return each call's best time.

    The calls take turns, so that a busy moment slows them all; and a quick one runs several times
    in a row, so that it is not timed only while another library's threads are still spinning.
    """
    best = [timeit.timeit(call, number=1) for call in calls]
    for _ in range(3):
        for i, call in enumerate(calls):
            if repeat := min(round(0.1 / best[i]), 200) + (best[i] < 2):
                best[i] = min(best[i], *timeit.repeat(call, number=1, repeat=repeat))
    return [1000 * seconds for seconds in best]


def peak_bytes(call: Call) -> int:
    """Return the most memory that a call holds at once, its result included."""
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def show(title: str, header: list[str], rows: list[list[str]]) -> None:
    """Print a Markdown table."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * (width - 1) + ":" for width in widths]
    print(f"\n{title}\n")
    for row in (header, rule, *rows):
        print("| " + " | ".join(map(str.rjust, row, widths)) + " |", flush=True)
