"""What an explorer or a figure hands to a notebook."""

import base64
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from jupyter_client.manager import run_kernel

from linreg import explore

WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.mark.parametrize(
    "setting",
    [
        "sys.modules['google.colab'] = types.ModuleType('colab')",
        "sys.modules['ipywidgets'] = sys.modules['anywidget'] = None",
        "import ipywidgets; ipywidgets.__version__ = '7.7.1'",
    ],
    ids=["Colab", "no widgets", "ipywidgets 7"],
)
def test_where_widgets_cannot_work_an_explorer_is_html(setting):
    script = f"""import sys, types
{setting}
from linreg import explore
explorer = explore.solutions()
explorer.controls["slope"].value = 2
print(explorer.shown()["new"], sys.modules.get("anywidget"), *sorted(explorer._repr_mimebundle_()))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["9.00", "None", "image/png", "text/html", "text/plain"]


def test_one_switch_turns_the_widgets_off(monkeypatch):
    explorer = explore.solutions()
    assert WIDGET in explorer._repr_mimebundle_()
    monkeypatch.setattr(explore.Explorer, "use_widgets", False)
    assert WIDGET not in explorer._repr_mimebundle_()


def test_the_stored_image_is_the_still_and_the_widgets_stay_at_the_start():
    explorer, moved = explore.solutions().still_at(slope=2), explore.solutions()
    moved.controls["slope"].value = 2
    assert base64.b64decode(explorer._repr_mimebundle_()["image/png"]) == moved.image()
    assert explorer.controls["slope"].value == 0.4
    assert explorer.image() != moved.image()


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"gamma": 1}, "No control is called 'gamma'"),
        ({"alpha": 2}, "from 0 to 1.5"),
        ({"alpha": float("nan")}, "got nan"),
        ({"rule": 0.5}, "whole number"),
    ],
)
def test_a_still_that_the_controls_cannot_reach_is_refused(state, message):
    with pytest.raises(ValueError, match=message):
        explore.superposition().still_at(**state)


def test_only_a_cell_that_a_person_runs_stores_an_image_in_its_html():
    """The book's pages are made from the same outputs, and must not carry the images."""

    def images(client, person):
        messages = []
        code = "from linreg import explore; explore.solutions()"
        client.execute_interactive(code, allow_stdin=person, output_hook=messages.append)
        shown = [m["content"]["data"] for m in messages if m["msg_type"] in outputs]
        assert WIDGET in shown[-1]
        return [len(BeautifulSoup(data["text/html"], "html.parser")("img")) for data in shown]

    outputs = "display_data", "execute_result"
    with run_kernel() as client:
        assert images(client, person=False) == [0]
        assert images(client, person=True) == [1, 1]
