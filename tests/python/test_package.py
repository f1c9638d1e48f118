import contextlib
import inspect
import io
import json
import re
import signal
import threading
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import PROJECT

import arcut
from arcut import _core


def test_is_installed_with_its_types_and_the_projects_version() -> None:
    folder = Path(arcut.__file__).parent
    assert PROJECT not in folder.parents
    assert (folder / "py.typed").exists() and (folder / "_core.pyi").exists()
    assert metadata.version("arcut") == json.loads((PROJECT / "package.json").read_text())["version"]


@pytest.mark.parametrize(
    "estimator, options",
    [
        (arcut.Classifier, _core.TABLE_OPTIONS),
        (arcut.SemiSupervisedClassifier, _core.FILL_OPTIONS),
        (arcut.GraphClassifier, _core.GRAPH_OPTIONS),
    ],
)
def test_options_are_the_cores(estimator: Any, options: dict[str, Any]) -> None:
    own = {"positive": None} if estimator is arcut.Classifier else {}
    assert estimator().get_params() == {**options, **own, "threads": 0}
    assert "lambda_\n    Regularisation." in str(inspect.getdoc(estimator))


def test_an_option_is_described_for_its_own_task() -> None:
    assert "word vectors" in str(inspect.getdoc(arcut.Classifier))
    assert "word vectors" not in str(inspect.getdoc(arcut.GraphClassifier))
    assert "max_passes" in arcut.GraphClassifier().get_params()


def test_samples_print_what_the_page_says(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MPLBACKEND", "agg")
    Path("datasets").symlink_to(PROJECT / "datasets")
    page = (PROJECT / "docs/guides/python.md").read_text()
    code = "".join(re.findall(r"^```python\n(.*?)^```", page, re.M | re.S))
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    promised = re.findall(r"print\(.*\)  # (.*)", code)
    assert promised
    assert [line.strip() for line in printed.getvalue().splitlines()] == promised


def endless_training() -> None:
    random = np.random.RandomState(0)
    rows, labels = random.normal(size=(3000, 20)), random.randint(2, size=(3000, 8))
    arcut.Classifier(features="linear", lambda_=1e-12, gap=1e-12, max_passes=2**31 - 1).fit(rows, labels)


def long_game() -> None:
    random = np.random.RandomState(0)
    starts = random.randint(20_000, size=100_000)
    edges = np.column_stack([starts, (starts + random.randint(1, 20_000, size=100_000)) % 20_000])
    arcut.solve_game(random.normal(size=(20_000, 20)), edges, 0.4)


@pytest.mark.parametrize("call", [endless_training, long_game])
def test_ctrl_c_stops_a_long_call(call: Callable[[], None]) -> None:
    # Python sends the signal, which it can do only while the call has released the lock.
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    assert arcut.best_labelling([1, -1], [], 0).tolist() == [1, 0]
