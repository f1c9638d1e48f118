// Deals rows into the folds of a cross-validation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "arcut/dataset.hpp"

namespace arcut {

// The numbers of the rows to train on and of those to test on, each in rising order.
struct Fold {
  std::vector<std::size_t> train;
  std::vector<std::size_t> test;

  ARCUT_FIELDS(train, test)
};

// Shuffles the rows and deals them out, so that each is tested once.
std::vector<Fold> make_folds(std::size_t rows, std::size_t count, std::uint64_t seed);

// The same, but stratified: each class is spread evenly over the folds, and of several labels, the rarest
// that a row has. The rows of a group share a fold. Without groups, copies of a row do, so that no model is
// tested on a row that it has learned. Either may leave fewer folds than `count`.
//
// Equal rows are not copies where new rows would equal them too: where the columns allow few different rows,
// or where they are over a twentieth of the table (a tenth, for 10 rows or fewer).
std::vector<Fold> make_folds(const Dataset& data, std::size_t count, std::uint64_t seed);

// The same for rows that have no labels to stratify by.
std::vector<Fold> make_folds(const FeatureMatrix& features, std::size_t count, std::uint64_t seed);

// The test rows of each stratified fold, where only the rows that have a class (0 or more) are dealt.
std::vector<std::vector<std::size_t>> stratified_folds(const FeatureMatrix& features,
                                                       std::span<const int> classes, std::size_t count,
                                                       std::uint64_t seed, const Groups& groups = {});

}  // namespace arcut
