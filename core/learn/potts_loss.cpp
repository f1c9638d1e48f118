#include "learn/potts_loss.hpp"

#include <algorithm>
#include <numeric>

#include "game/distributions.hpp"
#include "game/relaxation.hpp"
#include "game/unchecked.hpp"

namespace arcut {
namespace {

// Of one game at one trial. The next trial continues from there.
constexpr int kMostRounds = 1000;

// One example, with the relaxation that each trial starts from.
class ExampleLoss {
 public:
  // A node with no label becomes a known 0 whose edges have no weight.
  ExampleLoss(SharedExample example, std::size_t classes) : example_(std::move(example)), classes_(classes) {
    for (std::size_t node = 0; node < example_.labels.size(); ++node) {
      const Label given = example_.known.empty() ? kUnknown : example_.known[node];
      truth_.push_back(std::max<int>({given, example_.labels[node], 0}));
      known_.push_back(is_scored(example_, node) ? kUnknown : truth_.back());
    }
  }

  // The values of the free nodes.
  void append_free(std::span<const int> labels, std::vector<int>& list) const {
    for (std::size_t node = 0; node < labels.size(); ++node) {
      if (known_[node] == kUnknown) list.push_back(labels[node]);
    }
  }

  const ClassLabelling& truth() const { return truth_; }

  // Adds the loss from above, and a plane below it. `tolerance` is a free node's.
  void add_bounds(const SharedWeights& weights, Loss loss, double tolerance, LossBounds& sum,
                  SharedWeights& slope) {
    PottsGame game = game_at(weights);
    if (loss == Loss::kHinge) add_errors(game, truth_);
    relaxation_.start(game,
                      loss == Loss::kArc ? Relaxation::Objective::kGame : Relaxation::Objective::kPotential);
    const auto free_nodes = std::max<std::ptrdiff_t>(std::count(known_.begin(), known_.end(), kUnknown), 1);
    relaxation_.run(tolerance * static_cast<double>(free_nodes), kMostRounds);
    sum.upper += relaxation_.upper() - unchecked::potential(game, truth_);

    const Matrix<double>& q = relaxation_.adversary();
    for (std::size_t node = 0; node < q.rows; ++node) {
      sum.offset += 1 - (loss == Loss::kArc ? largest(q.row(node)) : q(node, truth_[node]));
    }
    add_slope(game, q, total_variation, slope);
  }

  // Adds the gradient of Ψ(ỹ) − Ψ(y). Known labels are taken as they are.
  void add_correction(const LabelNoise& noise, const SharedWeights& zero, SharedWeights& slope) const {
    const LabelNoise of_one_class = noise.among(classes_);
    Matrix<double> corrected(truth_.size(), classes_);
    for (std::size_t node = 0; node < truth_.size(); ++node) {
      corrected(node, truth_[node]) = 1;
      if (known_[node] != kUnknown) continue;
      for (double& value : corrected.row(node)) value = of_one_class.corrected(value);
    }
    const auto apart = [](std::span<const double> a, std::span<const double> b) {
      return 1 - std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    add_slope(game_at(zero), corrected, apart, slope);
  }

  PottsGame game_at(const SharedWeights& weights) const {
    Game weighed;
    example_.graph->weigh(weights, weighed);
    PottsGame game = in_rows(std::move(weighed), classes_);
    game.known = known_;
    for (Edge& edge : game.edges) edge.weight = is_kept(edge) ? edge.weight : 0;
    return game;
  }

 private:
  bool is_kept(const Edge& edge) const {
    return takes_part(example_, edge.a) && takes_part(example_, edge.b);
  }

  // Adds the gradient of Ψ(q) − Ψ(y), where an edge is cut as far as `apart` says of its ends.
  template <class Apart>
  void add_slope(const PottsGame& game, Matrix<double> q, const Apart& apart, SharedWeights& slope) const {
    std::vector<double> edge_factors;
    edge_factors.reserve(game.edges.size());
    for (const Edge& edge : game.edges) {
      const double truly_cut = truth_[edge.a] != truth_[edge.b] ? 1 : 0;
      edge_factors.push_back(is_kept(edge) ? truly_cut - apart(q.row(edge.a), q.row(edge.b)) : 0);
    }
    for (std::size_t node = 0; node < q.rows; ++node) q(node, truth_[node]) -= 1;
    example_.graph->add_features(q.values, edge_factors, slope);
  }

  SharedExample example_;
  std::size_t classes_;
  ClassLabelling truth_;
  ClassLabelling known_;
  Relaxation relaxation_;
};

class MeanPottsLoss {
 public:
  MeanPottsLoss(std::vector<SharedExample> examples, std::size_t classes, const SharedWeights& shape,
                SharedOptions options)
      : zero_{std::vector<double>(shape.node.size()), std::vector<double>(shape.edge.size())},
        options_(std::move(options)) {
    for (SharedExample& example : examples) {
      const ExampleLoss& added = examples_.emplace_back(std::move(example), classes);
      added.append_free(added.truth(), recorded_);
    }
    require_something_to_learn(recorded_);
  }

