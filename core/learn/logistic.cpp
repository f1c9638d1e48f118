#include "learn/logistic.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

namespace arcut {
namespace {

constexpr double kTolerance = 2e-3;  // what is left to gain, as a share of the absolute residuals
constexpr int kMostIterations = 200;
constexpr int kMostProbes = 10;
constexpr double kFlatEnough = 0.2;  // a line search ends at this share of the slope that it began with

// A slight penalty keeps the intercept finite for a label that has only one value.
constexpr float kInterceptPenalty = 0.02F;

constexpr std::size_t kBatchRows = 512;
constexpr std::size_t kBatchFeatures = 256;
constexpr std::size_t kPartsAtOnce = 4;  // each holds three numbers for every row and column

std::span<float> floats(std::span<Lanes> lanes) {
  return {lanes.front().data(), lanes.size() * kLanes};
}

double dot(std::span<const Lanes> a, std::span<const Lanes> b) {
  Lanes sums{};
  for (std::size_t k = 0; k < a.size(); ++k) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) sums[lane] += a[k][lane] * b[k][lane];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

// sum = start + factor × change.
void add_scaled(std::span<const Lanes> start, double factor, std::span<const Lanes> change,
                std::span<Lanes> sum) {
  const auto scale = static_cast<float>(factor);
  for (std::size_t k = 0; k < sum.size(); ++k) {
    Lanes next;
    for (std::size_t lane = 0; lane < kLanes; ++lane) next[lane] = start[k][lane] + scale * change[k][lane];
    sum[k] = next;
  }
}

void take_sigmoids(std::span<Lanes> logits) {
  std::vector<Lanes> odds(logits.size());
  const std::span<float> z = floats(logits);
  const std::span<float> smaller_odds = floats(odds);
  for (std::size_t k = 0; k < z.size(); ++k) smaller_odds[k] = -std::abs(z[k]);
  kernels().decay(odds.data(), odds.size());
  for (std::size_t k = 0; k < z.size(); ++k)
    z[k] = std::max(smaller_odds[k], static_cast<float>(z[k] > 0)) / (1 + smaller_odds[k]);
}

// Each row of `stride` logits begins with `fits` runs of `classes`.
void take_softmaxes(std::span<Lanes> logits, std::size_t stride, std::size_t fits, std::size_t classes) {
  const auto for_each_run = [&](const auto& visit) {
    for (std::size_t row = 0; row < logits.size() * kLanes; row += stride) {
      for (std::size_t fit = 0; fit < fits; ++fit)
        visit(floats(logits).subspan(row + fit * classes, classes));
    }
  };
  for_each_run([](std::span<float> run) {
    float highest = run[0];
    for (const float logit : run) highest = std::max(highest, logit);
    for (float& logit : run) logit -= highest;
  });
  kernels().decay(logits.data(), logits.size());
  for_each_run([](std::span<float> run) {
    const float scale = 1 / std::accumulate(run.begin(), run.end(), 0.0F);
    for (float& odds : run) odds *= scale;
  });
}

}  // namespace

// Solves one part at one C. Arrays by row hold each row's blocks of columns side by side.
class LogisticRegression::Descent {
 public:
  Descent(const LogisticRegression& problem, Part& part, double c)
      : problem_(problem),
        part_(part),
        height_(problem.mean_squares_.size()),
        blocks_(part.weights.size() / height_),
        penalty_(static_cast<float>(1 / c)),
        truth_(problem.rows_.size(), blocks_ * kLanes, kUnknown),
        logits_(problem.rows_.size() * blocks_),
        logit_change_(logits_.size()),
        residuals_(logits_.size()),
        gradient_(part.weights.size()),
        scaled_gradient_(gradient_.size()),
        direction_(gradient_.size()) {
    for (std::size_t i = 0; i < truth_.rows; ++i) {
      const std::size_t row = problem.rows_[i];
      for (std::size_t fit = 0; fit < problem.learns_.columns; ++fit) {
        if (problem.learns_(row, fit) == 0) continue;
        std::copy_n(&problem.labels_(row, part.first), part.labels, &truth_(i, fit * part.labels));
      }
    }
  }

  bool done() const { return converged_ || iterations_ >= kMostIterations; }

  void step() {
    if (done()) return;
    if (iterations_++ == 0) {
      multiply(part_.weights, logits_);
      probe(0);
    }
    const double slope = choose_direction();
    if (converged_) return;
    multiply(direction_, logit_change_);
    search_line(slope);
    add_scaled(part_.weights, length_, direction_, part_.weights);
    add_scaled(logits_, length_, logit_change_, logits_);
  }

 private:
  float penalty(std::size_t k) const { return k % height_ + 1 < height_ ? penalty_ : kInterceptPenalty; }

