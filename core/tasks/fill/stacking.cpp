#include "tasks/fill/stacking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace arcut::filling {
namespace {

using NodeWeights = std::array<double, kNodeFeatures>;

// The priors. Far spreading is near 0 unless the rows fall into clusters, so where nothing can be validated
// it can safely have the largest weight. An untuned kernel is trusted less than the linear classifier.
constexpr NodeWeights kDefaultPrior{0.4, 3, 0.5, 0.4, 0};
constexpr NodeWeights kUntunedPrior{0.4, 0.4, 1, 0.25, 0};
constexpr NodeWeights kTunedPrior{0.4, 0.4, 1, 1, 0};
constexpr double kSimilarityPrior = 0.5;
constexpr double kPriorRows = 40;     // the prior counts as this many labels
constexpr double kSmoothingRows = 4;  // with few labels, no feature is ruled out
constexpr double kRatioPower = 4;

// Edges weigh their similarity, as in Blum and Chawla's mincut (ICML 2001).
SharedWeights with_edge_prior(const NodeWeights& node, const View& view) {
  SharedWeights weights{{node.begin(), node.end()}, std::vector<double>(view.edge_features())};
  if (view.graph() == FillGraph::kNeighbours) weights.edge[0] = kSimilarityPrior;
  return weights;
}

// r² / (1 − r²) for Pearson's r, but finite, and 0 for a feature that points the wrong way.
double signal_to_noise(const std::vector<double>& x, const std::vector<double>& y) {
  const auto sum = [](const auto& a) { return std::accumulate(a.begin(), a.end(), 0.0); };
  const auto covariance = [&](const auto& a, const auto& b) {
    return static_cast<double>(a.size()) * std::inner_product(a.begin(), a.end(), b.begin(), 0.0) -
           sum(a) * sum(b);
  };
  const double variances = covariance(x, x) * covariance(y, y);
  const double r = variances > 0 ? std::clamp(covariance(x, y) / std::sqrt(variances), 0.0, 1.0) : 0;
  return r * r / (1.05 - r * r);
}

// Shrinks each feature's prior weight by its ratio of signal to noise, which takes far fewer labels to
// measure than the weights take to learn together.
NodeWeights shrunk(NodeWeights prior, std::span<const HiddenNodes> hidden, double rows) {
  std::array<std::vector<double>, kIntercept> values;
  std::vector<double> truths;
  for (const auto& [evidence, nodes, answers] : hidden) {
    for (std::size_t c = first_played(evidence->classes()); c < evidence->classes(); ++c) {
      const Matrix<float> features = evidence->node_features(c, nodes);
      for (std::size_t k = 0; k < nodes.size(); ++k) {
        truths.push_back(answers[k] == static_cast<int>(c) ? 1 : 0);
        for (std::size_t f = 0; f < kIntercept; ++f) values[f].push_back(features(k, f));
      }
    }
  }
  std::array<double, kIntercept> ratios{};
  for (std::size_t f = 0; f < kIntercept; ++f)
    ratios[f] = signal_to_noise(values[f], truths) + kSmoothingRows / rows;
  const double best = *std::max_element(ratios.begin(), ratios.end());
  for (std::size_t f = 0; f < kIntercept; ++f) prior[f] *= std::pow(ratios[f] / best, kRatioPower);
  return prior;
}

// A game for each class, on the hidden nodes and the known nodes that they touch.
void add_examples(const HiddenNodes& hidden, const View& view, std::vector<SharedExample>& examples) {
  const Evidence& evidence = *hidden.evidence;
  const auto part = std::make_shared<Subgraph>();
  std::vector<std::size_t> nodes;
  std::vector<int> known;
  std::vector<int> place_of(evidence.known().size(), -1);
  const auto take = [&](std::size_t node) {
    if (place_of[node] >= 0) return;
    place_of[node] = static_cast<int>(nodes.size());
    nodes.push_back(node);
    part->rows.push_back(evidence.subgraph().rows[node]);
    known.push_back(evidence.known()[node]);
  };
  for (const std::size_t node : hidden.nodes) take(node);

  const auto is_known = [&](int node) { return evidence.known()[node] != kUnknown; };
  const auto is_hidden = [&](int node) { return place_of[node] >= 0 && !is_known(node); };
  for (const auto& [a, b, weight] : evidence.subgraph().edges) {
    const bool wanted = is_hidden(a) ? is_hidden(b) || is_known(b) : is_hidden(b) && is_known(a);
    if (!wanted) continue;
    take(a);
    take(b);
    part->edges.push_back({place_of[a], place_of[b], weight});
  }
  std::vector<int> answers = known;
  std::copy(hidden.truths.begin(), hidden.truths.end(), answers.begin());
  for (std::size_t c = first_played(evidence.classes()); c < evidence.classes(); ++c) {
    examples.push_back({view.with_features(part, evidence.node_features(c, nodes)),
                        one_against_rest(answers, c), one_against_rest(known, c)});
  }
}

// In standard errors.
constexpr double kClearlyWorse = 2;
constexpr double kClearlyAlike = 3;

// The standard error of the difference between the two means. A row that is hard for one view tends to be
// hard for the other, so the scores of a row that both views hid are paired.
double paired_standard_error(const BrierScores& a, const BrierScores& b) {
  std::map<std::size_t, double> deviations;
  const auto add = [&](const BrierScores& scores, double sign) {
    const double mean = mean_of(scores);
    for (const auto& [row, score] : scores)
      deviations[row] += sign * (score - mean) / static_cast<double>(scores.size());
  };
  add(a, 1);
  add(b, -1);
  double variance = 0;
  for (const auto& [row, deviation] : deviations) variance += deviation * deviation;
  return std::sqrt(variance);
}

// Tests the numerator of Moran's I: the sum, over the links, of the inner product of their ends' centred
// points. The centre counts a row once for each of its links, so that if the ends were paired at random, each
// term would have a mean of 0 however unequal the degrees are.
bool linked_rows_are_alike(const Matrix<float>& points, std::span<const Edge> links) {
  std::vector<double> centre(points.columns);
  const auto ends = static_cast<double>(2 * links.size());
  for (const Edge& link : links) {
    for (std::size_t c = 0; c < points.columns; ++c)
      centre[c] += (points(link.a, c) + points(link.b, c)) / ends;
  }
  double sum = 0;
  double squares = 0;
  for (const Edge& link : links) {
    double product = 0;
    for (std::size_t c = 0; c < points.columns; ++c)
      product += link.weight * (points(link.a, c) - centre[c]) * (points(link.b, c) - centre[c]);
    sum += product;
    squares += product * product;
  }
  return sum > kClearlyAlike * std::sqrt(squares);
}

}  // namespace

