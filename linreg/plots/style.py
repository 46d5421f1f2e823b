"""What each role looks like. Colour is never the only cue: markers and dashes differ too."""

from dataclasses import dataclass

FONT_SIZE = 13


@dataclass(frozen=True)
class Look:
    """A role's colour on a light page, its marker, and its dash pattern in pixels."""

    colour: str
    marker: str = "o"
    dashes: tuple[float, ...] = ()


# figure.css holds the colours for a dark page.
LOOKS = {
    "train": Look("#0072b2"),
    "test": Look("#c25a00", "^", (5, 3)),
    "fit": Look("#a3246f", "D"),
    "truth": Look("#007a58", "s", (8, 4)),
    "residual": Look("#8f7400"),
    "rival": Look("#4b5563", "v", (2, 3)),  # whatever the fit is being compared with
    "guide": Look("#8b949e"),
    "ink": Look("#222832"),
}

# The corners of each marker, centred on the origin and one unit wide. A circle has none.
MARKERS: dict[str, list[tuple[float, float]]] = {
    "o": [],
    "^": [(0, -0.5), (0.5, 0.5), (-0.5, 0.5)],
    "v": [(0, 0.5), (0.5, -0.5), (-0.5, -0.5)],
    "s": [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
    "D": [(0, -0.7), (0.7, 0), (0, 0.7), (-0.7, 0)],
}


def paint(role: str) -> str:
    """Return the CSS colour of a role, which follows the page's theme."""
    return f"var(--linreg-{role}, {LOOKS[role].colour})"