  void multiply(std::span<const Lanes> weights, std::span<Lanes> logits) const {
    for_batches(problem_.parallel_, truth_.rows, kBatchRows, [&](std::size_t first, std::size_t end) {
      std::vector<Lanes> products(end - first);
      for (std::size_t block = 0; block < blocks_; ++block) {
        const std::span<const Lanes> own = weights.subspan(block * height_, height_);
        dot_rows(problem_.features_, std::span(problem_.rows_).subspan(first, end - first), own.data(),
                 products.data());
        for (std::size_t i = first; i < end; ++i)
          add_scaled(own.last(1), 1, {&products[i - first], 1}, logits.subspan(i * blocks_ + block, 1));
      }
    });
  }

  // Sets the residuals p − y for a step of this length, and returns the slope of the log loss there.
  double probe(double length) {
    const auto probe_rows = [&](std::size_t first, std::size_t end) {
      const auto own = [&](std::span<Lanes> all) {
        return all.subspan(first * blocks_, (end - first) * blocks_);
      };
      add_scaled(own(logits_), length, own(logit_change_), own(residuals_));
      if (part_.softmax) {
        take_softmaxes(own(residuals_), truth_.columns, problem_.learns_.columns, part_.labels);
      } else {
        take_sigmoids(own(residuals_));
      }
      const std::span<float> p = floats(own(residuals_));
      const Label* const y = &truth_(first, 0);
      for (std::size_t k = 0; k < p.size(); ++k)
        p[k] = static_cast<float>(y[k] != kUnknown) * (p[k] - static_cast<float>(y[k]));
      return dot(own(residuals_), own(logit_change_));
    };
    const std::vector<double> slopes = map_batches(problem_.parallel_, truth_.rows, kBatchRows, probe_rows);
    return std::accumulate(slopes.begin(), slopes.end(), 0.0);
  }

  // Sets the features' rows of the log loss's gradient.
  void sum_residuals() {
    const FeatureMatrix& features = problem_.features_;
    std::fill(gradient_.begin(), gradient_.end(), Lanes{});
    const std::size_t width = features.sparse() ? features.columns : kBatchFeatures;
    problem_.parallel_(blocks_, [&](std::size_t block) {
      for_batches(problem_.parallel_, features.columns, width, [&](std::size_t first, std::size_t end) {
        add_outer_rows(features, problem_.rows_, {first, end}, &residuals_[block], blocks_,
                       &gradient_[block * height_]);
      });
    });
  }

  // Returns the objective's slope along the new direction.
  double choose_direction() {
    sum_residuals();
    std::vector<Lanes> curvatures(blocks_);
    Lanes sizes{};
    for (std::size_t block = 0; block < blocks_; ++block) {
      Lanes sum{};
      Lanes curvature{};
      for (std::size_t k = block; k < residuals_.size(); k += blocks_) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          const float size = std::abs(residuals_[k][lane]);
          sum[lane] += residuals_[k][lane];
          curvature[lane] += size * (1 - size);
          sizes[lane] += size;
        }
      }
      gradient_[(block + 1) * height_ - 1] = sum;
      curvatures[block] = curvature;
    }
    for (std::size_t k = 0; k < gradient_.size(); ++k)
      add_scaled({&gradient_[k], 1}, penalty(k), {&part_.weights[k], 1}, {&gradient_[k], 1});
    const double overlap = dot(gradient_, scaled_gradient_);
    for (std::size_t k = 0; k < gradient_.size(); ++k) {
      const Lanes curvature = curvatures[k / height_];
      const Lanes gradient = gradient_[k];
      const float square = problem_.mean_squares_[k % height_];
      const float own_penalty = penalty(k);
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        scaled_gradient_[k][lane] = gradient[lane] / (own_penalty + square * curvature[lane]);
    }