SharedWeights default_weights(const View& view) {
  return with_edge_prior(kDefaultPrior, view);
}

SharedLearner weight_learner(std::span<const HiddenNodes> hidden, const View& view, bool tuned,
                             const FillOptions& options) {
  std::vector<SharedExample> examples;
  double rows = 0;
  for (const HiddenNodes& part : hidden) {
    add_examples(part, view, examples);
    rows += static_cast<double>(part.nodes.size());
  }
  const SharedWeights prior =
      with_edge_prior(shrunk(tuned ? kTunedPrior : kUntunedPrior, hidden, rows), view);
  const std::size_t classes = hidden.front().evidence->classes();
  const double strength = kPriorRows / (rows * static_cast<double>(classes - first_played(classes)));
  return {std::move(examples),
          prior,
          {.loss = options.loss,
           .lambda = strength,
           .mu = strength,
           .edge_prior = prior.edge,
           .gap = 1e-2,
           .max_iterations = 100,
           .parallel = options.parallel,
           .node_prior = prior.node}};
}

double mean_of(const BrierScores& scores) {
  double sum = 0;
  for (const auto& [row, score] : scores) sum += score;
  return sum / static_cast<double>(scores.size());
}

bool evidence_is_against_links(const BrierScores& with_links, const BrierScores& without_links,
                               const Matrix<float>& points, std::span<const Edge> links) {
  const double harm = mean_of(with_links) - mean_of(without_links);
  if (harm <= 0) return false;
  if (harm > kClearlyWorse * paired_standard_error(with_links, without_links)) return true;
  return !linked_rows_are_alike(points, links);
}

}  // namespace arcut::filling
