"""Try an answer on a problem's cases and say how it went."""

import copy
import difflib
import inspect
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from linreg.exercises import chapter1, chapter2, chapter3, chapter4, chapter5, chapter6, chapter7
from linreg.exercises.compare import agree, flaw, show
from linreg.exercises.problem import Case, Function, Problem
from linreg.exercises.tracebacks import explain

PROBLEMS: dict[str, Problem] = {
    name: problem
    for chapter in (chapter1, chapter2, chapter3, chapter4, chapter5, chapter6, chapter7)
    for name, problem in chapter.PROBLEMS.items()
}


@dataclass(frozen=True)
class Verdict:
    """The outcome of a check, and the report for the learner."""

    status: Literal["correct", "incorrect", "not attempted"]
    message: str

    def __str__(self) -> str:
        return self.message


# A notebook prints a verdict. The web page sets this to show it in a box of its own.
reporter: ContextVar[Callable[[Verdict], None]] = ContextVar("reporter", default=print)


def check(name: str, answer: Function) -> None:
    """Try your function on several inputs and print the verdict.

    Parameters
    ----------
    name
        The exercise's name, as given in its starter cell.
    answer
        Your function itself, without brackets after it.

    Examples
    --------
    >>> check("predict", lambda X, w, theta: X @ w + theta)
    ✓ predict: correct on all 4 inputs.
    """
    reporter.get()(grade(name, answer))


def grade(name: str, answer: Function) -> Verdict:
    """Return the verdict that `check` prints."""
    if name not in PROBLEMS:
        close = difflib.get_close_matches(str(name), PROBLEMS, n=1)
        advice = f"Did you mean {close[0]!r}?" if close else f"Choose from {', '.join(PROBLEMS)}."
        raise ValueError(f"There is no exercise called {name!r}. {advice}")
    if not callable(answer):
        raise TypeError("Give check your function itself, such as my_line, not my_line(x, y).")
    problem = PROBLEMS[name]
    cases = problem.cases()
    for number, case in enumerate(cases, start=1):
        try:
            report = _failure(problem, case, answer)
        except NotImplementedError:
            advice = "Replace `raise NotImplementedError` with your code."
            return Verdict("not attempted", f"○ {name}: not attempted. {advice}")
        if report:
            heading = f"✗ {name}: wrong on input {number} of {len(cases)} ({case.about})."
            return Verdict("incorrect", f"{heading}\n{report}")
    return Verdict("correct", f"✓ {name}: correct on all {len(cases)} inputs.")


def _call(function: Function, case: Case) -> Any:
    # Copies let an answer work in place. The report explains a nan better than a warning does.
    with np.errstate(all="ignore"):
        return function(*copy.deepcopy(case.arguments))


def _failure(problem: Problem, case: Case, answer: Function) -> str:
    """Return the report on one case, which is empty if the answer is right."""
    expected = _call(problem.reference, case)
    try:
        actual = _call(answer, case)
    except NotImplementedError:
        raise
    except Exception as error:
        filename = getattr(getattr(answer, "__code__", None), "co_filename", "")
        got, remark = explain(error, filename), case.remark
    else:
        if agree(actual, expected, problem.tolerance):
            return ""
        got, remark = show(actual), _diagnose(problem, case, actual, expected)
    names = inspect.signature(problem.reference).parameters
    inputs = [_hang(f"{n} = ", show(a)) for n, a in zip(names, case.arguments, strict=True)]
    rows = [
        _hang("Input:    ", "\n".join(inputs)),
        _hang("Expected: ", show(expected)),
        _hang("Got:      ", got),
        remark or f"Your function should return {problem.returns}.",
    ]
    return "\n".join(rows)


def _diagnose(problem: Problem, case: Case, actual: Any, expected: Any) -> str:
    for remark, mistake in problem.mistakes.items():
        try:
            if agree(actual, _call(mistake, case), problem.tolerance):
                return remark
        except ValueError:  # A mistaken method may have no result at all on this input.
            continue
    return " ".join(filter(None, [flaw(actual, expected), case.remark]))


def _hang(label: str, text: str) -> str:
    return label + text.replace("\n", "\n" + " " * len(label))
