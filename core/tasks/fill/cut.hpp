// The one cut that fills a column: a minimum cut for two classes, and alpha-expansion for more.
#pragma once

#include "tasks/fill/evidence.hpp"

namespace arcut::filling {

struct Cut {
  FilledColumn column;  // its `of_row`, `scores` and `filled`
  // What each class is worth to a node while all other nodes keep theirs. Two classes have one column: the
  // lead of the second.
  Matrix<float> levels;
};

// By node, and with every score 1.
Cut cut_nodes(const Evidence& evidence, const SharedWeights& weights);

// By row, for evidence on the whole table.
Cut cut_rows(const Evidence& evidence, const SharedWeights& weights, Loss loss);

}  // namespace arcut::filling
