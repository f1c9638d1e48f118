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

// For each of the rows, the place among them of the first row of its group.
Rows find_leaders(const Groups& groups, std::span<const std::size_t> rows) {
  std::unordered_map<std::size_t, std::size_t> first_in_group;
  Rows leaders;
  for (const std::size_t row : rows)
    leaders.push_back(first_in_group.try_emplace(groups[row], leaders.size()).first->second);
  return leaders;
}

// Each row in turn goes, with those that it leads, to the fold that has the fewest rows of their classes;
// among equals, to the smallest. No fold is returned empty. `classes` is by row, or empty.
std::vector<Rows> deal(const Rows& rows, const Rows& leaders, std::span<const int> classes,
                       std::size_t count) {
  std::vector<Rows> groups(rows.size());
  for (std::size_t k = 0; k < rows.size(); ++k) groups[leaders[k]].push_back(rows[k]);
  std::erase(groups, Rows());
  // Large groups go first, so that small ones can even the folds out.
  std::stable_sort(groups.begin(), groups.end(),
                   [](const Rows& a, const Rows& b) { return a.size() > b.size(); });

  const auto class_of = [&](std::size_t row) { return classes.empty() ? 0 : classes[row]; };
  Matrix<double> shares(count, classes.empty() ? 1 : *std::max_element(classes.begin(), classes.end()) + 1);
  std::vector<double> totals(shares.columns);
  for (const std::size_t row : rows) ++totals[class_of(row)];
  std::vector<Rows> folds(count);
  std::vector<std::pair<double, std::size_t>> loads(count);
  for (const Rows& group : groups) {
    for (std::size_t fold = 0; fold < count; ++fold) {
      loads[fold] = {0, folds[fold].size()};
      for (const std::size_t row : group) loads[fold].first += shares(fold, class_of(row));
    }
    const auto fold = static_cast<std::size_t>(std::min_element(loads.begin(), loads.end()) - loads.begin());
    for (const std::size_t row : group) shares(fold, class_of(row)) += 1 / totals[class_of(row)];
    folds[fold].insert(folds[fold].end(), group.begin(), group.end());
  }
  std::erase(folds, Rows());
  return folds;
}

// For each row, 1 + the rarest of its labels that are 1; or 0 if it has none.
std::vector<int> rarest_labels(const LabelMatrix& labels) {
  Rows ones(labels.columns);
  for (std::size_t cell = 0; cell < labels.values.size(); ++cell)
    ones[cell % labels.columns] += static_cast<std::size_t>(labels.values[cell] == 1);
  std::vector<int> rarest(labels.rows);
  for (std::size_t row = 0; row < labels.rows; ++row) {
    for (std::size_t label = 0; label < labels.columns; ++label) {
      if (labels(row, label) == 1 && (rarest[row] == 0 || ones[label] < ones[rarest[row] - 1]))
        rarest[row] = static_cast<int>(label) + 1;
    }
  }
  return rarest;
}

void require_enough(std::size_t rows, std::size_t count) {
  if (count >= 2 && count <= rows) return;
  throw Error("cannot make " + std::to_string(count) + " folds of " + std::to_string(rows) +
              " rows: it takes at least 2 folds, and a row for each");
}

Rows dealing_order(std::size_t rows, std::size_t count, std::uint64_t seed) {
  require_enough(rows, count);
  const Rows places = Random(seed).permutation(rows);
  Rows order(rows);
  for (std::size_t row = 0; row < rows; ++row) order[places[row]] = row;
  return order;
}

std::vector<Fold> with_training_rows(std::vector<Rows> tests, std::size_t rows) {
  if (tests.size() < 2) throw Error("all the labelled rows are in one group, so none can be held out");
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
  return with_training_rows(deal(order, indices_below(rows), {}, count), rows);
}

std::vector<Fold> make_folds(const FeatureMatrix& features, std::size_t count, std::uint64_t seed) {
  const Rows order = dealing_order(features.rows, count, seed);
  return with_training_rows(deal(order, find_originals(features, order), {}, count), features.rows);
}

std::vector<Fold> make_folds(const Dataset& data, std::size_t count, std::uint64_t seed) {
  require_enough(data.features.rows, count);
  return with_training_rows(
      stratified_folds(data.features, rarest_labels(data.labels), count, seed, data.groups),
      data.features.rows);
}

std::vector<Rows> stratified_folds(const FeatureMatrix& features, std::span<const int> classes,
                                   std::size_t count, std::uint64_t seed, const Groups& groups) {
  if (!groups.empty() && groups.size() != features.rows)
    throw Error("groups must have one entry for each row");
  if (count == 0 || classes.size() != features.rows) throw Error("folds need a count, and a class a row");
  Rows order = indices_below(classes.size());
  std::erase_if(order, [&](std::size_t row) { return classes[row] < 0; });
  Random(seed).shuffle(order);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return classes[a] < classes[b]; });
  return deal(order, groups.empty() ? find_originals(features, order) : find_leaders(groups, order), classes,
              count);
}

}  // namespace arcut
