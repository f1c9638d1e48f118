#include "arcut/scoring/folds.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <unordered_map>

#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "base/row_hash.hpp"

namespace arcut {
namespace {

using Rows = std::vector<std::size_t>;

constexpr std::size_t kMostLevels = 100;  // a column with more values is a measurement
constexpr double kLeastCoverage = 0.1;    // of the possible rows, by a table whose rows repeat by chance

// How many different rows the columns would make if they were independent: the exponential of the sum of
// their entropies.
double possible_rows(const FeatureMatrix& features, std::span<const std::size_t> rows) {
  std::map<std::size_t, std::map<std::uint32_t, double>> counts;  // by column and value
  for (const std::size_t row : rows) {
    const FeatureRow x = features.row(row);
    for (std::size_t k = 0; k < x.size; ++k) {
      if (x.values[k] == 0) continue;
      auto& levels = counts[x.column(k)];
      ++levels[bits_of(x.values[k])];
      if (levels.size() > kMostLevels) return HUGE_VAL;
    }
  }
  const auto all = static_cast<double>(rows.size());
  const auto entropy_of = [&](double count) { return count > 0 ? count / all * std::log(all / count) : 0; };
  double entropy = 0;
  for (const auto& [column, levels] : counts) {
    double zeros = all;
    for (const auto& [value, count] : levels) {
      entropy += entropy_of(count);
      zeros -= count;
    }
    entropy += entropy_of(zeros);
  }
  return std::exp(entropy);
}

// So many equal rows are what the table is about. In one fold they would unbalance it, and all the others
// would learn without them.
bool is_common_case(std::size_t equal_rows, std::size_t rows) {
  return equal_rows > rows / (equal_rows > 10 ? 20 : 10);
}

// For each of the rows, the place among them of the first that it copies; or its own place.
Rows find_originals(const FeatureMatrix& features, std::span<const std::size_t> rows) {
  std::unordered_map<std::uint64_t, std::size_t> first_with_hash;
  Rows originals(rows.size());
  Rows sizes(rows.size());
  for (std::size_t k = 0; k < rows.size(); ++k) {
    originals[k] = first_with_hash.try_emplace(hash_of(features.row(rows[k])), k).first->second;
    ++sizes[originals[k]];
  }
  const std::size_t distinct = first_with_hash.size();
  if (distinct == rows.size()) return originals;
  if (static_cast<double>(distinct) >= kLeastCoverage * possible_rows(features, rows))
    return indices_below(rows.size());
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (is_common_case(sizes[originals[k]], rows.size())) originals[k] = k;
  }
  return originals;
}

// Each row in turn goes with its copies to the smallest fold. No fold is returned empty.
std::vector<Rows> deal(const Rows& rows, const Rows& originals, std::size_t count) {
  std::vector<Rows> groups(rows.size());
  for (std::size_t k = 0; k < rows.size(); ++k) groups[originals[k]].push_back(rows[k]);
  std::vector<Rows> folds(count);
  const auto smaller = [](const Rows& a, const Rows& b) { return a.size() < b.size(); };
  for (const Rows& group : groups) {
    Rows& fold = *std::min_element(folds.begin(), folds.end(), smaller);
    fold.insert(fold.end(), group.begin(), group.end());
  }
  std::erase(folds, Rows());
  return folds;
}

Rows dealing_order(std::size_t rows, std::size_t count, std::uint64_t seed) {
  if (count < 2 || count > rows) {
    throw Error("cannot make " + std::to_string(count) + " folds of " + std::to_string(rows) +
                " rows: it takes at least 2 folds, and a row for each");
  }
  const Rows places = Random(seed).permutation(rows);
  Rows order(rows);
  for (std::size_t row = 0; row < rows; ++row) order[places[row]] = row;
  return order;
}

std::vector<Fold> with_training_rows(std::vector<Rows> tests, std::size_t rows) {
  const Rows all = indices_below(rows);
  std::vector<Fold> folds;
  for (Rows& test : tests) {
    std::sort(test.begin(), test.end());
    Rows train;
    std::set_difference(all.begin(), all.end(), test.begin(), test.end(), std::back_inserter(train));
    folds.push_back({std::move(train), std::move(test)});
  }
  return folds;
}

}  // namespace

std::vector<Fold> make_folds(std::size_t rows, std::size_t count, std::uint64_t seed) {
  const Rows order = dealing_order(rows, count, seed);
  return with_training_rows(deal(order, indices_below(rows), count), rows);
}

std::vector<Fold> make_folds(const FeatureMatrix& features, std::size_t count, std::uint64_t seed) {
  const Rows order = dealing_order(features.rows, count, seed);
  return with_training_rows(deal(order, find_originals(features, order), count), features.rows);
}

std::vector<Rows> stratified_folds(const FeatureMatrix& features, std::span<const int> classes,
                                   std::size_t count, std::uint64_t seed) {
  if (count == 0 || classes.size() != features.rows) throw Error("folds need a count, and a class a row");
  Rows order = indices_below(classes.size());
  std::erase_if(order, [&](std::size_t row) { return classes[row] < 0; });
  Random(seed).shuffle(order);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return classes[a] < classes[b]; });
  return deal(order, find_originals(features, order), count);
}

}  // namespace arcut
