"""The examples in the guides run, and print what the pages say."""

import re

import pytest
from pages import follow
from PIL import Image

DECIMAL = re.compile(r"\d+\.\d+")
PAGES = ["guides/tables", "guides/fill", "guides/graphs", "guides/wrong-labels", "guides/cuts", "classes"]


def outline(text: str) -> str:
    """The text without its decimals and counts of passes, which rounding can change between platforms."""
    return " ".join(DECIMAL.sub("#", re.sub(r"\d+ passes", "passes", text)).split())


@pytest.mark.parametrize("page", PAGES)
def test_examples_print_what_the_page_shows(page: str) -> None:
    outputs = follow(f"docs/{page}.md").outputs
    assert any(promised for _, promised in outputs)
    for printed, promised in outputs:
        assert outline(promised) in outline(printed)


def test_the_guide_to_photos_cuts_out_the_cup() -> None:
    follow("docs/guides/segment.md")
    mask = Image.open("mask.png").convert("L")
    rim, saucer, table, shadow = (290, 25), (250, 370), (560, 200), (150, 395)
    assert [mask.getpixel(place) for place in (rim, saucer, table, shadow)] == [255, 255, 0, 0]
