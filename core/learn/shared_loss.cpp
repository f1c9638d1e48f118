#include "learn/shared_loss.hpp"

#include <cmath>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "learn/loss.hpp"

namespace arcut {
namespace {

constexpr std::size_t kMostBatches = 8;  // each keeps a solver's memory

// Sums over some examples.
class Batch {
 public:
  void start(const SharedWeights& weights) {
    value = {};
    slope.node.assign(weights.node.size(), 0);
    slope.edge.assign(weights.edge.size(), 0);
    said.clear();
  }

  void set_game(const SharedExample& example, const SharedWeights& weights, const Costs& costs) {
    example.graph->weigh(weights, game_);
    if (game_.unary.size() != example.labels.size()) throw Error("an example needs one label for each node");
    game_.known = example.known;
    game_.costs = costs;
    truth_ = example.labels;
    drop_unlabelled(game_, truth_);
  }

  // The loss, and the plane that touches it.
  void add_loss(const SharedExample& example, Loss loss) {
    const LossValue found = solver_.solve(loss, game_, truth_);
    value.loss += found.loss;
    value.gain += found.gain;
    add_slope(example, solver_.adversary(), [](double a, double b) { return std::abs(a - b); });
  }

  // Ψ(y) − Ψ(ỹ) is linear in the weights. Known labels are taken as they are.
  void add_tilt(const SharedExample& example, const LabelNoise& noise) {
    std::vector<double> corrected(truth_.begin(), truth_.end());
    for (std::size_t node = 0; node < corrected.size(); ++node) {
      if (game_.is_free(node)) corrected[node] = noise.corrected(truth_[node]);
    }
    add_slope(example, corrected, disagreement);
  }

  void add_prediction(Loss loss) {
    cuts_.cut(game_, label_threshold(loss, game_.costs), labels_);
    for (std::size_t node = 0; node < labels_.size(); ++node) {
      if (game_.is_free(node)) said.push_back(labels_[node]);
    }
  }

  LossValue value;
  SharedWeights slope;
  std::vector<int> said;

 private:
  // Adds the gradient of Ψ(q) − Ψ(y), where an edge is cut as far as `apart` says of its ends.
  template <class Apart>
  void add_slope(const SharedExample& example, const std::vector<double>& q, const Apart& apart) {
    node_factors_.resize(q.size());
    for (std::size_t node = 0; node < q.size(); ++node) node_factors_[node] = q[node] - truth_[node];
    edge_factors_.clear();
    for (const auto& [a, b, weight] : game_.edges) {
      const double factor = std::abs(truth_[a] - truth_[b]) - apart(q[a], q[b]);
      edge_factors_.push_back(factor != 0 && takes_part(example, a) && takes_part(example, b) ? factor : 0);
    }
    example.graph->add_features(node_factors_, edge_factors_, slope);
  }

  Game game_;
  Labelling truth_;
  LossSolver solver_;
  TwoCuts cuts_;
  Labelling labels_;
  std::vector<double> node_factors_;
  std::vector<double> edge_factors_;
};

class MeanLoss {
 public:
  MeanLoss(std::vector<SharedExample> examples, std::size_t node_features, SharedOptions options)
      : examples_(std::move(examples)), node_features_(node_features), options_(std::move(options)) {
    options_.costs.validate();
    for (const SharedExample& example : examples_) {
      const auto& [graph, labels, known] = example;
      if (!known.empty() && known.size() != labels.size()) throw Error("known labels need one entry a node");
      for (std::size_t node = 0; node < labels.size(); ++node) {
        if (labels[node] < kUnknown || labels[node] > 1) throw Error("a label must be 0, 1 or unknown");
        if (is_scored(example, node)) recorded_.push_back(labels[node]);
      }
    }
    require_something_to_learn(recorded_);
  }

  LossBounds bounds(std::span<const double> weights) {
    for_games(weights, [&](Batch& batch, const auto& example) { batch.add_loss(example, options_.loss); });
    LossBounds mean{.slope = mean_slope()};
    for (const Batch& batch : batches_) {
      mean.upper += batch.value.loss / free_nodes();
      mean.offset += batch.value.gain / free_nodes();
    }
    return mean;
  }

