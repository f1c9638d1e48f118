#include <algorithm>
#include <cmath>
#include <string>

#include "arcut/error.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "base/wording.hpp"
#include "features/scaling.hpp"
#include "tasks/predictor.hpp"
#include "tasks/tables/examples.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut {
namespace {

constexpr std::size_t kBatchRows = 512;

std::size_t batches(const FeatureMatrix& features) {
  return (features.rows + kBatchRows - 1) / kBatchRows;
}

void require_width(const MultiLabelModel& model, const FeatureMatrix& features) {
  model.validate();
  if (features.columns == model.scaling.factor.size()) return;
  throw Error("the rows have " + std::to_string(features.columns) + " features, but the model takes " +
              std::to_string(model.scaling.factor.size()));
}

void require_rows(const MultiLabelModel& model, const FeatureMatrix& features, const LabelMatrix& given) {
  require_width(model, features);
  features.validate();
  if (!given.values.empty()) validate_labels(given, features.rows, model.intercepts.size());
}

void give(const MultiLabelModel& model, std::span<const Label> given, Game& game) {
  game.known.assign(given.begin(), given.end());
  if (model.given) add_given_terms(*model.given, given, game.unary);
}

// Calls visit(row, game) for each row of a batch.
template <class Visit>
void for_each_game(const MultiLabelModel& model, const FeatureMatrix& features, const LabelMatrix& given,
                   std::size_t batch, const Visit& visit) {
  std::vector<std::size_t> rows(std::min(kBatchRows, features.rows - batch * kBatchRows));
  std::iota(rows.begin(), rows.end(), batch * kBatchRows);
  const Matrix<float> unary =
      unary_terms(model, scaled(with_origins(features.select(rows), model.schema.origins), model.scaling));
  Game game{{}, model.edges, {}, model.costs};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    game.unary.assign(unary.row(i).begin(), unary.row(i).end());
    if (!given.values.empty()) give(model, given.row(rows[i]), game);
    if (!std::isfinite(std::accumulate(game.unary.begin(), game.unary.end(), 0.0))) {
      throw Error("the model's weights overflow on row " + std::to_string(rows[i] + 1));
    }
    visit(rows[i], game);
  }
}

// The mean, over the landmarks, of each unary term's gradient: ∇u(x) = 2γ Σ_j weight_j k(x, l_j) (l_j − x).
Matrix<float> mean_slopes(const MultiLabelModel& model) {
  const FeatureMatrix& landmarks = model.landmarks;
  const FeatureMatrix kernel = kernel_values(model, landmarks);
  const Matrix<float> pulls = linear_terms(kernel, indices_below(kernel.rows), model.weights,
                                           std::vector<float>(model.weights.columns));
  Matrix<float> slopes(landmarks.columns, model.weights.columns);
  const double factor = 2 * model.settings.gamma / static_cast<double>(landmarks.rows);
  for (std::size_t j = 0; j < landmarks.rows; ++j) {
    const double mass = std::accumulate(kernel.row(j).values, kernel.row(j).values + kernel.columns, 0.0);
    const FeatureRow x = landmarks.row(j);
    for (std::size_t k = 0; k < x.size; ++k) {
      for (std::size_t label = 0; label < slopes.columns; ++label) {
        slopes(x.column(k), label) +=
            static_cast<float>(factor * x.values[k] * (mass * model.weights(j, label) - pulls(j, label)));
      }
    }
  }
  return slopes;
}

}  // namespace

MultiLabelPrediction predict(const MultiLabelModel& model, const FeatureMatrix& features,
                             const LabelMatrix& given, const ParallelFor& parallel) {
  require_rows(model, features, given);
  const std::size_t labels = model.intercepts.size();
  MultiLabelPrediction prediction{{features.rows, labels}, {features.rows, labels}};
  parallel(batches(features), [&](std::size_t batch) {
    Predictor predictor(model.loss, model.schema.targets, model.class_games);
    for_each_game(model, features, given, batch, [&](std::size_t row, const Game& game) {
      const GameSolution& played = predictor.play(game);
      std::copy(played.prediction.begin(), played.prediction.end(), prediction.labels.row(row).begin());
      std::copy(played.predictor.begin(), played.predictor.end(), prediction.scores.row(row).begin());
    });
  });
  return prediction;
}

