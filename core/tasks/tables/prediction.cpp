#include <algorithm>
#include <cmath>
#include <string>

#include "arcut/error.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "base/wording.hpp"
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

// Above it, answering 1 costs less on average than answering 0.
double break_even_logit(Costs costs) {
  return std::log(costs.false_alarm / costs.miss);
}

void give(const MultiLabelModel& model, std::span<const Label> given, Game& game) {
  game.known.assign(given.begin(), given.end());
  if (given.empty()) return;
  // A class that is given rules the others out.
  for_each_target(model.schema.targets, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kClasses) return;
    const std::span<Label> own = std::span(game.known).subspan(first, target.width());
    const auto ones = std::count(own.begin(), own.end(), 1);
    if (ones > 1) throw Error("a row is given more than one class of " + cite(target.name));
    if (ones == 1) std::replace(own.begin(), own.end(), kUnknown, Label{0});
  });
  if (model.given) add_given_terms(*model.given, game.known, game.unary);
}

// Some rows that a model is applied to.
class Batch {
 public:
  Batch(const MultiLabelModel& model, const FeatureMatrix& features, std::size_t batch)
      : predictor(model.loss, model.schema.targets, model.class_games),
        model_(model),
        first_(batch * kBatchRows) {
    std::vector<std::size_t> rows(std::min(kBatchRows, features.rows - first_));
    std::iota(rows.begin(), rows.end(), first_);
    features_ = model_features(model, with_origins(features.select(rows), model.schema.origins));
  }

  // Calls visit(row, game) for each row.
  template <class Visit>
  void for_each_game(const LabelMatrix& given, const Visit& visit) {
    const Matrix<float> unary = terms(model_);
    Game game{{}, model_.edges, {}, model_.costs};
    for (std::size_t row = first_; row < first_ + unary.rows; ++row) {
      game.unary.assign(unary.row(row - first_).begin(), unary.row(row - first_).end());
      if (!given.values.empty()) give(model_, given.row(row), game);
      if (!std::isfinite(std::accumulate(game.unary.begin(), game.unary.end(), 0.0)))
        throw Error("the model's weights overflow on row " + std::to_string(row + 1));
      visit(row, game);
    }
  }

  void find_levels(const Game& game, std::span<double> levels) {
    level_solver_.solve(game, {}, LevelSolver::kAllBands);
    std::copy_n(level_solver_.levels().begin(), levels.size(), levels.begin());
  }

  // Sets the logits of a row's probabilities, which agree with its answers.
  void find_logits(std::size_t row, const Game& game, std::span<const Label> answers,
                   std::span<double> logits) {
    if (model_.logistic) {
      if (logistic_terms_.rows == 0) logistic_terms_ = terms(*model_.logistic);
      std::copy_n(logistic_terms_.row(row - first_).begin(), logits.size(), logits.begin());
      if (model_.logistic->given) add_given_terms(*model_.logistic->given, game.known, logits);
    } else {
      find_levels(game, logits);
    }
    for (std::size_t label = 0; label < logits.size(); ++label) {
      if (!game.is_free(label)) logits[label] = game.known[label] == 1 ? HUGE_VAL : -HUGE_VAL;
    }
    model_.calibration.apply(model_.schema.targets, logits);
    agree_with_answers(model_.schema.targets, answers, break_even_logit(model_.costs), logits);
  }

  Predictor predictor;

 private:
  Matrix<float> terms(const auto& linear) const {
    return linear_terms(features_, indices_below(features_.rows), linear.weights, linear.intercepts);
  }

  const MultiLabelModel& model_;
  std::size_t first_;
  FeatureMatrix features_;  // those that the weights are on
  Matrix<float> logistic_terms_;
  LevelSolver level_solver_;
};

// Returns a number for each row and label, which fill(batch, row, game, the row's numbers) sets.
template <class Fill>
Matrix<double> map_rows(const MultiLabelModel& model, const FeatureMatrix& features, const LabelMatrix& given,
                        const ParallelFor& parallel, const Fill& fill) {
  require_rows(model, features, given);
  Matrix<double> values(features.rows, model.intercepts.size());
  parallel(batches(features), [&](std::size_t index) {
    Batch batch(model, features, index);
    batch.for_each_game(given,
                        [&](std::size_t row, const Game& game) { fill(batch, row, game, values.row(row)); });
  });
  return values;
}

