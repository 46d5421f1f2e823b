"""Every self-check reaches the QTI files, with its right answer and its feedback."""

import re
import zipfile
from xml.etree import ElementTree

from booktools.homework import quiz
from tests.exercises.sources import QUESTIONS


def test_every_self_check_is_exported(tmp_path):
    quiz.write_quizzes(tmp_path)
    items = {}
    for path in tmp_path.glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            (name,) = [n for n in archive.namelist() if re.search(r"/text2qti_[^/]*\.xml", n)]
            found = ElementTree.fromstring(archive.read(name)).iterfind(".//{*}item")
            items |= {item.get("title").removeprefix("Question "): item for item in found}
    assert set(items) == set(QUESTIONS)
    for number, item in items.items():
        feedback = {f.get("ident"): "".join(f.itertext()) for f in item.iterfind("{*}itemfeedback")}
        (scoring,) = [
            c for c in item.iterfind(".//{*}respcondition") if c.find("{*}setvar") is not None
        ]
        if typed := re.search(r"^- \*\*(.+?)\*\*", QUESTIONS[number], re.M):
            low, high = (float(scoring.find(f".//{{*}}{end}").text) for end in ("vargte", "varlte"))
            assert low < float(typed[1]) < high < low + 0.011 * abs(float(typed[1])) + 1e-5
            assert typed[1] in feedback["correct_fb"] and "general_incorrect_fb" in feedback
        else:
            assert len(feedback) == len(item.findall(".//{*}response_label"))
            assert "Right." in feedback[f"{scoring.find('.//{*}varequal').text}_fb"]
        assert "$" not in "".join(item.itertext())
