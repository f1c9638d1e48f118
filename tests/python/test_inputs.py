"""Arrays as NumPy, pandas and other packages hand them over."""

import subprocess
import sys
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import BUNDLED
from PIL import Image
from scipy import sparse

import arcut

ma: Any = np.ma  # it ships no types

X = np.random.RandomState(0).normal(size=(60, 2))
Y = (X[:, 0] > 0).astype(int)
LABELLED = np.arange(60) % 3 == 0
PHOTO = np.full((30, 40, 3), 40, np.uint8)
PHOTO[10:20, 15:30] = 200
STROKES = np.full((30, 40), -1)
STROKES[3, 3:37], STROKES[15, 18:27] = 0, 1


def linear() -> arcut.Classifier:
    return arcut.Classifier(features="linear", scaling="standard", lambda_=1e-3)


def test_a_large_offset_costs_no_precision() -> None:
    rows = sparse.csr_matrix(X + 1.7e9)
    assert linear().fit(rows, Y).score(rows[:20], Y[:20]) > 0.9
    graphs = [(X + 1.7e9, [[0, 1]])]
    assert arcut.GraphClassifier(lambda_=1e-3).fit(graphs, [Y]).score(graphs, [Y]) > 0.9


def test_masks_nan_and_none_mark_unlabelled_rows() -> None:
    wanted = arcut.SemiSupervisedClassifier().fit(X, np.where(LABELLED, Y, -1)).transduction_
    names = pd.Series(Y.astype(str))
    columns: list[Any] = [ma.array(Y * LABELLED, np.uint8, mask=~LABELLED), np.where(LABELLED, Y, np.nan)]
    columns.append([label if known else None for label, known in zip(Y, LABELLED)])
    for y in [*columns, names.where(LABELLED), names.astype("string").where(LABELLED)]:
        filler = arcut.SemiSupervisedClassifier().fit(X, y)
        assert np.array_equal(filler.transduction_.astype(int), wanted)
        assert filler.score(X, y) > 0.9
        assert len(linear().fit(X, y).classes_) == len(filler.classes_)


def test_a_masked_feature_is_missing() -> None:
    gaps = np.where(X > 1, np.nan, X)
    masked = ma.masked_equal(np.nan_to_num(gaps, nan=-9999), -9999)
    wanted = linear().fit(gaps, Y).decision_function(gaps)
    assert np.array_equal(linear().fit(masked, Y).decision_function(masked), wanted)


def test_masks_on_cuts() -> None:
    masked = ma.array([1, 0], mask=[False, True])
    assert arcut.best_labelling([-1, 1], [], 0, known=masked).tolist() == [1, 1]
    with pytest.raises(ValueError, match="unary has masked"):
        arcut.best_grid_labelling(masked, 1)
    with pytest.raises(ValueError, match="weight has masked"):
        arcut.best_grid_labelling([1, 1], masked)


def test_unsigned_evidence_gets_a_warning() -> None:
    with pytest.warns(UserWarning, match="wrapped around"):
        arcut.best_grid_labelling(-np.ones((2, 2), np.uint8), 1)


def test_weights_of_the_same_shape_make_a_volume() -> None:
    assert arcut.best_grid_labelling(np.ones((4, 5, 3)), np.ones((4, 5, 3))).shape == (4, 5, 3)
    with pytest.raises(ValueError, match="give neighbours"):
        arcut.best_grid_labelling(np.ones((4, 4, 4)), np.ones((4, 4, 4)))


def test_the_logarithm_of_zero_forbids_a_class() -> None:
    evidence = [[0, -np.inf, -np.inf], [-np.inf, -0.7, -0.6]]
    assert arcut.best_labelling(evidence, [[0, 1]], 100).tolist() == [0, 2]


@pytest.mark.parametrize("photo", [PHOTO / 255, PHOTO + 0.25, PHOTO + 1000.0, PHOTO.astype(int) * 257])
def test_photos_of_any_depth(photo: Any) -> None:
    assert np.array_equal(arcut.segment(photo, STROKES), PHOTO[..., 0] == 200)


@pytest.mark.parametrize("dtype, white, levels", [(np.uint8, 255, 60), (np.uint16, 65535, 500)])
def test_a_dim_photo_keeps_its_mask_as_floats(dtype: Any, white: int, levels: int) -> None:
    photo = np.asarray(Image.open(BUNDLED / "coffee.jpg").reduce(2)) * (levels / 255)
    strokes = np.full(photo.shape[:2], -1)
    strokes[:, [35, 245]] = 0
    strokes[45:100, [90, 145, 205]] = 1
    saved = photo.astype(dtype)
    assert np.array_equal(arcut.segment(saved / white, strokes), arcut.segment(saved, strokes))


def test_other_marks_for_unpainted_pixels() -> None:
    with pytest.warns(UserWarning, match="no pixel of strokes is -1"):
        arcut.segment(PHOTO, STROKES + 1)
    with pytest.raises(ValueError, match="unpainted pixel is -1"):
        arcut.segment(PHOTO, STROKES.astype(np.uint8))


def test_python_exits_while_a_daemon_thread_is_in_a_call() -> None:
    program = """
import threading, arcut
started = threading.Event()
def work():
    while True:
        arcut.best_labelling([1, -2], [[0, 1]], 5)
        started.set()
threading.Thread(target=work, daemon=True).start()
started.wait()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
