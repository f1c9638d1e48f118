// What the comparison methods share, and the two that need no solver: the constant predictor and ML-kNN.
#include "methods.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "features/scaling.hpp"

namespace arcut::paper {
namespace {

using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr std::size_t kBlock = 64;  // queries whose distances are held at once
constexpr double kSmoothing = 1;

Eigen::Map<const Rows> dense_rows(const FeatureMatrix& x, std::size_t first, std::size_t count) {
  return {x.values.data() + first * x.columns, static_cast<Eigen::Index>(count),
          static_cast<Eigen::Index>(x.columns)};
}

class Neighbours {
 public:
  Neighbours(const FeatureMatrix& rows, const LabelMatrix& labels, std::size_t k)
      : rows_(rows),
        labels_(labels),
        k_(k),
        half_norms_(rows.rows),
        postings_(rows.sparse() ? rows.columns : 0) {
    for (std::size_t r = 0; r < rows.rows; ++r) {
      const FeatureRow x = rows.row(r);
      for (std::size_t j = 0; j < x.size; ++j) {
        half_norms_[r] += x.values[j] * x.values[j] / 2;
        if (rows.sparse()) postings_[x.column(j)].emplace_back(static_cast<std::uint32_t>(r), x.values[j]);
      }
    }
  }

  // For each query and label, how many of the k nearest rows have the label. A row is not its own neighbour.
  Matrix<int> votes(const FeatureMatrix& queries, const ParallelFor& parallel) const {
    Matrix<int> votes(queries.rows, labels_.columns);
    for_batches(parallel, queries.rows, kBlock, [&](std::size_t first, std::size_t end) {
      const std::size_t count = end - first;
      Rows dots = products(queries, first, count);
      for (std::size_t q = 0; q < count; ++q) {
        float* own_dots = dots.data() + q * rows_.rows;
        if (&queries == &rows_) own_dots[first + q] = -INFINITY;
        for (const auto& [distance, r] : nearest(own_dots)) {
          for (std::size_t label = 0; label < labels_.columns; ++label)
            votes(first + q, label) += labels_(r, label);
        }
      }
    });
    return votes;
  }

 private:
  Rows products(const FeatureMatrix& queries, std::size_t first, std::size_t count) const {
    if (!rows_.sparse())
      return dense_rows(queries, first, count) * dense_rows(rows_, 0, rows_.rows).transpose();
    Rows dots = Rows::Zero(static_cast<Eigen::Index>(count), static_cast<Eigen::Index>(rows_.rows));
    for (std::size_t q = 0; q < count; ++q) {
      const FeatureRow x = queries.row(first + q);
      float* own_dots = dots.data() + q * rows_.rows;
      for (std::size_t j = 0; j < x.size; ++j) {
        for (const auto& [r, value] : postings_[x.column(j)]) own_dots[r] += x.values[j] * value;
      }
    }
    return dots;
  }

  // ½‖row‖² − row · query orders rows as their distance does.
  std::vector<std::pair<float, std::size_t>> nearest(const float* dots) const {
    std::vector<std::pair<float, std::size_t>> best;
    for (std::size_t r = 0; r < rows_.rows && k_ > 0; ++r) {
      const std::pair candidate(half_norms_[r] - dots[r], r);
      if (best.size() == k_ && candidate.first >= best.back().first) continue;
      if (best.size() == k_) best.pop_back();
      best.insert(std::upper_bound(best.begin(), best.end(), candidate), candidate);
    }
    return best;
  }

  const FeatureMatrix& rows_;
  const LabelMatrix& labels_;
  std::size_t k_;
  std::vector<float> half_norms_;
  std::vector<std::vector<std::pair<std::uint32_t, float>>>
      postings_;  // sparse: the rows that have each column
};

}  // namespace

Problem standardised(Problem problem) {
  const bool sparse = problem.train.sparse();
  const Scaling scaling =
      fit_scaling(problem.train, sparse ? ScalingKind::kNone : ScalingKind::kStandard, sparse);
  problem.train = scaled(std::move(problem.train), scaling);
  problem.test = scaled(std::move(problem.test), scaling);
  return problem;
}

double hamming_loss(const LabelMatrix& predicted, const LabelMatrix& truth) {
  double wrong = 0;
  for (std::size_t k = 0; k < truth.values.size(); ++k)
    wrong += predicted.values[k] != truth.values[k] ? 1 : 0;
  return wrong / static_cast<double>(truth.values.size());
}

void choose_classes(std::span<const Target> targets, const Matrix<float>& scores, LabelMatrix& labels) {
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kClasses) return;
    for (std::size_t r = 0; r < labels.rows; ++r) {
      const auto own = scores.row(r).subspan(first, target.width());
      const auto highest = std::max_element(own.begin(), own.end()) - own.begin();
      target.set_class(static_cast<int>(highest), labels.row(r).subspan(first, target.width()));
    }
  });
}

LabelMatrix constant_predictor(const Problem& problem) {
  const LabelMatrix& y = problem.labels;
  LabelMatrix predicted(problem.test.rows, y.columns);
  Matrix<float> counts(predicted.rows, predicted.columns);
  for (std::size_t label = 0; label < y.columns; ++label) {
    std::size_t positives = 0;
    for (std::size_t r = 0; r < y.rows; ++r) positives += y(r, label) == 1 ? 1 : 0;
    for (std::size_t r = 0; r < predicted.rows; ++r) {
      predicted(r, label) = 2 * positives > y.rows ? 1 : 0;
      counts(r, label) = static_cast<float>(positives);
    }
  }
  choose_classes(problem.targets, counts, predicted);
  return predicted;
}

LabelMatrix ml_knn(const Problem& problem, std::size_t k, const ParallelFor& parallel) {
  const LabelMatrix& y = problem.labels;
  k = std::min(k, y.rows - 1);
  const Neighbours neighbours(problem.train, y, k);
  const Matrix<int> train_votes = neighbours.votes(problem.train, parallel);
  const Matrix<int> test_votes = neighbours.votes(problem.test, parallel);

  LabelMatrix predicted(problem.test.rows, y.columns);
  Matrix<float> odds(predicted.rows, predicted.columns);
  for (std::size_t label = 0; label < y.columns; ++label) {
    Matrix<double> seen(2, k + 1);  // training rows, by their own value and their neighbours' votes
    std::array<double, 2> total{};
    for (std::size_t r = 0; r < y.rows; ++r) {
      ++seen(y(r, label), train_votes(r, label));
      ++total[y(r, label)];
    }
    const auto posterior = [&](std::size_t value, int votes) {
      return (kSmoothing + total[value]) * (kSmoothing + seen(value, votes)) /
             (kSmoothing * static_cast<double>(k + 1) + total[value]);
    };
    for (std::size_t r = 0; r < predicted.rows; ++r) {
      const double yes = posterior(1, test_votes(r, label));
      const double no = posterior(0, test_votes(r, label));
      predicted(r, label) = yes > no ? 1 : 0;
      odds(r, label) = static_cast<float>(yes / no);
    }
  }
  choose_classes(problem.targets, odds, predicted);
  return predicted;
}

}  // namespace arcut::paper
