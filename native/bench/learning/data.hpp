#pragma once

#include <string>

#include "arcut/dataset.hpp"
#include "job.hpp"

namespace arcut::bench {

struct Split {
  Dataset train;
  Dataset test;
};

// The files `train` and `test` with the labels that `xml` names, if they need one. Without files, generated
// data of `rows`, `features` and `labels`: dense, or with about `words` ones in a row.
Split load_split(const Arguments& arguments);

// As the trainer would, so that every side sees the same numbers.
Split standardised(Split split);

// The share of wrong cells among the labels that sampled_labels gives.
double test_loss(const LabelMatrix& predicted, const LabelMatrix& truth, const Arguments& arguments);

// Every label or, where a peer would take minutes, one in each `stride`.
std::vector<std::size_t> sampled_labels(std::size_t labels, const Arguments& arguments);

}  // namespace arcut::bench
