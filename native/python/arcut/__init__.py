"""Adversarial Robust Cuts: classifiers for scikit-learn, and minimum cuts on NumPy arrays."""

from ._classifier import Classifier, Doubt
from ._cuts import (Cut, Loss, Mixtures, Solution, best_labelling, loss, max_flow, potential, segment,
                    solve_by_double_oracle, solve_game)
from ._graphs import Game, Graph, GraphClassifier, GridClassifier
from ._grids import GridCut, best_grid_labelling, grid_loss, grid_potential
from ._semi_supervised import SemiSupervisedClassifier

__all__ = [
    "Classifier",
    "Cut",
    "Doubt",
    "Game",
    "Graph",
    "GraphClassifier",
    "GridClassifier",
    "GridCut",
    "Loss",
    "Mixtures",
    "SemiSupervisedClassifier",
    "Solution",
    "best_grid_labelling",
    "best_labelling",
    "grid_loss",
    "grid_potential",
    "loss",
    "max_flow",
    "potential",
    "segment",
    "solve_by_double_oracle",
    "solve_game",
]
