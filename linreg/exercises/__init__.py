"""Checks for the book's code exercises. Everything here needs numpy only, so it runs in a browser.

An exercise's statement, starter and solution are in its chapter. Its check is a `Problem` in the
module named after that chapter.
"""

from linreg.exercises.grading import PROBLEMS, Verdict, check, grade

__all__ = ["PROBLEMS", "Verdict", "check", "grade"]
