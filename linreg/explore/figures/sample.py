"""What the explorers that take a reader's own data have in common."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg import rmse
from linreg.inputs import Names, Vector, column_for, column_names, examples, new_rows
from linreg.plots.marks import Mark, points


@dataclass(frozen=True)
class Sample:
    """Checked examples with one feature, and the names of their two columns."""

    x: Vector
    y: Vector
    xlabel: str
    ylabel: str
    names: Names

    @classmethod
    def of(cls, x: Any, y: Any, xlabel: str = "", ylabel: str = "") -> "Sample":
        A, b, names = examples(x, y)
        if A.shape[1] != 1:
            raise ValueError(f"This explorer draws one feature, but x has {A.shape[1]} columns.")
        xlabel = xlabel or (names or ("",))[0] or "x"
        return cls(A[:, 0], b, xlabel, ylabel or (column_names(y) or ("",))[0] or "y", names)

    def held_out(self, x: Any, y: Any) -> "Sample":
        """Check test examples, finding the feature by its name as `predict` does."""
        return replace(self, x=new_rows(x, 1, self.names)[:, 0], y=column_for(x, y))

    def points(self, role: str = "train", label: str = "training examples") -> Mark:
        """Draw every example, the fainter the more there are."""
        n = len(self.x)
        size, opacity = (7.5, 0.95) if n < 50 else (5, 0.55) if n < 400 else (4, 0.3)
        return points(self.x, self.y, role, label, size, opacity)


def spread(values: Vector) -> float:
    """Return the standard deviation, which is exactly 0 for equal values."""
    return rmse(values.mean(), values) if np.ptp(values) else 0.0


def padded(values: Any, margin: float = 0.08) -> tuple[float, float]:
    """Return axis limits that leave a margin around the values."""
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low) or abs(high) / 2 or 1.0
    return low - room, high + room
