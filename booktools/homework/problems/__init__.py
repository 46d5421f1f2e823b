"""The homework problems: a module for each chapter, named by the number in the chapter's file name.

A problem is a function that draws fresh numbers and returns a Question. The key shows the source of
its solution, which may use `np`, `linreg`, `Array` and `Answer` and nothing else.
"""

from importlib import import_module
from importlib.util import find_spec

import numpy as np

from booktools.homework.question import Problem, Question

# The set that one seed gives, as (chapter, position). Each draw depends on those before it.
ONE_SET = (1, 0), (2, 0), (2, 1), (3, 0), (4, 0), (4, 1), (5, 0), (6, 0), (6, 1), (7, 0)


def of_chapter(prefix: int) -> list[Problem]:
    """Return a chapter's problems, which may be none."""
    name = f"{__name__}.chapter{prefix}"
    return list(import_module(name).PROBLEMS) if find_spec(name) else []


def draw(seed: int) -> list[Question]:
    """Return ten questions on the first seven chapters."""
    rng = np.random.default_rng(seed)
    return [of_chapter(prefix)[position](rng) for prefix, position in ONE_SET]
