"""Figures with controls. Each works as widgets in JupyterLab, and as plain HTML with no kernel."""

from linreg.explore.algebra import elimination, projection, solutions
from linreg.explore.complexity import harmonics, polynomial
from linreg.explore.explorer import Explorer
from linreg.explore.features import mesquite_features, rescaling
from linreg.explore.learning import empirical_distribution, risk
from linreg.explore.linearity import alice_and_bob, extrapolation, superposition
from linreg.explore.lines import drag_points, line
from linreg.explore.statistics import assumptions, likelihood, sampling

__all__ = [
    "Explorer",
    "alice_and_bob",
    "assumptions",
    "drag_points",
    "elimination",
    "empirical_distribution",
    "extrapolation",
    "harmonics",
    "likelihood",
    "line",
    "mesquite_features",
    "polynomial",
    "projection",
    "rescaling",
    "risk",
    "sampling",
    "solutions",
    "superposition",
]
