"""Checks for the book's code exercises. Everything here needs numpy only, so it runs in a browser.

An exercise's statement, starter and solution are in its chapter. Its check is a `Check` in the
module named after that chapter.
"""

from linreg.exercises.grading import CHECKS, Verdict, check, grade

__all__ = ["CHECKS", "Verdict", "check", "grade"]
