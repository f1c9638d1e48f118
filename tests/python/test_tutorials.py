"""The README and the tutorials run, print what they say, and bear out the conclusions that they draw."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import PROJECT
from pages import follow
from PIL import Image

NUMBER = re.compile(r"\b\d+(?:\.\d+)?")

# Places in the photo of the cup, as (row, column).
COFFEE, RIM, SAUCER, SPOON_TIP = (160, 290), (25, 290), (370, 250), (85, 412)
TABLE = [(20, 20), (100, 100), (200, 560), (395, 150)]


def is_close(printed: str, promised: str) -> bool:
    """Rounding differs between platforms and versions, and can send a learner down another path."""
    return float(printed) == pytest.approx(float(promised), rel=0.05, abs=0.3 if "." in promised else 0)


def follow_tutorial(name: str) -> dict[str, Any]:
    """Checks what the page prints and the pictures that it saves, and returns its variables."""
    followed = follow(f"docs/tutorials/{name}.md")
    assert followed.outputs and followed.pictures
    for printed, promised in followed.outputs:
        assert NUMBER.sub("#", printed) == NUMBER.sub("#", promised)
        assert all(map(is_close, NUMBER.findall(printed), NUMBER.findall(promised))), printed
    for picture in followed.pictures:
        assert Path(picture).exists() and (PROJECT / "docs/images" / picture).exists()
    return followed.variables


def holds_the_cup(mask: Any) -> bool:
    return all(mask[place] for place in (COFFEE, RIM, SAUCER)) and not any(mask[place] for place in TABLE)


def test_the_readme_cuts_out_the_cup() -> None:
    follow("README.md", languages=("python",))
    assert holds_the_cup(np.array(Image.open("cup.png")).any(axis=2))


def test_cut_out_a_photo() -> None:
    page = follow_tutorial("cut-out-a-photo")
    assert holds_the_cup(page["mask"]) and not holds_the_cup(page["by_colour"])
    assert not page["mask"][SPOON_TIP] and page["better_mask"][SPOON_TIP]
    assert [page["classes"][place] for place in (TABLE[0], SAUCER, COFFEE)] == [0, 1, 2]
    assert np.array_equal(page["own_mask"], page["better_mask"])
    by_command = np.array(Image.open("mask.png").convert("L")) > 0
    assert np.mean(by_command != page["better_mask"]) < 0.01


def test_learn_from_masks() -> None:
    page = follow_tutorial("learn-from-masks")
    errors = page["errors"]
    assert errors["Forest and ARC"] < errors["Forest, blurred"] < page["trusting_error"] < errors["Forest"]


def test_label_a_network() -> None:
    page = follow_tutorial("label-a-network")
    worst = {name: max(errors) for name, errors in page["errors"].items()}
    assert min(worst, key=worst.__getitem__) == "ARC"
    assert page["error"](pd.read_csv("all-blogs.csv").leaning.values, page["known"]) < 0.06


def test_tag_a_table() -> None:
    page = follow_tutorial("tag-a-table")
    clean, dropped = page["clean_errors"], page["dropped_errors"]
    assert clean["ARC"] < clean["Logistic regression"] < clean["Commonest value"] < dropped["ARC"]
    assert dropped["ARC, told the rate"] < dropped["Logistic regression, told the rate"]
    assert sum(page["hits"]["ARC"]) > sum(page["hits"]["Logistic regression"])
    assert np.array_equal(pd.read_csv("yeast-tags.csv"), page["predicted"])
