#include "semi_supervised.hpp"

#include <algorithm>
#include <array>

#include "arcut/error.hpp"
#include "arcut/game/double_oracle.hpp"
#include "arcut/random.hpp"
#include "arcut/scoring/folds.hpp"
#include "arcut/tasks/fill.hpp"
#include "features/neighbours.hpp"
#include "tasks/fill/question.hpp"
#include "tasks/fill/row_graph.hpp"

namespace arcut::paper {
namespace {

constexpr std::size_t kLeastTrain = 8;
constexpr std::array kLambdas{3e-2, 1e-2, 3e-3, 1e-3, 3e-4};
constexpr std::size_t kFolds = 4;
constexpr int kMostOracleRounds = 200;

struct Fit {
  double train_value = 0;
  double test_value = 0;
  double hamming = 0;
  Game test_game;
};

// Rows are in a random order, so a prefix of them serves for training.
class Split {
 public:
  Split(const Dataset& data, std::size_t train)
      : points_(std::make_shared<Matrix<float>>(row_points(data.features, data.features))),
        labels_(data.labels.values),
        train_(train) {}

  // Adds, for each λ, the loss on the test rows.
  void validate(Loss loss, std::array<double, kLambdas.size()>& losses) const {
    const auto graph = graph_of(labels_.size());
    SharedLearner tuner = learner(train_, loss);
    for (std::size_t k = 0; k < kLambdas.size(); ++k) {
      losses[k] += hamming(best_labelling(game_of(*graph, solve(tuner, kLambdas[k]), train_)));
    }
  }

  Fit fit(Loss loss, double lambda) const {
    SharedLearner fitted = learner(train_, loss);
    Game game = game_of(*graph_of(labels_.size()), solve(fitted, lambda), train_);
    return {fitted.convergence().bound, mean_loss(loss, game), hamming(best_labelling(game)),
            std::move(game)};
  }

  // Blum and Chawla's method: three nearest neighbours, and nothing learned.
  double mincut_hamming() const {
    Game game{std::vector<double>(labels_.size()), neighbour_edges(*points_, 3),
              known(labels_.size(), train_)};
    for (Edge& edge : game.edges) edge.weight = 1;
    return hamming(best_labelling(game));
  }

  Labelling known(std::size_t rows, std::size_t given) const {
    Labelling labels(labels_.begin(), labels_.begin() + static_cast<std::ptrdiff_t>(given));
    labels.resize(rows, kUnknown);
    return labels;
  }

  template <class Labels>
  double hamming(const Labels& predicted) const {
    double wrong = 0;
    for (std::size_t row = train_; row < labels_.size(); ++row)
      wrong += static_cast<int>(predicted[row] != labels_[row]);
    return wrong / static_cast<double>(labels_.size() - train_);
  }

 private:
  std::shared_ptr<RowGraph> graph_of(std::size_t rows) const {
    Matrix<float> features(rows, points_->columns + 1, 1);
    std::vector<Edge> pairs;  // with no similarity, which the paper does not use
    for (int row = 0; row < static_cast<int>(rows); ++row) {
      std::copy(points_->row(row).begin(), points_->row(row).end(), features.row(row).begin());
      for (int other = 0; other < row; ++other) pairs.push_back({row, other, 0});
    }
    return std::make_shared<RowGraph>(points_, indices_below(rows), std::move(features),
                                      std::make_shared<std::vector<Edge>>(std::move(pairs)),
                                      1 / static_cast<double>(rows));
  }

  SharedLearner learner(std::size_t rows, Loss loss) const {
    const std::vector<double> zeros(points_->columns + 1);
    return {{{graph_of(rows), known(rows, rows)}}, {zeros, zeros}, {.loss = loss, .gap = 1e-2}};
  }

  static const SharedWeights& solve(SharedLearner& learner, double lambda) {
    learner.regularise(lambda, lambda);
    while (!learner.done()) learner.step();
    return learner.weights();
  }

  Game game_of(const RowGraph& graph, const SharedWeights& weights, std::size_t given) const {
    Game game;
    graph.weigh(weights, game);
    game.known = known(game.unary.size(), given);
    return game;
  }

  double mean_loss(Loss loss, const Game& game) const {
    const Labelling truth = known(game.unary.size(), game.unary.size());
    std::vector<double> adversary;
    const double value = loss == Loss::kArc
                             ? TwoCutSolver().value(game, adversary)
                             : adversary_reply(game, std::vector<double>(truth.begin(), truth.end())).payoff;
    return (value - potential(game, truth)) /
           static_cast<double>(std::count(game.known.begin(), game.known.end(), kUnknown));
  }

  std::shared_ptr<const Matrix<float>> points_;
  Labelling labels_;
  std::size_t train_;
};

// By cross-validation on the training rows. A tie goes to the larger.
double choose_lambda(const Dataset& data, std::size_t train, Loss loss, std::uint64_t seed) {
  std::array<double, kLambdas.size()> losses{};
  for (const Fold& fold : make_folds(data.features.select(indices_below(train)), kFolds, seed)) {
    std::vector<std::size_t> rows = fold.train;
    rows.insert(rows.end(), fold.test.begin(), fold.test.end());
    Split(data.select(rows), fold.train.size()).validate(loss, losses);
  }
  return kLambdas[std::min_element(losses.begin(), losses.end()) - losses.begin()];
}

}  // namespace

SplitFigures run_split(const Dataset& data, std::size_t train, std::size_t test, std::uint64_t seed,
                       const ParallelFor& parallel) {
  if (train < kLeastTrain || test == 0 || train + test > data.labels.rows)
    throw Error("there are too few rows to split");
  std::vector<std::size_t> rows = Random(seed).permutation(data.labels.rows);
  rows.resize(train + test);
  const Dataset drawn = data.select(rows);
  const Split split(drawn, train);

  std::array<Fit, 2> fits;
  parallel(fits.size(), [&](std::size_t k) {
    const Loss loss = k == 0 ? Loss::kArc : Loss::kHinge;
    fits[k] = split.fit(loss, choose_lambda(drawn, train, loss, seed));
  });
  const auto& [arc, ssvm] = fits;
  const GameSolution played =
      solve_by_double_oracle(arc.test_game, {kMostOracleRounds, 1e-6 * static_cast<double>(test)});

  const Labelling known = split.known(rows.size(), train);
  const filling::Question question{{"class"}, {known.begin(), known.end()}};
  const FilledColumn filled = fill(class_dataset(drawn.features, question.target, question.known),
                                   {.seed = seed, .parallel = parallel})
                                  .front();
  const std::vector constant(rows.size(), question.commonest_class());
  return {{{"ssvm_train_hinge", "SSVM hinge, training", ssvm.train_value},
           {"ssvm_test_hinge", "SSVM hinge, test", ssvm.test_value},
           {"ssvm_hamming", "SSVM loss", ssvm.hamming},
           {"cuts", "Double-oracle cuts", static_cast<double>(played.cuts)},
           {"arc_train_value", "ARC value, training", arc.train_value},
           {"arc_test_value", "ARC value, test", arc.test_value},
           {"arc_hamming", "ARC loss", arc.hamming},
           {"fill_hamming", "arcut fill loss", split.hamming(filled.of_row)},
           {"mincut_hamming", "Blum-Chawla mincut loss", split.mincut_hamming()},
           {"constant_hamming", "Constant predictor loss", split.hamming(constant)}},
          played.converged};
}

}  // namespace arcut::paper
