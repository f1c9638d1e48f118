// The paper's semi-supervised experiment: a complete graph of rows, linear node weights on the columns, and
// edge weights on their inverse distances. Training sees the labelled rows, and prediction sees all.
#pragma once

#include <cstdint>

#include "arcut/dataset.hpp"
#include "arcut/parallel.hpp"

namespace arcut::paper {

// Values and losses are for one free node.
struct SplitFigures {
  double ssvm_train_hinge = 0;
  double ssvm_test_hinge = 0;
  double ssvm_hamming = 0;
  double cuts = 0;  // that double oracle takes on ARC's test game
  bool oracle_closed = false;
  double arc_train_value = 0;
  double arc_test_value = 0;
  double arc_hamming = 0;
  double fill_hamming = 0;    // of fill, with its defaults
  double mincut_hamming = 0;  // Blum and Chawla's: three nearest neighbours, and nothing learned
  double constant_hamming = 0;
};

// Draws that many training and test rows from data with one label and no blanks.
SplitFigures run_split(const Dataset& data, std::size_t train, std::size_t test, std::uint64_t seed,
                       const ParallelFor& parallel);

}  // namespace arcut::paper
