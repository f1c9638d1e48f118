#include "learn/cutting_planes/adversary.hpp"

#include "game/grid_edges.hpp"
#include "game/two_cuts.hpp"

namespace arcut {
namespace {

class TwoCutAdversary : public Adversary {
 public:
  void attack(std::size_t /*example*/, const WeighedGame& game, std::span<const Label> /*truth*/,
              std::vector<double>& marginals) override {
    value_by_two_cuts(levels_, game, marginals);
  }

  void maximise(const WeighedGame& game, Labelling& labels) override { cut_at(levels_, game, 0, labels); }

 private:
  LevelSolver levels_;
};

// Lays games out for the grid solver. A known cell gets an infinite unary.
class GridArrays {
 public:
  // Adds the bonus to every unary. The grid is valid until the next call.
  Grid<double> of(const WeighedGame& game, double bonus = 0) {
    constexpr double kCertain = std::numeric_limits<double>::infinity();
    unary_.resize(game.unary.size());
    for (std::size_t k = 0; k < unary_.size(); ++k) unary_[k] = game.unary[k] + bonus;
    const std::size_t terms = game.terms();
    for (std::size_t cell = 0; cell < game.known.size(); ++cell) {
      if (game.is_free(cell)) continue;
      std::fill_n(&unary_[cell * terms], terms, -kCertain);
      if (terms > 1) unary_[cell * terms + game.known[cell]] = 0;
      if (terms == 1 && game.known[cell] == 1) unary_[cell] = kCertain;
    }
    return {game.shape, unary_, weights_by_direction(game.shape, game.edges, weights_)};
  }

 private:
  std::vector<double> unary_;
  std::vector<double> weights_;
};

class GridCutAdversary final : public TwoCutAdversary {
 public:
  void attack(std::size_t example, const WeighedGame& game, std::span<const Label> truth,
              std::vector<double>& marginals) override {
    if (game.shape.empty()) return TwoCutAdversary::attack(example, game, truth, marginals);
    const auto [miss, false_alarm] = game.costs;
    GridCut<double> cut(arrays_.of(game, miss));
    const Labelling wide = cut.labels();
    // The second labelling lies inside the first, so only the cells of the first need lower unaries.
    for (std::size_t cell = 0; cell < wide.size(); ++cell) {
      if (wide[cell] == 1) cut.add_evidence(cell, -miss - false_alarm);
    }
    cut.solve();
    const Labelling narrow = cut.labels();
    const double contested = game.costs.tipping_point();
    marginals.resize(wide.size());
    for (std::size_t cell = 0; cell < wide.size(); ++cell)
      marginals[cell] = narrow[cell] == 1 ? 1 : contested * wide[cell];
  }

  void maximise(const WeighedGame& game, Labelling& labels) override {
    if (game.shape.empty()) return TwoCutAdversary::maximise(game, labels);
    labels = best_labelling(arrays_.of(game));
  }

 private:
  GridArrays arrays_;
};

// Seeks the two labellings that maximise Ψ(y¹) + Ψ(y²) + the number of nodes where they differ. Each in turn
// is improved against the other. They start as the true labels, whose loss is 0.
class ExpansionAdversary final : public Adversary {
 public:
  void attack(std::size_t example, const WeighedGame& weighed, std::span<const Label> truth,
              std::vector<double>& marginals) override {
    if (example >= pairs_.size()) pairs_.resize(example + 1);
    auto& [first, second] = pairs_[example];
    if (first.empty()) {
      first.assign(truth.begin(), truth.end());
      second = first;
    }
    WeighedGame game = weighed;
    const auto improve = [&](ClassLabelling& labels, const ClassLabelling& other) {
      game.unary = weighed.unary;
      for (std::size_t node = 0; node < other.size(); ++node)
        game.unary[node * game.classes + other[node]] -= 1;
      labels = expand(game, labels);
    };
    improve(first, second);
    improve(second, first);
    marginals.assign(weighed.unary.size(), 0);
    for (std::size_t node = 0; node < first.size(); ++node) {
      for (const int label : {first[node], second[node]}) marginals[node * weighed.classes + label] += 0.5;
    }
  }

  void maximise(const WeighedGame& weighed, Labelling& labels) override {
    const ClassLabelling start(labels.begin(), labels.end());
    const ClassLabelling best = expand(weighed, start);
    labels.assign(best.begin(), best.end());
  }

 private:
  // From a good start, one sweep finds nearly all that there is to gain.
  ClassLabelling expand(const WeighedGame& game, std::span<const int> start) {
    const auto options =
        start.empty() ? ExpansionOptions() : ExpansionOptions{.settle = false, .max_sweeps = 1};
    if (!game.shape.empty()) return best_classes(arrays_.of(game), options, start);
    return expansion_.solve(in_rows(game, game.classes), options, start);
  }

  GridArrays arrays_;
  AlphaExpansion expansion_;
  std::vector<std::array<ClassLabelling, 2>> pairs_;  // one an example
};

}  // namespace

std::unique_ptr<Adversary> two_cut_adversary() {
  return std::make_unique<TwoCutAdversary>();
}

std::unique_ptr<Adversary> grid_cut_adversary() {
  return std::make_unique<GridCutAdversary>();
}

std::unique_ptr<Adversary> expansion_adversary() {
  return std::make_unique<ExpansionAdversary>();
}

PottsGame in_rows(Game weighed, std::size_t classes) {
  PottsGame game{{0, classes}, std::move(weighed.edges), {weighed.known.begin(), weighed.known.end()}};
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
