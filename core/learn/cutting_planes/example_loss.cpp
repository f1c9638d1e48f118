#include "learn/cutting_planes/example_loss.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "arcut/error.hpp"
#include "game/distributions.hpp"

namespace arcut {
namespace {

using Marginals = std::span<const double>;  // of one node; with two classes, only the chance of a 1

// The chance that two nodes differ under the adversary's mix, in which they agree as often as they can.
double differ_when_coupled(Marginals a, Marginals b) {
  return a.size() == 1 ? std::abs(a[0] - b[0]) : total_variation(a, b);
}

// The same for labels that are drawn independently, as wrong labels are.
double differ_when_independent(Marginals a, Marginals b) {
  return a.size() == 1 ? disagreement(a[0], b[0])
                       : 1 - std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// Adds to the entry of each node's label. The one entry of a node with two classes is that of class 1.
void add_at_labels(std::span<double> entries, std::span<const Label> labels, double amount) {
  const std::size_t terms = labels.empty() ? 1 : entries.size() / labels.size();
  for (std::size_t node = 0; node < labels.size(); ++node) {
    if (terms == 1) {
      entries[node] += amount * labels[node];
    } else {
      entries[node * terms + labels[node]] += amount;
    }
  }
}

}  // namespace

void ExampleLoss::set_labels(std::span<const Label> labels) {
  if (game.unary.size() != labels.size() * game.terms())
    throw Error("an example needs one label for each node");
  has_label_.resize(labels.size());
  for (std::size_t node = 0; node < labels.size(); ++node)
    has_label_[node] = static_cast<std::uint8_t>(labels[node] != kUnknown || !game.is_free(node));
  truth_.assign(labels.begin(), labels.end());
  drop_unlabelled(game, truth_);
}

LossValue ExampleLoss::attack(Loss loss, std::size_t example) {
  if (loss == Loss::kHinge) {
    set_marginals(best_with_errors(1));
    return value_of_marginals(loss);
  }
  adversary_->attack(example, game, truth_, marginals_);
  const LossValue of_pair = value_of_marginals(loss);
  if (game.classes == 2) return of_pair;
  // Where the unaries are weak, two labellings are too few: against them alone, weights of 0 could be best.
  marginals_ = marginals_without_edges();
  std::vector<double> pair_by_unary = std::exchange(by_unary, {});
  std::vector<double> pair_by_weight = std::exchange(by_weight, {});
  if (const LossValue alone = value_of_marginals(loss); alone.loss > of_pair.loss) return alone;
  by_unary = std::move(pair_by_unary);
  by_weight = std::move(pair_by_weight);
  return of_pair;
}

// The adversary's best strategy if no edge had weight: each node mixes its likeliest classes evenly.
std::vector<double> ExampleLoss::marginals_without_edges() const {
  std::vector<double> marginals(game.unary.size());
  for (std::size_t node = 0; node < truth_.size(); ++node) {
    double* const q = &marginals[node * game.classes];
    if (!game.is_free(node)) {
      q[truth_[node]] = 1;
      continue;
    }
    const std::span<const double> unaries(&game.unary[node * game.classes], game.classes);
    const double level = std::min(threshold(unaries, 1), largest(unaries));
    const auto is_played = [level](double term) { return term >= level; };
    const double share = 1 / static_cast<double>(std::count_if(unaries.begin(), unaries.end(), is_played));
    for (std::size_t label = 0; label < game.classes; ++label)
      q[label] = is_played(unaries[label]) ? share : 0;
  }
  return marginals;
}

LossValue ExampleLoss::value_of_marginals(Loss loss) {
  const Gain gain(loss, game.costs);
  const std::size_t terms = game.terms();
  LossValue value;
  for (std::size_t node = 0; node < truth_.size(); ++node) {
    const Marginals q(&marginals_[node * terms], terms);
    if (terms == 1) {
      value.gain += gain.at(q[0], truth_[node]);
    } else {
      value.gain += 1 - (loss == Loss::kArc ? largest(q) : q[truth_[node]]);
    }
  }
  value.loss = set_gradients<differ_when_coupled>() + value.gain;
  return value;
}

void ExampleLoss::compare(std::span<const Label> labels) {
  set_marginals(labels);
  set_gradients<differ_when_coupled>();
}

void ExampleLoss::correct(const LabelNoise& noise) {
  const LabelNoise of_one_class = noise.among(game.classes);
  set_marginals(truth_);
  for (std::size_t k = 0; k < marginals_.size(); ++k) {
    if (game.is_free(k / game.terms())) marginals_[k] = of_one_class.corrected(marginals_[k]);
  }
  set_gradients<differ_when_independent>();
}

Labelling ExampleLoss::smoothed(double weight) {
  const auto nodes = static_cast<double>(std::count(has_label_.begin(), has_label_.end(), 1));
  double edges = 0;
  for (const Edge& edge : game.edges) edges += has_labels(edge) ? 1 : 0;
  std::fill(game.unary.begin(), game.unary.end(), 0);
  for (Edge& edge : game.edges) edge.weight = has_labels(edge) ? weight * 2 * nodes / edges : 0;
  return mended();
}

Labelling ExampleLoss::predicted(Loss loss) {
  const double level = game.classes == 2 ? label_threshold(loss, game.costs) : 0;
  for (double& term : game.unary) term -= level;
  Labelling labels;
  adversary_->maximise(game, labels);
  return labels;
}

// Maximises Ψ plus `reward` times the cost of the errors against the true labels.
Labelling ExampleLoss::best_with_errors(double reward) {
  std::vector<double> unary = game.unary;
  if (game.classes == 2) {
    const Gain errors(Loss::kHinge, game.costs);
    for (std::size_t node = 0; node < truth_.size(); ++node)
      game.unary[node] += reward * errors.slope[truth_[node]];
  } else {
    add_at_labels(game.unary, truth_, -reward);
  }
  Labelling labels = truth_;
  adversary_->maximise(game, labels);
  game.unary = std::move(unary);
  return labels;
}

void ExampleLoss::set_marginals(std::span<const Label> labels) {
  marginals_.assign(game.unary.size(), 0);
  add_at_labels(marginals_, labels, 1);
}

// Returns Ψ(q) − Ψ(y), where kDiffer gives the chance that the marginals q cut an edge.
template <double kDiffer(Marginals, Marginals)>
double ExampleLoss::set_gradients() {
  by_unary = marginals_;
  add_at_labels(by_unary, truth_, -1);
  double difference = std::inner_product(by_unary.begin(), by_unary.end(), game.unary.begin(), 0.0);
  const std::size_t terms = game.terms();
  const auto q = [&](std::size_t node) { return Marginals(&marginals_[node * terms], terms); };
  by_weight.resize(game.edges.size());
  for (std::size_t id = 0; id < by_weight.size(); ++id) {
    const Edge& edge = game.edges[id];
    const double slope =
        static_cast<double>(truth_[edge.a] != truth_[edge.b]) - kDiffer(q(edge.a), q(edge.b));
    by_weight[id] = slope != 0 && has_labels(edge) ? slope : 0;
    difference += by_weight[id] * edge.weight;
  }
  return difference;
}

}  // namespace arcut
