"""Answers as learners might write them, put through the checks.

Each module in `answers` has `RIGHT`, answers by different methods, and `WRONG`, each with words
from the remark that it earns, or with none if the check must name no mistake.
"""

import numpy as np
import pytest

from linreg.exercises import CHECKS, grade
from tests.exercises.sources import chapter_modules

MODULES = chapter_modules("answers")
RIGHT = {name: answers for module in MODULES for name, answers in module.RIGHT.items()}
WRONG = {name: answers for module in MODULES for name, answers in module.WRONG.items()}


def each(table):
    return [
        pytest.param(name, answer, id=f"{name}-{i}")
        for name, answers in table.items()
        for i, answer in enumerate(answers)
    ]


def test_every_check_is_tried_with_three_of_each():
    for table in (RIGHT, WRONG):
        assert {name for name, answers in table.items() if len(answers) >= 3} == set(CHECKS)


@pytest.mark.parametrize(("name", "answer"), each(RIGHT))
def test_any_right_method_is_accepted(name, answer):
    verdict = grade(name, answer)
    assert verdict.status == "correct", verdict


@pytest.mark.parametrize(("name", "wrong"), each(WRONG))
def test_a_wrong_answer_is_caught_and_blamed_only_for_its_own_mistake(name, wrong):
    answer, words = wrong
    verdict = grade(name, answer)
    assert verdict.status == "incorrect"
    named = "".join(remark for remark in CHECKS[name].mistakes if remark in verdict.message)
    assert words in named and bool(words) == bool(named), verdict


@pytest.mark.parametrize("name", CHECKS)
def test_no_remark_is_hidden_behind_another(name):
    for remark, mistake in CHECKS[name].mistakes.items():
        assert grade(name, mistake).message.endswith(remark)


def test_the_bootstrap_reference_leaves_room_for_chance_on_both_sides():
    check = CHECKS["bootstrap"]
    for case in check.cases():
        x, y, _ = case.arguments
        runs = [check.reference(x, y, np.random.default_rng(100 + seed)) for seed in range(10)]
        assert check.reference(*case.arguments) == pytest.approx(np.mean(runs), rel=0.015)
