"""Follows a page of the manual as its reader would, in the current folder."""

import contextlib
import io
import os
import re
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from conftest import PROJECT

matplotlib.use("agg")

# A block of code, and perhaps the block of text right after it, which is what the page says that it prints.
STEP = re.compile(r"^```(python|sh)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.M | re.S)


class Followed(NamedTuple):
    """`outputs` pairs what each block printed with what the page promised. `pictures` are those shown."""

    variables: dict[str, Any]
    outputs: list[tuple[str, str]]
    pictures: list[str]


def follow(page: str, languages: tuple[str, ...] = ("python", "sh")) -> Followed:
    """Runs the page's blocks in order. A shell block's output counts only where the page shows it."""
    text = (PROJECT / page).read_text()
    if not Path("datasets").exists():
        Path("datasets").symlink_to(PROJECT / "datasets")
    environment = {**os.environ, "PATH": f"{PROJECT / 'build/native'}{os.pathsep}{os.environ['PATH']}"}
    followed = Followed({}, [], re.findall(r"\]\(\.\./images/(.*?)\)", text))
    for language, code, promised in STEP.findall(text):
        if language not in languages:
            continue
        if language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(code, followed.variables)
            followed.outputs.append((printed.getvalue(), promised))
        else:
            output = subprocess.check_output(["sh", "-ec", code], env=environment, text=True)
            if promised:
                followed.outputs.append((output, promised))
    return followed
