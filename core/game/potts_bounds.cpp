// The relaxed game's q may be the marginals of no good mix of labellings, so its value is no lower bound. The
// adversary here draws one exponential clock a class, and each node takes the class whose clock runs out
// first at its own rates q_i. Two nodes then agree with their probability Jaccard index (Moulton and Jiang,
// ICDM 2018). Along the trees that hang off the graph's cycles, it couples each node to the last as well as
// can be.
#include "arcut/game/potts_bounds.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "game/checks.hpp"
#include "game/distances.hpp"
#include "game/distributions.hpp"
#include "game/potts_steps.hpp"
#include "game/relaxation.hpp"

namespace arcut {
namespace {

// The relaxation may go this much closer than asked, which leaves room for what drawing labellings loses.
constexpr double kMargin = 8;

double checked_tolerance(const PottsGame& game, const RelaxationOptions& options) {
  constexpr std::size_t kFewNodes = 100;
  game.validate();
  require_potts(game.pairwise.values.size());
  if (options.max_rounds < 1) throw Error("the relaxation needs at least one round");
  const double automatic = game.nodes() <= kFewNodes ? 1e-9 : 1e-4 * static_cast<double>(game.nodes());
  const double tolerance = options.tolerance.value_or(automatic);
  if (!(tolerance >= 0)) throw Error("the tolerance cannot be negative");
  return tolerance;
}

double probability_jaccard(std::span<const double> a, std::span<const double> b) {
  if (std::equal(a.begin(), a.end(), b.begin())) return 1;
  double sum = 0;
  for (std::size_t shared = 0; shared < a.size(); ++shared) {
    if (a[shared] == 0 || b[shared] == 0) continue;
    double rivals = 0;
    for (std::size_t other = 0; other < a.size(); ++other) {
      rivals += std::max(a[other] / a[shared], b[other] / b[shared]);
    }
    sum += 1 / rivals;
  }
  return sum;
}

// The edges among free nodes that are left once leaves have been plucked for as long as there are any.
std::vector<bool> two_core(const PottsGame& game) {
  std::vector<bool> kept(game.edges.size());
  std::vector<int> degrees(game.nodes());
  std::vector<std::size_t> edge_sums(game.nodes());  // at a leaf, the number of its one edge
  for (std::size_t edge = 0; edge < kept.size(); ++edge) {
    const auto [a, b, weight] = game.edges[edge];
    kept[edge] = weight > 0 && game.is_free(a) && game.is_free(b);
    if (!kept[edge]) continue;
    for (const int end : {a, b}) {
      ++degrees[end];
      edge_sums[end] += edge;
    }
  }
  for (int first = 0; first < std::ssize(degrees); ++first) {
    for (int leaf = first; degrees[leaf] == 1;) {
      const std::size_t edge = edge_sums[leaf];
      kept[edge] = false;
      degrees[leaf] = 0;
      leaf = game.edges[edge].a == leaf ? game.edges[edge].b : game.edges[edge].a;
      --degrees[leaf];
      edge_sums[leaf] -= edge;
    }
  }
  return kept;
}

// How much more the edges cost when labellings are drawn than the relaxation charged for them.
double cost_of_drawing(const PottsGame& game, const Matrix<double>& q) {
  const std::vector<bool> in_core = two_core(game);
  double cost = 0;
  for (std::size_t edge = 0; edge < in_core.size(); ++edge) {
    if (!in_core[edge]) continue;
    const auto [a, b, weight] = game.edges[edge];
    const double differ = 1 - probability_jaccard(q.row(a), q.row(b));
    cost += weight * std::max(differ - total_variation(q.row(a), q.row(b)), 0.0);
  }
  return cost;
}

Matrix<double> with_complements(const std::vector<double>& chances) {
  Matrix<double> rows(chances.size(), 2);
  for (std::size_t node = 0; node < chances.size(); ++node) {
    rows(node, 0) = 1 - chances[node];
    rows(node, 1) = chances[node];
  }
  return rows;
}

PottsSolution solve_two_classes(const PottsGame& game) {
  const GameSolution exact = solve_by_two_cuts(two_class_game(game));
  const double value = exact.value + potential(game, ClassLabelling(game.nodes(), 0));
  PottsSolution solution{.lower = value,
                         .upper = value,
                         .converged = true,
                         .predictor = with_complements(exact.predictor),
                         .adversary = with_complements(exact.adversary),
                         .prediction = {exact.prediction.begin(), exact.prediction.end()}};
  for (const auto& [labels, probability] : exact.adversary_plays) {
    solution.adversary_plays.push_back({{labels.begin(), labels.end()}, probability});
  }
  return solution;
}

}  // namespace

struct RelaxedSolver::State {
  const PottsGame* game = nullptr;
  int max_rounds = 0;
  double tolerance = 0;
  Relaxation relaxation;
  std::optional<double> known_lower;  // until the next step

  double lower() {
    if (!known_lower) known_lower = relaxation.lower() - cost_of_drawing(*game, relaxation.adversary());
    return std::min(*known_lower, relaxation.upper());
  }
};

RelaxedSolver::RelaxedSolver() : state_(make_hidden<State>()) {}

void RelaxedSolver::start(const PottsGame& game, RelaxationOptions options) {
  state_->tolerance = checked_tolerance(game, options);
  state_->relaxation.start(game, Relaxation::Objective::kGame);
  state_->max_rounds = options.max_rounds;
  state_->game = &game;
  state_->known_lower.reset();
}

void RelaxedSolver::step() {
  if (done()) return;
  state_->relaxation.step(state_->max_rounds);
  state_->known_lower.reset();
}

bool RelaxedSolver::done() const {
  const Relaxation& relaxation = state_->relaxation;
  const double tolerance = state_->tolerance;
  if (relaxation.rounds() >= state_->max_rounds || relaxation.within(tolerance / kMargin)) return true;
  if (!relaxation.within(tolerance)) return false;
  const bool cannot_meet = !bounds_meet(state_->lower(), relaxation.upper(), kMargin * tolerance);
  return cannot_meet || bounds_meet(state_->lower(), relaxation.upper(), tolerance);
}

PottsSolution RelaxedSolver::solution() const {
  const Relaxation& relaxation = state_->relaxation;
  if (relaxation.rounds() == 0) throw Error("the relaxation has not played a round yet");
  const PottsGame& game = *state_->game;
  const double upper = relaxation.upper();
  const double lower = state_->lower();
  return {.lower = lower,
          .upper = upper,
          .converged = bounds_meet(lower, upper, state_->tolerance),
          .out_of_rounds = done() && !relaxation.within(state_->tolerance),
          .predictor = relaxation.predictor(),
          .adversary = relaxation.adversary(),
          .prediction = best_labelling(game),
          .rounds = relaxation.rounds()};
}

Steps<PottsSolution> solve_in_steps(const PottsGame& game, RelaxationOptions options) {
  checked_tolerance(game, options);
  if (game.classes() == 2) co_return solve_two_classes(game);
  RelaxedSolver solver;
  solver.start(game, options);
  co_await solver;
  co_return solver.solution();
}

PottsSolution solve_by_relaxation(const PottsGame& game, RelaxationOptions options) {
  return solve_in_steps(game, options).finish();
}

double potential_bound(const PottsGame& game, RelaxationOptions options) {
  const double tolerance = checked_tolerance(game, options);
  if (game.classes() == 2) return potential(game, best_labelling(game));
  Relaxation relaxation;
  relaxation.start(game, Relaxation::Objective::kPotential);
  relaxation.run(tolerance, options.max_rounds);
  return relaxation.upper();
}

}  // namespace arcut
