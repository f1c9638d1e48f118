"""Adversarial Robust Cuts: classifiers for scikit-learn, and minimum cuts on NumPy arrays."""

from ._cuts import Cut, Solution, best_labelling, max_flow, segment, solve_game
from ._graphs import Graph, GraphClassifier
from ._grids import best_grid_labelling
from ._tables import Classifier, SemiSupervisedClassifier

__all__ = [
    "Classifier",
    "Cut",
    "Graph",
    "GraphClassifier",
    "SemiSupervisedClassifier",
    "Solution",
    "best_grid_labelling",
    "best_labelling",
    "max_flow",
    "segment",
    "solve_game",
]
