#include "learn/dual_ascent/dual_ascent.hpp"

#include <gtest/gtest.h>

#include "labelled_rows.hpp"
#include "random_games.hpp"
#include "tasks/tables/examples.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut::testing {
namespace {

constexpr double kLambda = 0.01;
constexpr double kMu = 0.02;

struct LabelWeights : LinearWeights {
  std::vector<Edge> edges;
};

struct Fit {
  Convergence convergence;
  LabelWeights learned;
};

AscentProblem problem_of(const Dataset& data, const LabelGraph& graph, const MultiLabelOptions& options) {
  AscentProblem problem{data.features, data.labels, indices_below(data.labels.rows), {}, graph.pairs};
  if (options.given > 0) problem.given = reveal(data.labels, options.given, 2);
  if (options.label_noise) problem.noise.assign(data.labels.columns, *options.label_noise);
  return problem;
}

Fit fit(const AscentProblem& problem, const MultiLabelOptions& options) {
  DualAscent learner(problem, ascent_options(options));
  learner.regularise(kLambda, kMu);
  while (!learner.done()) learner.step();
  return {learner.convergence(), {learner.weights(), learner.edges()}};
}

// Ψ(y) − Ψ(ỹ).
double correction(const Game& game, const Labelling& truth, const LabelNoise& noise) {
  const auto stand_in = [&](std::size_t k) { return game.is_free(k) ? noise.corrected(truth[k]) : truth[k]; };
  double difference = potential(game, truth);
  for (std::size_t k = 0; k < truth.size(); ++k) difference -= game.unary[k] * stand_in(k);
  for (const auto& [a, b, weight] : game.edges) difference += weight * disagreement(stand_in(a), stand_in(b));
  return difference;
}

// The objective from its definition, with each game solved by enumeration.
double enumerate_objective(const AscentProblem& problem, const MultiLabelOptions& options,
                           const LabelWeights& learned) {
  const Matrix<float> unary =
      linear_terms(problem.features, problem.rows, learned.weights, learned.intercepts);
  const std::size_t labels = problem.labels.columns;
  const LabelNoise noise = options.label_noise.value_or(LabelNoise());
  double loss = 0;
  std::vector<double> lead(labels);
  for (std::size_t example = 0; example < unary.rows; ++example) {
    Game game{{unary.row(example).begin(), unary.row(example).end()}, learned.edges, {}, {options.miss_cost}};
    if (problem.given.rows > 0)
      game.known.assign(problem.given.row(example).begin(), problem.given.row(example).end());
    const auto answers = problem.labels.row(problem.rows[example]);
    Labelling truth(answers.begin(), answers.end());
    for (std::size_t k = 0; k < labels; ++k) {
      if (truth[k] != kUnknown) lead[k] += noise.corrected(truth[k]) * (options.miss_cost + 1) - 1;
    }
    drop_unlabelled(game, truth);
    loss += enumerate_loss(options.loss, game, truth) + correction(game, truth, noise);
  }
  double penalty = 0;
  for (const double weight : learned.weights.values) penalty += kLambda / 2 * weight * weight;
  for (const Edge& edge : learned.edges) penalty += kMu / 2 * edge.weight * edge.weight;
  for (std::size_t k = 0; k < labels; ++k) {
    const double prior =
        (lead[k] > 0 ? 1 : -1) * ((lead[k] > 0) == (options.loss == Loss::kArc) ? 1 : options.miss_cost);
    penalty += kLambda / 2 * std::pow(learned.intercepts[k] - prior, 2);
  }
  return penalty + loss / static_cast<double>(unary.rows);
}

TEST(DualAscent, ItsBoundsEncloseTheEnumeratedObjective) {
  Random random(1);
  int with_edges = 0;
  for (unsigned trial = 0; trial < 32; ++trial) {
    SCOPED_TRACE(trial);
    Dataset data = related_labels(40, 5, trial);
    for (Label& label : data.labels.values)
      label = (trial & 8U) != 0 && random.chance(0.2) ? kUnknown : label;
    const LabelNoise noise = trial < 16 ? LabelNoise() : LabelNoise{0.11, 0.05 * (trial & 1U)};
    const MultiLabelOptions options{.loss = trial < 16 && (trial & 1U) != 0 ? Loss::kHinge : Loss::kArc,
                                    .given = (trial & 2U) != 0 ? 0.4 : 0,
                                    .miss_cost = (trial & 4U) != 0 ? 2.0 : 1.0,
                                    .label_noise = noise,
                                    .gap = 1e-4};
    AscentProblem problem = problem_of(data, label_graph(data, options), options);
    const auto [convergence, learned] = fit(problem, options);
    ASSERT_TRUE(convergence.converged);
    EXPECT_NEAR(convergence.objective, enumerate_objective(problem, options, learned), 1e-4);
    with_edges += static_cast<int>(!learned.edges.empty());

    for (int probe = 0; probe < 5; ++probe) {
      LabelWeights moved = learned;
      for (float& weight : moved.weights.values) weight += static_cast<float>(0.003 * random.normal());
      for (Edge& edge : moved.edges) edge.weight *= random.uniform(0.97, 1.03);
      EXPECT_GE(enumerate_objective(problem, options, moved), convergence.dual - 1e-5);
    }

    problem.pairs.clear();
    EXPECT_LE(convergence.objective, fit(problem, options).convergence.objective + 3e-4);
  }
  EXPECT_GE(with_edges, 16);
}

TEST(DualAscent, OneFeatureForEachEdgeIsTheSameAsFreeWeights) {
  const Dataset data = related_labels(100, 4, 2);
  const MultiLabelOptions options{.given = 0.5, .gap = 1e-4};
  AscentProblem problem = problem_of(data, label_graph(data, options), options);
  const Fit free = fit(problem, options);
  problem.pair_features = {problem.pairs.size(), problem.pairs.size()};
  for (std::size_t edge = 0; edge < problem.pairs.size(); ++edge) problem.pair_features(edge, edge) = 1;
  const Fit shared = fit(problem, options);
  EXPECT_FALSE(shared.learned.edges.empty());
  EXPECT_NEAR(shared.convergence.objective / free.convergence.objective, 1, 2e-4);
}

TEST(DualAscent, AWarmStartReachesTheSameOptimum) {
  const Dataset data = related_labels(100, 40, 3);
  const MultiLabelOptions options{.given = 0.5, .gap = 1e-3};
  const AscentProblem problem = problem_of(data, label_graph(data, options), options);
  DualAscent learner(problem, ascent_options(options));
  for (const double factor : {30.0, 0.1, 1.0}) {
    learner.regularise(factor * kLambda, factor * kMu);
    for (int round = 0; !learner.done() && (factor == 1 || round < 3); ++round) learner.step();
  }
  EXPECT_NEAR(learner.convergence().objective / fit(problem, options).convergence.objective, 1, 2e-3);
}

// Steps sized for the worst case need about 400 passes here.
TEST(DualAscent, ALabelWithManyEdgesDoesNotSlowTheRest) {
  constexpr int kLabels = 200;
  Random random(4);
  Dataset data = related_labels(300, kLabels, 4);
  LabelGraph star;
  for (int label = 1; label < kLabels; ++label) {
    star.pairs.push_back({0, label});
    for (std::size_t row = 0; row < data.labels.rows; ++row) {
      if (random.chance(0.9)) data.labels(row, label) = data.labels(row, 0);
    }
  }
  const MultiLabelOptions options{.given = 0.5};
  const Fit found = fit(problem_of(data, star, options), options);
  EXPECT_GT(found.learned.edges.size(), kLabels / 2);
  EXPECT_LT(found.convergence.iterations, 120);
}

TEST(DualAscent, SortedRowsTakeNoMorePassesThanShuffledOnes) {
  const Dataset data = related_labels(20000, 2, 5);
  std::vector<std::size_t> sorted = indices_below(20000);
  std::stable_partition(sorted.begin(), sorted.end(),
                        [&](std::size_t row) { return data.labels(row, 0) == 1; });
  const auto passes = [&](const std::vector<std::size_t>& rows) {
    return fit({data.features, data.labels, rows}, {.gap = 1e-5}).convergence.iterations;
  };
  EXPECT_LE(passes(sorted), passes(indices_below(20000)) + 2);
}

TEST(ActiveSet, ASweepGivesEachWakingExampleOnce) {
  constexpr std::size_t kExamples = 3 * ActiveSet::kWindow + 5;
  ActiveSet active(kExamples, 1);
  std::vector<std::uint32_t> waking;
  for (std::uint32_t example = 0; example < kExamples; ++example) {
    if (example % 3 == 0) active.set(example, false);
    if (example % 9 == 0) active.set(example, true);
    if (example % 3 != 0 || example % 9 == 0) waking.push_back(example);
  }
  std::vector<std::uint32_t> visited;
  active.start_sweep();
  for (auto window = active.next_window(); !window.empty(); window = active.next_window())
    visited.insert(visited.end(), window.begin(), window.end());
  EXPECT_NE(visited, waking);
  std::sort(visited.begin(), visited.end());
  EXPECT_EQ(visited, waking);
}

}  // namespace
}  // namespace arcut::testing
