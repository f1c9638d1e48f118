#include <array>
#include <cmath>
#include <deque>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "arcut/tasks/fill.hpp"
#include "tasks/fill/column_learner.hpp"

namespace arcut {
namespace {

using filling::ColumnLearner;

// Shares of the progress: of all the work, and of the work on one question.
constexpr double kSearchShare = 0.1;
constexpr double kModelShare = 0.5;
constexpr double kValidationShare = 0.75;

// PageRank's damping factors. The first averages the features over near links, and the second over far ones
// too.
constexpr std::array kDampings{0.5F, 0.85F};

constexpr double kGoldenRatio = 0.6180339887498949;

// Draws a class for each row. Steps of the golden ratio cover the quantiles more evenly than chance does.
ClassNumbers draw_classes(const Matrix<double>& probabilities) {
  ClassNumbers drawn;
  for (std::size_t row = 0; row < probabilities.rows; ++row) {
    double quantile = std::fmod(kGoldenRatio * static_cast<double>(row + 1), 1);
    std::size_t found = 0;
    for (; found + 1 < probabilities.columns && quantile >= probabilities(row, found); ++found)
      quantile -= probabilities(row, found);
    drawn.push_back(static_cast<int>(found));
  }
  return drawn;
}

std::vector<filling::Question> questions_of(const Dataset& data) {
  const std::vector<ClassNumbers> known = classes_of(data.schema.targets, data.labels);
  std::vector<filling::Question> questions;
  for (const Target& target : data.schema.targets) {
    if (target.kind == TargetKind::kTags) {
      for (const std::string& tag : target.classes)
        questions.push_back({{tag}, known[questions.size()], /*is_tag=*/true});
    } else {
      questions.push_back({target_with_classes(target.name, target.classes), known[questions.size()]});
    }
  }
  return questions;
}

void require_features(const Dataset& data) {
  if (data.features.columns == 0) throw Error("a model for new rows needs feature columns to learn from");
}

void validate(const Dataset& data, const FillOptions& options) {
  data.features.validate();
  if (data.schema.targets.empty()) throw Error("no column to fill was named");
  if (data.features.columns == 0 && options.links.empty()) throw Error("no column is left to learn from");
  if (options.with_model) require_features(data);
  validate_options(options);
  if (options.graph == FillGraph::kNone && options.features == FillFeatures::kNone) {
    throw Error("with neither a graph nor features there is nothing to learn from");
  }
  if (options.graph == FillGraph::kComplete) require_complete_size(data.features.rows);
}

}  // namespace

// Filled classes are a smooth function of the features, so they are far easier to predict than true ones, and
// probabilities that were fitted to them would be too sure. So those are fitted to classes that are drawn
// from each row's calibrated probabilities, where a column has them.
MultiLabelTrainer classifier_trainer(const Dataset& data, std::span<const FilledColumn> columns,
                                     const FillOptions& options) {
  require_features(data);
  std::vector<ClassNumbers> filled;
  std::vector<ClassNumbers> drawn;
  for (const FilledColumn& column : columns) {
    filled.push_back(column.of_row);
    drawn.push_back(column.probabilities.rows > 0 ? draw_classes(column.probabilities) : column.of_row);
  }
  const std::vector<Target>& targets = data.schema.targets;
  return {{data.schema, data.features, labels_of(targets, filled), data.groups},
          {.loss = options.loss, .seed = options.seed, .parallel = options.parallel},
          labels_of(targets, drawn)};
}

struct FillTrainer::State {
  Steps<> run() {
    co_await make_views();
    progress.fraction = kSearchShare;
    const double model_share = options.with_model ? kModelShare : 0;
    const double share = (1 - kSearchShare - model_share) / static_cast<double>(questions.size());
    for (const filling::Question& question : questions) {
      co_await answer(question, share);
      progress.fraction = kSearchShare + share * static_cast<double>(columns.size());
    }
    if (options.with_model) {
      const double start = progress.fraction;
      MultiLabelTrainer training = model_training();
      while (!training.done()) {
        co_yield {};
        training.step();
        progress.fraction = start + (1 - start) * training.progress().fraction;
      }
      model = training.model();
    }
    progress = {Progress::Stage::kDone, 1, progress.convergence};
  }