  std::vector<double> tilt(const LabelNoise& noise, std::size_t weights) {
    for_games(std::vector<double>(weights),
              [&](Batch& batch, const auto& example) { batch.add_tilt(example, noise); });
    std::vector<double> slope = mean_slope();
    for (double& value : slope) value = -value;
    return slope;
  }

  std::vector<int> predict(std::span<const double> weights) {
    for_games(weights, [&](Batch& batch, const auto& /*example*/) { batch.add_prediction(options_.loss); });
    std::vector<int> said;
    for (const Batch& batch : batches_) said.insert(said.end(), batch.said.begin(), batch.said.end());
    return said;
  }

  const std::vector<int>& recorded() const { return recorded_; }

 private:
  double free_nodes() const { return static_cast<double>(recorded_.size()); }

  void for_games(std::span<const double> all, const std::function<void(Batch&, const SharedExample&)>& add) {
    const SharedWeights weights = split(all, node_features_);
    const std::size_t size = batch_size(examples_.size(), 1, kMostBatches);
    batches_.resize((examples_.size() + size - 1) / size);
    for_batches(options_.parallel, examples_.size(), size, [&](std::size_t first, std::size_t end) {
      Batch& batch = batches_[first / size];
      batch.start(weights);
      for (std::size_t k = first; k < end; ++k) {
        batch.set_game(examples_[k], weights, options_.costs);
        add(batch, examples_[k]);
      }
    });
  }

  std::vector<double> mean_slope() const {
    std::vector<double> mean;
    for (const Batch& batch : batches_) {
      const std::vector<double> part = joined(batch.slope);
      mean.resize(part.size());
      for (std::size_t d = 0; d < part.size(); ++d) mean[d] += part[d] / free_nodes();
    }
    return mean;
  }

  std::vector<SharedExample> examples_;
  std::size_t node_features_;
  SharedOptions options_;
  std::vector<int> recorded_;
  std::vector<Batch> batches_;
};

}  // namespace

std::vector<double> joined(const SharedWeights& weights) {
  std::vector<double> all = weights.node;
  all.insert(all.end(), weights.edge.begin(), weights.edge.end());
  return all;
}

SharedWeights split(std::span<const double> all, std::size_t node_features) {
  const std::span<const double> node = all.first(node_features);
  return {{node.begin(), node.end()}, {node.end(), all.end()}};
}

bool takes_part(const SharedExample& example, std::size_t node) {
  return example.labels[node] != kUnknown || (!example.known.empty() && example.known[node] != kUnknown);
}

void require_something_to_learn(std::span<const int> recorded) {
  if (recorded.empty()) throw Error("there is nothing to learn: no node has a label that is not also known");
}

bool is_scored(const SharedExample& example, std::size_t node) {
  return example.labels[node] != kUnknown && (example.known.empty() || example.known[node] == kUnknown);
}

LabelledLoss shared_loss(std::vector<SharedExample> examples, const SharedWeights& shape,
                         const SharedOptions& options) {
  const auto loss = std::make_shared<MeanLoss>(std::move(examples), shape.node.size(), options);
  const std::size_t size = shape.node.size() + shape.edge.size();
  return {.oracle = [loss](std::span<const double> weights, double) { return loss->bounds(weights); },
          .tilt = [loss, size](const LabelNoise& noise) { return loss->tilt(noise, size); },
          .predict = [loss](std::span<const double> weights) { return loss->predict(weights); },
          .recorded = loss->recorded(),
          .costs = options.costs};
}

Regulariser shared_regulariser(const SharedWeights& prior, double lambda, double mu) {
  validate_option("lambda", lambda);
  validate_option("mu", mu);
  const auto both = [&](double node, double edge) {
    return joined({std::vector(prior.node.size(), node), std::vector(prior.edge.size(), edge)});
  };
  return {both(lambda, mu), joined(prior), both(-std::numeric_limits<double>::infinity(), 0)};
}

}  // namespace arcut
