#include "arcut/game/potts.hpp"

#include <optional>
#include <string>

#include "arcut/error.hpp"
#include "game/checks.hpp"
#include "game/infinite_unaries.hpp"
#include "game/potts_steps.hpp"
#include "game/unchecked.hpp"

namespace arcut {

void PottsGame::validate() const {
  if (!unary.has_shape(nodes(), classes())) throw Error("the unary terms must fill one row for each node");
  validate_class_count(classes());
  if (!known.empty()) require_one_each(nodes(), known.size(), "entries for known labels");
  validate_classes(known, classes(), kUnknown, "known label");
  for (std::size_t node = 0; node < nodes(); ++node) {
    for (const double term : unary.row(node)) validate_unary(term, node);
  }
  validate_edges(edges, nodes());
  if ((pairwise.rows > 0 || !pairwise.values.empty()) && !pairwise.has_shape(classes(), classes()))
    refuse_table_size(classes());
  validate_metric(distances_of(*this));
}

void ExpansionOptions::validate() const {
  if (max_sweeps < 1) throw Error("alpha-expansion needs at least one sweep");
}

double potential(const PottsGame& game, std::span<const int> labels) {
  has_infinity(game.unary.values) ? bounded(game).validate() : game.validate();
  require_one_each(game.nodes(), labels.size(), "labels");
  validate_classes(labels, game.classes(), 0, "label");
  return unchecked::potential(game, labels);
}

double unchecked::potential(const PottsGame& game, std::span<const int> labels) {
  double sum = 0;
  for (std::size_t node = 0; node < labels.size(); ++node) sum += game.unary(node, labels[node]);
  const Distances distance = distances_of(game);
  for (const auto& [a, b, weight] : game.edges) sum -= weight * distance(labels[a], labels[b]);
  return sum;
}

double error_cost(const PottsGame& game, std::span<const int> prediction, std::span<const int> truth) {
  require_one_each(game.nodes(), prediction.size(), "predicted labels");
  require_one_each(game.nodes(), truth.size(), "labels");
  if (!game.known.empty()) require_one_each(game.nodes(), game.known.size(), "entries for known labels");
  double errors = 0;
  for (std::size_t node = 0; node < truth.size(); ++node) {
    errors += game.is_free(node) && prediction[node] != truth[node] ? 1 : 0;
  }
  return errors;
}

double expected_errors(const Matrix<double>& predictor, const std::vector<int>& truth) {
  if (truth.size() != predictor.rows) throw Error("the truth needs one class for each row of the predictor");
  double errors = 0;
  for (std::size_t node = 0; node < truth.size(); ++node) {
    const auto label = static_cast<std::size_t>(truth[node]);
    if (label >= predictor.columns) throw Error("the truth has a class that the predictor does not");
    errors += 1 - predictor(node, label);
  }
  return errors;
}

Game two_class_game(const PottsGame& game) {
  if (game.classes() != 2) throw Error("the game has " + std::to_string(game.classes()) + " classes, not 2");
  Game binary{std::vector<double>(game.nodes()), game.edges, {game.known.begin(), game.known.end()}, {}};
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    binary.unary[node] = game.unary(node, 1) - game.unary(node, 0);
  }
  for (Edge& edge : binary.edges) edge.weight *= distances_of(game)(0, 1);
  return binary;
}

Steps<ClassLabelling> label_in_steps(const PottsGame& game) {
  std::optional<PottsGame> copy;
  if (has_infinity(game.unary.values)) copy = bounded(game);
  const PottsGame& finite = copy ? *copy : game;
  if (game.classes() == 2) {
    finite.validate();
    const Labelling labels = best_labelling(two_class_game(finite));
    co_return ClassLabelling(labels.begin(), labels.end());
  }
  AlphaExpansion expansion;
  expansion.start(finite);
  co_await expansion;
  co_return expansion.labels();
}

ClassLabelling best_labelling(const PottsGame& game) {
  return label_in_steps(game).finish();
}

}  // namespace arcut