  // The table's own view comes first, if it has features.
  Steps<> make_views() {
    const FeatureMatrix& features = data.features;
    if (features.columns > 0) {
      const auto points = std::make_shared<Matrix<float>>(row_points(features, features));
      const FillGraph graph = options.graph.value_or(FillGraph::kNeighbours);
      Subgraph neighbours;
      if (graph != FillGraph::kNone)
        neighbours = co_await neighbour_graph(*points, options.neighbours, options.seed, options.parallel);
      const std::shared_ptr<const FeatureMatrix> borrowed(std::shared_ptr<void>(), &features);
      views.emplace_back(borrowed, points, std::move(neighbours), graph);
    }
    if (options.links.empty()) co_return;
    if (features.columns == 0 || options.features == FillFeatures::kNone) {
      views.push_back(filling::bare_network(features.rows, options.links));
      co_return;
    }
    for (const float damping : kDampings) {
      co_yield {};
      views.push_back(filling::linked_view(features, options.links, damping, options.parallel));
    }
  }

  // Validates every view, and fills the column in the best one.
  Steps<> answer(const filling::Question& question, double share) {
    std::vector<ColumnLearner> rivals;
    rivals.reserve(views.size());
    for (const filling::View& view : views) {
      rivals.emplace_back(view, question, data.groups, options);
      co_await rivals.back().validate(progress, kValidationShare * share / static_cast<double>(views.size()));
    }
    learners.push_back(std::move(rivals[best_view(rivals)]));
    rivals.clear();
    columns.push_back(co_await learners.back().fill(progress, (1 - kValidationShare) * share));
  }

  // The linked view that validated best, unless the evidence is against the links. With no other view, or too
  // few labels to validate, it is the last.
  std::size_t best_view(const std::vector<ColumnLearner>& rivals) const {
    std::size_t best = rivals.size() - 1;
    if (best == 0) return best;
    std::vector<filling::BrierScores> scores;
    for (const ColumnLearner& rival : rivals) scores.push_back(rival.brier_scores());
    if (scores[0].empty()) return best;
    for (std::size_t k = 1; k < scores.size(); ++k) {
      if (filling::mean_of(scores[k]) < filling::mean_of(scores[best])) best = k;
    }
    const bool dropped =
        filling::evidence_is_against_links(scores[best], scores[0], views[0].points(), options.links);
    return dropped ? 0 : best;
  }

  MultiLabelTrainer model_training() const {
    std::vector<FilledColumn> filled = columns;
    for (std::size_t k = 0; k < filled.size(); ++k) filled[k].probabilities = learners[k].probabilities();
    return classifier_trainer(data, filled, options);
  }

  void require_done() const {
    if (!steps.done()) throw Error("the table is not filled yet");
  }

  std::size_t checked(std::size_t column) const {
    if (column >= questions.size()) throw Error("there is no target column " + std::to_string(column));
    return column;
  }

  const ColumnLearner& learner_of(std::size_t column) const {
    require_done();
    return learners[checked(column)];
  }

  Dataset data;
  FillOptions options;
  std::vector<filling::Question> questions;
  std::deque<filling::View> views;
  std::deque<ColumnLearner> learners;  // of each question
  std::vector<FilledColumn> columns;
  std::optional<MultiLabelModel> model;
  Progress progress;
  Steps<> steps = run();
};

FillTrainer::FillTrainer(Dataset data, FillOptions options) : state_(make_hidden<State>()) {
  validate(data, options);
  const std::size_t rows = data.features.rows;
  state_->questions = questions_of(data);
  for (const filling::Question& question : state_->questions) question.validate(rows);
  if (!options.links.empty()) options.links = filling::distinct_links(std::move(options.links), rows);
  state_->data = std::move(data);
  state_->options = std::move(options);
}

void FillTrainer::step() {
  state_->steps.step();
}

bool FillTrainer::done() const {
  return state_->steps.done();
}

const Progress& FillTrainer::progress() const {
  return state_->progress;
}

const Target& FillTrainer::target(std::size_t column) const {
  return state_->questions[state_->checked(column)].target;
}

const std::vector<FilledColumn>& FillTrainer::columns() const {
  state_->require_done();
  return state_->columns;
}

Matrix<double> FillTrainer::probabilities(std::size_t column) const {
  return state_->learner_of(column).probabilities();
}

MultiLabelModel FillTrainer::model() const {
  state_->require_done();
  if (state_->model) return *state_->model;
  MultiLabelTrainer training = state_->model_training();
  while (!training.done()) training.step();
  return training.model();
}

PottsGame FillTrainer::potts_game(std::size_t column) const {
  return state_->learner_of(column).potts_game();
}

Game FillTrainer::game(std::size_t column, std::size_t of_class) const {
  return state_->learner_of(column).game(of_class);
}

std::vector<FilledColumn> fill(Dataset data, FillOptions options) {
  FillTrainer trainer(std::move(data), std::move(options));
  while (!trainer.done()) trainer.step();
  return trainer.columns();
}

}  // namespace arcut
