"""The instructor's guide names only slides and exercises that exist."""

import re
from collections import Counter

from booktools import toc
from booktools.paths import CHAPTERS, ROOT
from tests.exercises.sources import EXERCISES

GUIDE = (ROOT / "docs" / "teaching.md").read_text("utf-8")


def test_every_slide_in_a_plan_exists():
    outlines = "".join(path.read_text("utf-8") for path in CHAPTERS.glob("slides/*.md"))
    rows = "\n".join(re.findall(r"^.*\| \d+–\d+ \|([^|]*)", GUIDE, re.M))
    named = set(re.findall(r'"(.+?)"', rows))
    assert named and named <= set(re.findall(r"^## (.+)", outlines, re.M))


def test_every_exercise_that_is_set_exists():
    counts, names = Counter(exercise.page for exercise in EXERCISES), toc.chapters()
    assigned = re.findall(r"(\d+)\.(\d+)", " ".join(re.findall(r"^Homework:.*", GUIDE, re.M)))
    assert assigned and all(int(k) <= counts[names[int(chapter) - 1]] for chapter, k in assigned)