Matrix<double> predict_logits(const MultiLabelModel& model, const FeatureMatrix& features,
                              const LabelMatrix& given, const ParallelFor& parallel) {
  if (model.calibration.slopes.empty())
    throw Error("this model was saved without probabilities; train it again");
  const auto fill = [](Batch& batch, std::size_t row, const Game& game, std::span<double> logits) {
    batch.find_logits(row, game, batch.predictor.play(game).prediction, logits);
  };
  return map_rows(model, features, given, parallel, fill);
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

void MultiLabelModel::validate() const {
  schema.validate();
  const std::size_t width = schema.width();
  const std::size_t labels = label_count(schema.targets);
  require_fit(scaling.fits(width), "scales");
  const bool kernel = settings.features == FeatureKind::kKernel;
  if (kernel) {
    landmarks.validate();
    require_fit(landmarks.columns == width && settings.gamma > 0 && settings.gamma <= 1e12, "landmarks");
  }
  const auto require_weights = [&](const auto& linear) {
    require_fit(labels > 0 && linear.weights.has_shape(kernel ? landmarks.rows : width, labels), "weights");
    require_fit(linear.intercepts.size() == labels, "intercepts");
    if (!linear.given) return;
    require_fit(linear.given->shares.size() == labels && linear.given->weights.has_shape(labels, labels),
                "given weights");
  };
  require_weights(*this);
  if (logistic) require_weights(*logistic);
  const auto is_label = [](Label label) { return label == 0 || label == 1; };
  require_fit(majority.size() == labels && std::all_of(majority.begin(), majority.end(), is_label),
              "majority labels");
  const std::size_t calibrated = calibration.slopes.empty() ? 0 : labels;
  require_fit(calibration.slopes.size() == calibrated && calibration.offsets.size() == calibrated,
              "calibrations");
  require_fit(calibration.smoothing.value_or(0) >= 0 && calibration.smoothing.value_or(0) < 1,
              "calibrations");
  Game{std::vector<double>(labels), edges, {}, costs}.validate();
}

MultiLabelPrediction predict(const MultiLabelModel& model, const FeatureMatrix& features,
                             const LabelMatrix& given, const ParallelFor& parallel) {
  LabelMatrix labels(features.rows, model.intercepts.size());
  const auto fill = [&](Batch& batch, std::size_t row, const Game& game, std::span<double> scores) {
    const GameSolution& played = batch.predictor.play(game);
    std::copy(played.prediction.begin(), played.prediction.end(), labels.row(row).begin());
    std::copy(played.predictor.begin(), played.predictor.end(), scores.begin());
  };
  Matrix<double> scores = map_rows(model, features, given, parallel, fill);
  return {std::move(labels), std::move(scores)};
}

Matrix<double> predict_levels(const MultiLabelModel& model, const FeatureMatrix& features,
                              const LabelMatrix& given, const ParallelFor& parallel) {
  const auto fill = [](Batch& batch, std::size_t /*row*/, const Game& game, std::span<double> levels) {
    batch.find_levels(game, levels);
  };
  return map_rows(model, features, given, parallel, fill);
}

Matrix<double> predict_probabilities(const MultiLabelModel& model, const FeatureMatrix& features,
                                     const LabelMatrix& given, const ParallelFor& parallel) {
  Matrix<double> values = predict_logits(model, features, given, parallel);
  for (std::size_t row = 0; row < values.rows; ++row) to_probabilities(model.schema.targets, values.row(row));
  return values;
}

Matrix<double> predict_log_odds(const MultiLabelModel& model, const FeatureMatrix& features,
                                const LabelMatrix& given, const ParallelFor& parallel) {
  Matrix<double> logits = predict_logits(model, features, given, parallel);
  for (double& logit : logits.values) logit -= break_even_logit(model.costs);
  return logits;
}

std::vector<Doubt> find_doubts(const MultiLabelModel& model, const Dataset& data, std::size_t count,
                               const ParallelFor& parallel) {
  // Log odds compare better across labels than levels do, so they bring more of the wrong labels to the top.
  if (!model.calibration.slopes.empty()) {
    const Matrix<double> log_odds = predict_log_odds(model, data.features, {}, parallel);
    return find_doubts(model.schema.targets, log_odds, 0, data.labels, count);
  }
  const Matrix<double> levels = predict_levels(model, data.features, {}, parallel);
  return find_doubts(model.schema.targets, levels, label_threshold(model.loss, model.costs), data.labels,
                     count);
}

Evaluation evaluate(const MultiLabelModel& model, const Dataset& data, const LabelMatrix& given,
                    const ParallelFor& parallel) {
  require_rows(model, data.features, given);
  validate_labels(data.labels, data.features.rows, model.intercepts.size());
  const Scorer empty(model.schema.targets, model.majority, model.costs);
  return score(empty, batches(data.features), parallel, [&](Scorer& scorer, std::size_t index) {
    std::vector<double> chances(model.calibration.slopes.size());
    Batch batch(model, data.features, index);
    batch.for_each_game(given, [&](std::size_t row, const Game& game) {
      Answer answer = batch.predictor.answer(game, data.labels.row(row));
      if (!chances.empty()) {
        batch.find_logits(row, game, answer.labels, chances);
        to_probabilities(model.schema.targets, chances);
        answer.probabilities = chances;
      }
      scorer.add(answer, data.labels.row(row));
    });
  });
}

Game game_for(const MultiLabelModel& model, const FeatureMatrix& features, std::size_t row,
              const Labelling& known) {
  require_width(model, features);
  features.validate(row, row + 1);
  Game found;
  Batch(model, features.select({&row, 1}), 0).for_each_game({}, [&](std::size_t, const Game& game) {
    found = game;
  });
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
