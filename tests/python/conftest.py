"""The tests run on the installed wheel, beside the command that was built with it."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

PROJECT = Path(__file__).parents[2]
BUNDLED = PROJECT / "datasets/bundled"
Command = Callable[..., Any]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command() -> Command:
    """Runs `arcut`, and returns its report."""

    def run(*arguments: str | Path) -> Any:
        return json.loads(subprocess.check_output([PROJECT / "build/native/arcut", *arguments, "--json"]))

    return run