  LossBounds bounds(std::span<const double> all, double tolerance) {
    const SharedWeights weights = split(all, zero_.node.size());
    return mean([&](ExampleLoss& example, LossBounds& sum, SharedWeights& slope) {
      example.add_bounds(weights, options_.loss, tolerance, sum, slope);
    });
  }

  std::vector<double> tilt(const LabelNoise& noise) {
    LossBounds correction = mean([&](const ExampleLoss& example, LossBounds& /*sum*/, SharedWeights& slope) {
      example.add_correction(noise, zero_, slope);
    });
    for (double& value : correction.slope) value = -value;
    return correction.slope;
  }

  std::vector<int> predict(std::span<const double> all) const {
    const SharedWeights weights = split(all, zero_.node.size());
    std::vector<ClassLabelling> labels(examples_.size());
    options_.parallel(labels.size(),
                      [&](std::size_t k) { labels[k] = best_labelling(examples_[k].game_at(weights)); });
    std::vector<int> said;
    for (std::size_t k = 0; k < labels.size(); ++k) examples_[k].append_free(labels[k], said);
    return said;
  }

  const std::vector<int>& recorded() const { return recorded_; }

 private:
  LossBounds mean(const std::function<void(ExampleLoss&, LossBounds&, SharedWeights&)>& add) {
    const auto sum_batch = [&](std::size_t first, std::size_t end) {
      LossBounds sum;
      SharedWeights slope = zero_;
      for (std::size_t k = first; k < end; ++k) add(examples_[k], sum, slope);
      sum.slope = joined(slope);
      return sum;
    };
    const auto free_nodes = static_cast<double>(recorded_.size());
    LossBounds total{.slope = joined(zero_)};
    for (const LossBounds& sum :
         map_batches(options_.parallel, examples_.size(), batch_size(examples_.size(), 1), sum_batch)) {
      total.upper += sum.upper / free_nodes;
      total.offset += sum.offset / free_nodes;
      for (std::size_t d = 0; d < sum.slope.size(); ++d) total.slope[d] += sum.slope[d] / free_nodes;
    }
    return total;
  }

  std::vector<ExampleLoss> examples_;
  SharedWeights zero_;
  SharedOptions options_;
  std::vector<int> recorded_;
};

}  // namespace

LabelledLoss potts_loss(std::vector<SharedExample> examples, std::size_t classes, const SharedWeights& shape,
                        const SharedOptions& options) {
  const auto loss = std::make_shared<MeanPottsLoss>(std::move(examples), classes, shape, options);
  return {.oracle = [loss](std::span<const double> weights,
                           double tolerance) { return loss->bounds(weights, tolerance); },
          .tilt = [loss](const LabelNoise& noise) { return loss->tilt(noise); },
          .predict = [loss](std::span<const double> weights) { return loss->predict(weights); },
          .recorded = loss->recorded(),
          .classes = classes};
}

PottsGame in_rows(Game weighed, std::size_t classes) {
  PottsGame game{Matrix<double>(0, classes), std::move(weighed.edges), {}};
  game.unary.rows = weighed.unary.size() / classes;
  game.unary.values = std::move(weighed.unary);
  return game;
}

void add_errors(PottsGame& game, std::span<const int> truth) {
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    if (!game.is_free(node)) continue;
    for (int label = 0; label < static_cast<int>(game.classes()); ++label) {
      game.unary(node, label) += label != truth[node] ? 1 : 0;
    }
  }
}

}  // namespace arcut