    const double decrement = dot(gradient_, scaled_gradient_);
    converged_ = !(decrement > kTolerance * std::accumulate(sizes.begin(), sizes.end(), 0.0));
    double momentum = std::max(decrement - overlap, 0.0) / last_decrement_;
    last_decrement_ = decrement;
    // After an inexact line search the old direction may lead uphill. The descent then starts afresh.
    const double old_slope = dot(gradient_, direction_);
    if (momentum * old_slope >= decrement / 2) momentum = 0;
    add_scaled(scaled_gradient_, -momentum, direction_, direction_);
    for (float& value : floats(direction_)) value = -value;
    return momentum * old_slope - decrement;
  }

  // The secant method on the slope, which rises with the length of the step. It starts at the last length.
  void search_line(double first_slope) {
    double penalty_slope = 0;
    double penalty_curvature = 0;
    for (std::size_t start = 0; start < direction_.size(); start += height_) {
      for (const auto& [from, count] : {std::pair(start, height_ - 1), {start + height_ - 1, 1}}) {
        const std::span<const Lanes> change = std::span(direction_).subspan(from, count);
        penalty_slope += penalty(from) * dot(change, std::span(part_.weights).subspan(from, count));
        penalty_curvature += penalty(from) * dot(change, change);
      }
    }
    double downhill = 0;  // the longest length at which the slope was still negative
    double downhill_slope = first_slope;
    for (int probes = 1;; ++probes) {
      const double slope = probe(length_) + penalty_slope + length_ * penalty_curvature;
      if (std::abs(slope) <= -kFlatEnough * first_slope || probes == kMostProbes) return;
      const double share = slope > downhill_slope ? downhill_slope / (downhill_slope - slope) : HUGE_VAL;
      const double next = downhill + std::min(share, 8.0) * (length_ - downhill);
      if (slope < 0) {
        downhill = length_;
        downhill_slope = slope;
      }
      length_ = next;
    }
  }

  const LogisticRegression& problem_;
  Part& part_;
  std::size_t height_;
  std::size_t blocks_;
  float penalty_;

  LabelMatrix truth_;  // blank where a fit does not learn from the row
  std::vector<Lanes> logits_;
  std::vector<Lanes> logit_change_;  // for a step of length 1
  std::vector<Lanes> residuals_;

  std::vector<Lanes> gradient_;
  std::vector<Lanes> scaled_gradient_;
  std::vector<Lanes> direction_;
  double last_decrement_ = HUGE_VAL;
  double length_ = 1;
  int iterations_ = 0;
  bool converged_ = false;
};

LogisticRegression::LogisticRegression(const FeatureMatrix& features, LabelMatrix labels,
                                       std::span<const Target> targets,
                                       const std::vector<std::vector<std::size_t>>& fits,
                                       ParallelFor parallel)
    : features_(features),
      labels_(std::move(labels)),
      parallel_(std::move(parallel)),
      learns_(features.rows, fits.size()),
      mean_squares_(features.columns) {
  for (std::size_t fit = 0; fit < fits.size(); ++fit) {
    for (const std::size_t row : fits[fit]) learns_(row, fit) = 1;
  }
  for (std::size_t row = 0; row < features.rows; ++row) {
    if (std::count(learns_.row(row).begin(), learns_.row(row).end(), 1) == 0) continue;
    rows_.push_back(row);
    const FeatureRow x = features.row(row);
    for (std::size_t k = 0; k < x.size; ++k) mean_squares_[x.column(k)] += x.values[k] * x.values[k];
  }
  for (float& square : mean_squares_) square /= static_cast<float>(rows_.size());
  mean_squares_.push_back(1);

  for_each_target(with_tags_apart(targets), [&](const Target& target, std::size_t first) {
    const bool softmax = target.kind == TargetKind::kClasses;
    const bool has_room = !parts_.empty() && !parts_.back().softmax && parts_.back().labels < kLanes;
    if (softmax || !has_room) parts_.push_back({first, 0, softmax});
    parts_.back().labels += target.width();
  });
  for (Part& part : parts_) start(part);
}

// Each label starts with no weights, at its share of the rows.
void LogisticRegression::start(Part& part) const {
  const std::size_t height = mean_squares_.size();
  const std::size_t columns = part.labels * learns_.columns;
  part.weights.resize(blocks_for(columns) * height);
  for (std::size_t k = 0; k < part.labels; ++k) {
    std::array<float, 2> counts{1, 1};
    for (const std::size_t row : rows_) {
      if (const Label label = labels_(row, part.first + k); label != kUnknown) ++counts[label];
    }
    const float logit = std::log(counts[1] / (part.softmax ? counts[0] + counts[1] : counts[0]));
    for (std::size_t column = k; column < columns; column += part.labels)
      part.weights[(column / kLanes + 1) * height - 1][column % kLanes] = logit;
  }
}

Steps<> LogisticRegression::solve(double c) {
  for (std::size_t first = 0; first < parts_.size(); first += kPartsAtOnce) {
    std::deque<Descent> descents;
    for (Part& part : std::span(parts_).subspan(first, std::min(kPartsAtOnce, parts_.size() - first)))
      descents.emplace_back(*this, part, c);
    while (!std::all_of(descents.begin(), descents.end(), std::mem_fn(&Descent::done))) {
      parallel_(descents.size(), [&](std::size_t k) { descents[k].step(); });
      co_yield {};
    }
  }
}

LinearWeights LogisticRegression::weights(std::size_t fit) const {
  const std::size_t height = mean_squares_.size();
  LinearWeights found{{height - 1, labels_.columns}, {}};
  for (const Part& part : parts_) {
    for (std::size_t k = 0; k < part.labels; ++k) {
      const std::size_t column = fit * part.labels + k;
      const Lanes* const block = &part.weights[column / kLanes * height];
      for (std::size_t row = 0; row + 1 < height; ++row)
        found.weights(row, part.first + k) = block[row][column % kLanes];
      found.intercepts.push_back(block[height - 1][column % kLanes]);
    }
  }
  return found;
}

}  // namespace arcut
