// The paper's semi-supervised experiment: a complete graph of rows, linear node weights on the columns, and
// edge weights on their inverse distances. Training sees the labelled rows, and prediction sees all.
#pragma once

#include <cstdint>

#include "arcut/dataset.hpp"
#include "arcut/parallel.hpp"

namespace arcut::paper {

struct Figure {
  const char* key;
  const char* title;
  double value = 0;
};

struct SplitFigures {
  std::vector<Figure>
      figures;                 // the paper's seven rows in its order, then ours; values are for one free node
  bool oracle_closed = false;  // on ARC's test game
};

// Draws that many training and test rows from data with one label and no blanks.
SplitFigures run_split(const Dataset& data, std::size_t train, std::size_t test, std::uint64_t seed,
                       const ParallelFor& parallel);

}  // namespace arcut::paper
