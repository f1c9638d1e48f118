// What the comparison methods share, and those that need no solver of their own.
#include "methods.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "arcut/tasks/multi_label.hpp"
#include "features/scaling.hpp"

namespace arcut::paper {
namespace {

constexpr int kBlock = 32;  // queries whose distances are found together
constexpr double kSmoothing = 1;

using Block = Eigen::Array<float, kBlock, 1>;
using Nearest = std::vector<std::pair<float, std::size_t>>;  // distances and rows, nearest first

void keep_if_near(Nearest& nearest, std::size_t k, float distance, std::size_t row) {
  if (nearest.size() == k && (k == 0 || distance >= nearest.back().first)) return;
  const std::pair candidate(distance, row);
  nearest.insert(std::ranges::upper_bound(nearest, candidate), candidate);
  if (nearest.size() > k) nearest.pop_back();
}

// For each query and label, how many of the k nearest training rows have the label. A row is not its own
// neighbour.
Matrix<int> votes(const Problem& problem, const FeatureMatrix& queries, std::size_t k,
                  const ParallelFor& parallel) {
  const FeatureMatrix& rows = problem.train;
  Matrix<int> counts(queries.rows, problem.labels.columns);
  for_batches(parallel, queries.rows, kBlock, [&](std::size_t first, std::size_t end) {
    std::vector<Block> columns(rows.columns, Block::Zero());
    for (std::size_t q = first; q < end; ++q) {
      const FeatureRow x = queries.row(q);
      for (std::size_t j = 0; j < x.size; ++j) columns[x.column(j)].data()[q - first] = x.values[j];
    }
    std::array<Nearest, kBlock> nearest;
    for (std::size_t r = 0; r < rows.rows; ++r) {
      // ½‖row‖² − row · query orders rows as their distance does.
      const FeatureRow x = rows.row(r);
      Block distances = Block::Zero();
      for (std::size_t j = 0; j < x.size; ++j)
        distances += x.values[j] * (x.values[j] / 2 - columns[x.column(j)]);
      for (std::size_t q = first; q < end; ++q) {
        if (&queries != &rows || q != r) keep_if_near(nearest[q - first], k, distances.data()[q - first], r);
      }
    }
    for (std::size_t q = first; q < end; ++q) {
      for (const auto& [distance, r] : nearest[q - first])
        std::ranges::transform(counts.row(q), problem.labels.row(r), counts.row(q).begin(), std::plus<>());
    }
  });
  return counts;
}

}  // namespace

Problem standardised(Problem problem) {
  const bool sparse = problem.train.sparse();
  const Scaling scaling =
      fit_scaling(problem.train, sparse ? ScalingKind::kNone : ScalingKind::kStandard, sparse);
  problem.train = scaled(std::move(problem.train), scaling);
  problem.test = scaled(std::move(problem.test), scaling);
  return problem;
}

LabelMatrix labels_by_margin(const Matrix<double>& margins, std::span<const Target> targets) {
  LabelMatrix labels(margins.rows, margins.columns);
  std::ranges::transform(margins.values, labels.values.begin(), [](double margin) { return margin > 0; });
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kClasses) return;
    for (std::size_t r = 0; r < labels.rows; ++r) {
      const auto own = margins.row(r).subspan(first, target.width());
      const auto highest = std::max_element(own.begin(), own.end()) - own.begin();
      target.set_class(static_cast<int>(highest), labels.row(r).subspan(first, target.width()));
    }
  });
  return labels;
}

LabelMatrix constant_predictor(const Problem& problem) {
  const LabelMatrix& y = problem.labels;
  std::vector<double> leads(y.columns);  // of each label's 1s over its 0s
  for (std::size_t k = 0; k < y.values.size(); ++k) leads[k % y.columns] += 2 * y.values[k] - 1;
  Matrix<double> margins(problem.test.rows, y.columns);
  for (std::size_t r = 0; r < margins.rows; ++r) std::ranges::copy(leads, margins.row(r).begin());
  return labels_by_margin(margins, problem.targets);
}

LabelMatrix binary_relevance(const Problem& problem, std::uint64_t seed, const ParallelFor& parallel) {
  const Dataset data{Schema::numbered(problem.train.columns, problem.labels.columns), problem.train,
                     problem.labels};
  const MultiLabelModel model = train(data, {.loss = Loss::kHinge,
                                             .features = FeatureKind::kLinear,
                                             .scaling = ScalingKind::kNone,
                                             .edges = EdgeKind::kNone,
                                             .probabilities = false,
                                             .seed = seed,
                                             .parallel = parallel});
  return labels_by_margin(predict_levels(model, problem.test, {}, parallel), problem.targets);
}

LabelMatrix ml_knn(const Problem& problem, std::size_t k, const ParallelFor& parallel) {
  const LabelMatrix& y = problem.labels;
  k = std::min(k, y.rows - 1);
  const Matrix<int> train_votes = votes(problem, problem.train, k, parallel);
  const Matrix<int> test_votes = votes(problem, problem.test, k, parallel);

  Matrix<double> log_odds(problem.test.rows, y.columns);
  for (std::size_t label = 0; label < y.columns; ++label) {
    Matrix<double> seen(2, k + 1);  // training rows, by their own value and their neighbours' votes
    std::array<double, 2> total{};
    for (std::size_t r = 0; r < y.rows; ++r) {
      ++seen(y(r, label), train_votes(r, label));
      ++total[y(r, label)];
    }
    const auto posterior = [&](std::size_t value, int count) {
      return (kSmoothing + total[value]) * (kSmoothing + seen(value, count)) /
             (kSmoothing * static_cast<double>(k + 1) + total[value]);
    };
    for (std::size_t r = 0; r < log_odds.rows; ++r)
      log_odds(r, label) = std::log(posterior(1, test_votes(r, label)) / posterior(0, test_votes(r, label)));
  }
  return labels_by_margin(log_odds, problem.targets);
}

}  // namespace arcut::paper
