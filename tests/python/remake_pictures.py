"""Saves the pictures that the pages' own code draws in docs/images/. scripts/remake-pictures.sh runs it."""

import os
import shutil
import tempfile
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from conftest import PROJECT
from pages import follow

IMAGES = PROJECT / "docs/images"


def remake(page: str, folder: str = "tutorials") -> dict[str, Any]:
    followed = follow(f"docs/{folder}/{page}.md", languages=("python",))
    for picture in followed.pictures:
        shutil.copy(picture, IMAGES)
    return followed.variables


def draw_before_and_after(photo: dict[str, Any], masks: dict[str, Any], network: dict[str, Any]) -> None:
    """The README's picture, from the variables of three tutorials."""
    figure, panels = plt.subplots(2, 3, figsize=(10, 4.5), layout="constrained", width_ratios=[9, 10, 9])
    before, after = panels
    before[0].imshow(photo["with_strokes"](photo["more_strokes"]))
    after[0].imshow(photo["cut_out"](photo["better_mask"]))
    for panel, answer in (before[1], masks["answers"]["Forest"]), (after[1], masks["cleaned"]):
        panel.imshow(np.hstack([masks["tinted"](index, answer[index]) for index in (5, 8)]))
    network["draw"](before[2], network["known"])
    network["draw"](after[2], network["found"])
    titles = ["A few strokes", "A classifier's mistakes, in orange", "Ten known blogs",
              "ARC's cut-out", "Cleaned up by ARC", "All 1,222 labelled by ARC"]
    for panel, title in zip(panels.flat, titles):
        panel.set_title(title)
        panel.axis("off")
    figure.savefig(IMAGES / "before-and-after.jpg", dpi=160, pil_kwargs={"quality": 85})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        remake("cuts", "guides")
        remake("tag-a-table")
        draw_before_and_after(
            remake("cut-out-a-photo"),
            remake("learn-from-masks"),
            remake("label-a-network"),
        )
