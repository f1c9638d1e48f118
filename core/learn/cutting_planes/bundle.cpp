#include "learn/cutting_planes/bundle.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <limits>

namespace arcut {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

Eigen::Map<const VectorXd> view(const std::vector<double>& values) {
  return {values.data(), static_cast<Index>(values.size())};
}

// The weights that minimise the regulariser plus a plane of this slope.
VectorXd respond(const Regulariser& regulariser, VectorXd slope) {
  if (!regulariser.tilt.empty()) slope += view(regulariser.tilt);
  return (view(regulariser.centre) - slope.cwiseQuotient(view(regulariser.strength)))
      .cwiseMax(view(regulariser.floor));
}

// Solves (H + ridge) x = b for a Gram matrix H by Cholesky's method. These systems are small, and Eigen's
// blocked solvers would be the largest code in the browser's download.
VectorXd solve_gram(MatrixXd gram, VectorXd right) {
  const Index size = right.size();
  for (Index j = 0; j < size; ++j) {
    const double ridge = 1e-13 * gram(j, j) + std::numeric_limits<double>::min();
    for (Index i = 0; i < j; ++i) {
      gram(i, j) = (gram(i, j) - gram.col(i).head(i).dot(gram.col(j).head(i))) / gram(i, i);
    }
    gram(j, j) = std::sqrt(std::max(gram(j, j) - gram.col(j).head(j).squaredNorm(), ridge));
    right(j) = (right(j) - gram.col(j).head(j).dot(right.head(j))) / gram(j, j);
  }
  for (Index j = size; j-- > 0;) {
    right(j) /= gram(j, j);
    right.head(j) -= right(j) * gram.col(j).head(j);
  }
  return right;
}

VectorXd mix(const Eigen::Map<const MatrixXd>& slopes, const VectorXd& shares) {
  VectorXd slope = VectorXd::Zero(slopes.rows());
  for (Index k = 0; k < shares.size(); ++k) {
    if (shares(k) != 0) slope += shares(k) * slopes.col(k);
  }
  return slope;
}

// Newton's change of the mixture that brings the supporting planes to one height. `scale` is the square root
// of how far each weight moves for a unit of slope.
VectorXd levelling_direction(const Eigen::Map<const MatrixXd>& slopes, const VectorXd& heights,
                             const std::vector<Index>& support, const VectorXd& scale) {
  const Index base = support.back();
  const auto others = static_cast<Index>(support.size()) - 1;
  MatrixXd differences(slopes.rows(), others);
  MatrixXd gram(others, others);
  VectorXd rises(others);
  for (Index j = 0; j < others; ++j) {
    differences.col(j) = (slopes.col(support[j]) - slopes.col(base)).cwiseProduct(scale);
    for (Index i = 0; i <= j; ++i) gram(i, j) = differences.col(i).dot(differences.col(j));
    rises(j) = heights(support[j]) - heights(base);
  }
  const VectorXd newton = solve_gram(std::move(gram), std::move(rises)).stableNormalized();
  VectorXd direction = VectorXd::Zero(heights.size());
  for (Index j = 0; j < others; ++j) direction(support[j]) = newton(j);
  direction(base) = -newton.sum();
  return direction;
}

// Where a falling, piecewise linear function meets 0 on [0, longest], by the Illinois rule.
template <class Derivative>
double line_search(const Derivative& derivative, double longest) {
  double low = 0;
  double high = longest;
  double at_low = derivative(low);
  double at_high = derivative(high);
  if (at_low <= 0) return 0;
  if (at_high >= 0) return longest;
  const double flat = 1e-9 * at_low;
  for (int round = 0; round < 60; ++round) {
    const double middle = low + (high - low) * at_low / (at_low - at_high);
    const double at_middle = derivative(middle);
    if (std::abs(at_middle) <= flat) return middle;
    if (at_middle > 0) {
      low = middle;
      at_low = at_middle;
      at_high /= 2;
    } else {
      high = middle;
      at_high = at_middle;
      at_low /= 2;
    }
  }
  return low;
}

}  // namespace

double Regulariser::tilt_at(const std::vector<double>& weights) const {
  return tilt.empty() ? 0 : view(tilt).dot(view(weights));
}

double Regulariser::at(const std::vector<double>& weights) const {
  return view(strength).dot((view(weights) - view(centre)).cwiseAbs2()) / 2 + tilt_at(weights);
}

Bundle::Bundle(std::size_t dimensions)
    : dimensions_(dimensions), slopes_(dimensions), offsets_{0}, mixture_{1} {}

void Bundle::add(const std::vector<double>& slope, double offset) {
  slopes_.insert(slopes_.end(), slope.begin(), slope.end());
  offsets_.push_back(offset);
  mixture_.push_back(0);
}

// An active-set method: Newton steps among the planes in the mixture, and when those are level with each
// other, a step towards the highest plane.
double Bundle::minimise(const Regulariser& regulariser, double tolerance, std::vector<double>& weights) {
  const auto planes = static_cast<Index>(offsets_.size());
  const auto dimensions = static_cast<Index>(dimensions_);
  const Eigen::Map<const MatrixXd> slopes(slopes_.data(), dimensions, planes);
  Eigen::Map<VectorXd> mixture(mixture_.data(), planes);
  weights.resize(dimensions_);
  Eigen::Map<VectorXd> theta(weights.data(), dimensions);

  VectorXd heights(planes);
  bool stalled = false;
  for (Index round = 0;; ++round) {
    const VectorXd slope = mix(slopes, mixture);
    theta = respond(regulariser, slope);
    std::vector<Index> support;
    for (Index k = 0; k < planes; ++k) {
      heights(k) = slopes.col(k).dot(theta) + offsets_[k];
      if (mixture(k) > 0) support.push_back(k);
    }
    const double mean = mixture.dot(heights);
    Index highest = 0;
    const double excess = heights.maxCoeff(&highest) - mean;
    if (excess <= tolerance || round > 100 + 4 * planes) return regulariser.at(weights) + mean;

    double unevenness = 0;
    for (const Index k : support) unevenness = std::max(unevenness, std::abs(heights(k) - mean));
    VectorXd direction = VectorXd::Zero(planes);
    if (stalled || unevenness < 1e-3 * excess) {
      direction = -mixture;
      direction(highest) += 1;
    } else {
      const VectorXd inverse_strength = (theta.array() > view(regulariser.floor).array())
                                            .select(view(regulariser.strength).cwiseInverse(), 0.0);
      direction = levelling_direction(slopes, heights, support, inverse_strength.cwiseSqrt());
    }

    double longest = 2;
    Index emptied = highest;
    for (const Index k : support) {
      if (mixture(k) + longest * direction(k) >= 0) continue;
      longest = mixture(k) / -direction(k);
      emptied = k;
    }
    const VectorXd turn = mix(slopes, direction);
    const double lift = view(offsets_).dot(direction);
    const double step = line_search(
        [&](double t) { return lift + turn.dot(respond(regulariser, slope + t * turn)); }, longest);
    stalled = !(step > 0);
    if (stalled) continue;
    mixture = (mixture + step * direction).cwiseMax(0);
    if (step == longest) mixture(emptied) = 0;
    mixture /= VectorXd(mixture).sum();  // the order in which Eigen sums a Map depends on its address
  }
}

}  // namespace arcut
