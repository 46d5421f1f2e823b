"""Choose an axis's ticks. Each label states its value in full, and none runs into the next."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal

import numpy as np
from matplotlib.dates import AutoDateLocator, num2date

Ticks = dict[float, str]

CHARACTER, LINE = 7.2, 18  # the room, in pixels, that a label needs across and up
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def choose(limits: Sequence[float], kind: str, length: float, across: bool) -> Ticks:
    """Return the most detailed ticks that fit on an axis `length` pixels long.

    The kinds of axis are "linear", "whole", "log" and "dates".
    """
    low, high = sorted(limits)
    if kind == "dates":
        options = _dates(low, high)
    else:
        options = _logarithmic(low, high) if kind == "log" else _linear(low, high, kind == "whole")
    warp = np.log if kind == "log" else np.asarray
    best: Ticks = {}
    for ticks in options:
        if len(ticks) < 2 and best:
            break
        best = ticks
        gaps = np.diff(warp(list(ticks))) / (warp(high) - warp(low)) * length
        widths = np.array([max(map(len, label.split("\n"))) + 1 for label in ticks.values()])
        if np.all(gaps >= (CHARACTER * (widths[1:] + widths[:-1]) / 2 if across else LINE)):
            break
    return best


def _linear(low: float, high: float, whole: bool = False) -> Iterator[Ticks]:
    """Yield multiples of ever larger round steps. Decimals keep every digit of a large offset."""
    start, end = Decimal(repr(float(low))), Decimal(repr(float(high)))
    least = max((end - start) / 6, Decimal(whole), Decimal(2 * math.ulp(max(-low, high))))
    for power in range(least.adjusted(), least.adjusted() + 3):
        for step in (Decimal(digit).scaleb(power) for digit in (1, 2, 5)):
            if step >= least:
                counts = range(math.ceil(start / step), math.floor(end / step) + 1)
                values = [count * step for count in counts]
                size = max(map(abs, values), default=0)
                short = power > 5 or (size < 1e-3 and power < -4)
                yield {float(v): _scientific(v) if short else _plain(v) for v in values}


def _logarithmic(low: float, high: float) -> Iterator[Ticks]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)

    def ticks(digits: Sequence[int], stride: int) -> Ticks:
        values = [Decimal(d).scaleb(p) for p in powers if p % stride == 0 for d in digits]
        return {
            float(v): _plain(v) if -3 <= v.adjusted() <= 4 else _scientific(v)
            for v in values
            if low <= float(v) <= high
        }

    if len(ticks((1, 2, 5), 1)) < 3:
        yield from _linear(low, high)
        return
    if high < 200 * low:
        yield ticks((1, 2, 5), 1)
        yield ticks((1, 3), 1)
    for stride in 1, 2, 3, 5, 10, 20, 50, 100, 200:
        if len(decades := ticks((1,), stride)) <= 7:
            yield decades


def _dates(low: float, high: float) -> Iterator[Ticks]:
    locator = AutoDateLocator(minticks=2, maxticks=12)  # type: ignore[no-untyped-call]
    days = locator.tick_values(*num2date([low, high]))  # type: ignore[no-untyped-call]
    days = [float(day) for day in days if low <= day <= high]
    moments = [num2date(day) for day in days]  # type: ignore[no-untyped-call]
    stamps = np.array([moment.replace(tzinfo=None) for moment in moments], "datetime64[us]")
    units = "Y", "M", "D", "m", "s", "ms", "us"
    unit = next(u for u in units if np.all(stamps.astype(f"datetime64[{u}]") == stamps))
    labels = ["\n".join(str(s).split("T")[::-1]) for s in stamps.astype(f"datetime64[{unit}]")]
    for stride in range(1, len(days) + 1):
        yield dict(zip(days[::stride], labels[::stride], strict=True))


def _plain(value: Decimal) -> str:
    return f"{value:f}".replace("-", "−")


def _scientific(value: Decimal) -> str:
    if not value:
        return "0"
    digits = _plain(value.scaleb(-value.adjusted()).normalize())
    power = "10" + str(value.adjusted()).translate(SUPERSCRIPTS)
    return power if digits == "1" else f"{digits}×{power}"
