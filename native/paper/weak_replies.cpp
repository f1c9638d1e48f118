#include "weak_replies.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "arcut/random.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "game/restricted_game.hpp"
#include "learn/cutting_planes/shared_loss.hpp"
#include "tasks/graphs/stored_graph.hpp"

namespace arcut::paper {
namespace {

constexpr double kLambda = 1e-3;
constexpr double kGap = 0.01;
constexpr int kMostIterations = 200;
constexpr int kMostRounds = 300;
constexpr double kGameTolerance = 1e-3;  // a node
constexpr std::size_t kTestPictures = 500;

int highest(std::span<const double> values) {
  return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

ClassLabelling greedy_labelling(const PottsGame& game) {
  std::vector<std::vector<std::pair<int, double>>> neighbours(game.nodes());
  for (const auto& [a, b, weight] : game.edges) {
    neighbours[a].emplace_back(b, weight);
    neighbours[b].emplace_back(a, weight);
  }
  ClassLabelling labels;
  for (std::size_t node = 0; node < game.nodes(); ++node) labels.push_back(highest(game.unary.row(node)));
  std::vector<double> scores;
  for (bool changed = true; changed;) {
    changed = false;
    for (int node = 0; node < std::ssize(labels); ++node) {
      scores.assign(game.unary.row(node).begin(), game.unary.row(node).end());
      for (const auto& [head, weight] : neighbours[node]) scores[labels[head]] += weight;
      const int best = highest(scores);
      if (scores[best] <= scores[labels[node]] + 1e-12) continue;
      labels[node] = best;
      changed = true;
    }
  }
  return labels;
}

// What the adversary plays, and the errors that this earns it.
struct Attack {
  std::vector<PottsPlay> plays;
  double errors = 0;
};

// Stops when the reply gains next to nothing over the restricted game.
Attack attack_by_double_oracle(const PottsGame& game, Labeller labeller) {
  RestrictedGame<PottsGame, ClassLabelling> restricted(game, label_with(labeller, game));
  PottsGame augmented = game;
  for (int round = 1;; ++round) {
    const MatrixSolution mix = restricted.solve(nullptr);
    add_expected_errors(game, marginals(restricted.rows(), mix.rows, game.classes()), augmented);
    const ClassLabelling reply = label_with(labeller, augmented);
    const PottsReply answer =
        likeliest_classes(marginals(restricted.columns(), mix.columns, game.classes()), 0);
    const double earned = answer.payoff + restricted.expected_potential(mix);
    const double promised = std::max(potential(augmented, reply), mix.value);
    const bool is_close = promised - earned <= kGameTolerance * static_cast<double>(game.nodes());
    if (is_close || round == kMostRounds || !restricted.add(answer.labels, reply)) {
      return {restricted.plays<PottsPlay>(mix), answer.payoff};
    }
  }
}

Attack attack_the_truth(const PottsGame& game, const ClassLabelling& truth, Labeller labeller) {
  PottsGame augmented = game;
  add_errors(augmented, truth);
  const ClassLabelling reply = label_with(labeller, augmented);
  return {{{reply, 1}}, error_cost(game, reply, truth)};
}

class Picture {
 public:
  Picture(const GraphExample& example, const NodeLayout& layout)
      : truth_(example.labels.begin(), example.labels.end()),
        classes_(layout.terms),
        graph_(example, layout) {}

  // The plane of the adversary's attack. It lies below the loss, though it need not touch it.
  LossBounds plane(const SharedWeights& weights, Loss loss, Labeller labeller) const {
    const PottsGame game = game_at(weights);
    Attack attack = loss == Loss::kArc ? attack_by_double_oracle(game, labeller)
                                       : attack_the_truth(game, truth_, labeller);
    attack.plays.push_back({truth_, -1});
    Matrix<double> node_factors(game.nodes(), classes_);
    std::vector<double> edge_factors(game.edges.size());
    for (const auto& [labels, share] : attack.plays) {
      for (std::size_t node = 0; node < labels.size(); ++node) node_factors(node, labels[node]) += share;
      for (std::size_t id = 0; id < edge_factors.size(); ++id) {
        if (labels[game.edges[id].a] != labels[game.edges[id].b]) edge_factors[id] -= share;
      }
    }
    SharedWeights slope{std::vector<double>(weights.node.size()), std::vector<double>(weights.edge.size())};
    graph_.add_features(node_factors.values, edge_factors, slope);
    return {.slope = joined(slope), .offset = attack.errors};
  }

  double errors(const SharedWeights& weights, Labeller labeller) const {
    const PottsGame game = game_at(weights);
    return error_cost(game, label_with(labeller, game), truth_);
  }

 private:
  PottsGame game_at(const SharedWeights& weights) const {
    Game weighed;
    graph_.weigh(weights, weighed);
    return in_rows(std::move(weighed), classes_);
  }

  ClassLabelling truth_;
  std::size_t classes_;
  StoredGraph graph_;
};

// Nothing here bounds the loss from above. As is usual with approximate cuts, the highest plane found so far
// stands in for it.
LossOracle weak_oracle(const std::vector<Picture>& pictures, double pixels, std::size_t node_weights,
                       Loss loss, Labeller labeller, const ParallelFor& parallel) {
  return [=, &pictures, &parallel, found = std::vector<LossBounds>()](std::span<const double> all,
                                                                      double) mutable {
    const SharedWeights weights = split(all, node_weights);
    std::vector<LossBounds> planes(pictures.size());
    parallel(planes.size(), [&](std::size_t k) { planes[k] = pictures[k].plane(weights, loss, labeller); });
    LossBounds mean{.slope = std::vector<double>(all.size())};
    for (const LossBounds& plane : planes) {
      mean.offset += plane.offset / pixels;
      for (std::size_t d = 0; d < all.size(); ++d) mean.slope[d] += plane.slope[d] / pixels;
    }
    found.push_back(mean);
    for (const LossBounds& plane : found) {
      mean.upper =
          std::max(mean.upper, std::inner_product(all.begin(), all.end(), plane.slope.begin(), plane.offset));
    }
    return mean;
  };
}

}  // namespace

ClassLabelling label_with(Labeller labeller, const PottsGame& game) {
  if (labeller == Labeller::kGreedy) return greedy_labelling(game);
  if (labeller == Labeller::kOneSweep)
    return AlphaExpansion().solve(game, {.settle = false, .max_sweeps = 1});
  return best_labelling(game);
}

WeakReplyErrors train_with_weak_reply(Loss loss, Labeller labeller, const WeakReplyOptions& options,
                                      std::uint64_t seed, const ParallelFor& parallel) {
  const NodeLayout layout{options.colours, options.colours};
  Random random(seed);
  const auto draw = [&] {
    return Picture(
        colour_example({options.side, options.side, options.noise}, options.colours, random.next()), layout);
  };
  std::vector<Picture> pictures;
  while (pictures.size() < options.pictures) pictures.push_back(draw());
  const auto pixels_of = [&](std::size_t count) {
    return static_cast<double>(count * options.side * options.side);
  };

  const SharedWeights zero{std::vector<double>(layout.size()), {0}};
  CuttingPlanes planes(
      weak_oracle(pictures, pixels_of(pictures.size()), layout.size(), loss, labeller, parallel),
      joined(zero), shared_regulariser(zero, kLambda, kLambda), kGap, kMostIterations);
  while (!planes.done()) planes.step();

  const SharedWeights weights = split(planes.weights(), layout.size());
  WeakReplyErrors errors;
  for (std::size_t k = 0; k < kTestPictures; ++k) {
    const Picture picture = draw();
    errors.by_expansion += picture.errors(weights, Labeller::kExpansion) / pixels_of(kTestPictures);
    errors.by_same += picture.errors(weights, labeller) / pixels_of(kTestPictures);
  }
  return errors;
}

}  // namespace arcut::paper
