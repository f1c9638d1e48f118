"""Adversarial Robust Cuts: classifiers for scikit-learn, and minimum cuts on NumPy arrays."""

from ._classifier import Classifier, Doubt
from ._cuts import (Cut, Mixtures, Solution, best_labelling, max_flow, segment, solve_by_double_oracle,
                    solve_game)
from ._graphs import Graph, GraphClassifier
from ._grids import best_grid_labelling
from ._semi_supervised import SemiSupervisedClassifier

__all__ = [
    "Classifier",
    "Cut",
    "Doubt",
    "Graph",
    "GraphClassifier",
    "Mixtures",
    "SemiSupervisedClassifier",
    "Solution",
    "best_grid_labelling",
    "best_labelling",
    "max_flow",
    "segment",
    "solve_by_double_oracle",
    "solve_game",
]