Matrix<double> predict_levels(const MultiLabelModel& model, const FeatureMatrix& features,
                              const LabelMatrix& given, const ParallelFor& parallel) {
  require_rows(model, features, given);
  Matrix<double> levels(features.rows, model.intercepts.size());
  parallel(batches(features), [&](std::size_t batch) {
    LevelSolver solver;
    for_each_game(model, features, given, batch, [&](std::size_t row, const Game& game) {
      solver.solve(game, {}, LevelSolver::kAllBands);
      std::copy(solver.levels().begin(), solver.levels().end(), levels.row(row).begin());
    });
  });
  return levels;
}

Matrix<double> predict_probabilities(const MultiLabelModel& model, const FeatureMatrix& features,
                                     const LabelMatrix& given, const ParallelFor& parallel) {
  if (model.calibration.slopes.empty()) {
    throw Error(
        "this model has no probabilities. They come from the rows that tuning holds out, so train it "
        "again, on at least 10 rows and with " +
        option("lambda") + " left open");
  }
  Matrix<double> values = predict_levels(model, features, given, parallel);
  for (std::size_t row = 0; row < values.rows; ++row)
    model.calibration.apply(model.schema.targets, values.row(row), values.row(row));
  return values;
}

std::vector<Doubt> find_doubts(const MultiLabelModel& model, const Dataset& data, std::size_t count,
                               const ParallelFor& parallel) {
  const Matrix<double> levels = predict_levels(model, data.features, {}, parallel);
  return find_doubts(model.schema.targets, levels, label_threshold(model.loss, model.costs), data.labels,
                     count);
}

Evaluation evaluate(const MultiLabelModel& model, const Dataset& data, const LabelMatrix& given,
                    const ParallelFor& parallel) {
  require_rows(model, data.features, given);
  validate_labels(data.labels, data.features.rows, model.intercepts.size());
  const Scorer empty(model.schema.targets, model.majority, model.costs, model.calibration);
  return score(empty, batches(data.features), parallel, [&](Scorer& scorer, std::size_t batch) {
    Predictor predictor(model.loss, model.schema.targets, model.class_games);
    for_each_game(model, data.features, given, batch, [&](std::size_t row, const Game& game) {
      predictor.score(game, data.labels.row(row), scorer);
    });
  });
}

Game game_for(const MultiLabelModel& model, const FeatureMatrix& features, std::size_t row,
              const Labelling& known) {
  require_width(model, features);
  features.validate(row, row + 1);
  Game found;
  for_each_game(model, features.select({&row, 1}), {}, 0,
                [&](std::size_t, const Game& game) { found = game; });
  found.known = known;
  found.validate();
  give(model, known, found);
  return found;
}

std::vector<std::vector<Influence>> strongest_features(const MultiLabelModel& model, std::size_t count) {
  model.validate();
  const Matrix<float> slopes =
      model.settings.features == FeatureKind::kLinear ? model.weights : mean_slopes(model);
  const std::vector<std::string> names = model.schema.feature_names();
  std::vector<std::vector<Influence>> strongest(slopes.columns);
  std::vector<std::pair<float, std::size_t>> ranked(slopes.rows);
  const auto shown = static_cast<std::ptrdiff_t>(std::min(count, slopes.rows));
  for (std::size_t label = 0; label < slopes.columns; ++label) {
    for (std::size_t k = 0; k < slopes.rows; ++k) ranked[k] = {-std::abs(slopes(k, label)), k};
    std::partial_sort(ranked.begin(), ranked.begin() + shown, ranked.end());
    for (const auto& [strength, k] : std::span(ranked).first(shown)) {
      if (strength < 0) strongest[label].push_back({names[k], slopes(k, label)});
    }
  }
  return strongest;
}

}  // namespace arcut
