#include <algorithm>
#include <array>
#include <deque>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "arcut/tasks/fill.hpp"
#include "features/neighbours.hpp"
#include "tasks/fill/column_learner.hpp"
#include "tasks/fill/link_tests.hpp"
#include "tasks/fill/model_trainer.hpp"

namespace arcut {
namespace {

// Of the progress.
constexpr double kSearchShare = 0.1;
constexpr double kModelShare = 0.5;

// Features are averaged over near links only, or far as well.
constexpr std::array kOnwardChances{0.5F, 0.85F};

void require_features(const ClassData& data) {
  if (data.features.columns == 0) throw Error("a model for new rows needs feature columns to learn from");
}

void validate(const ClassData& data, const FillOptions& options) {
  data.features.validate();
  if (data.targets.empty()) throw Error("no column to fill was named");
  if (data.features.columns == 0 && options.links.empty()) throw Error("no column is left to learn from");
  if (options.with_model) require_features(data);
  for (const ClassColumn& target : data.targets) filling::validate_target(target, data.features.rows);
  validate_options(options);
  if (options.graph == FillGraph::kNone && options.features == FillFeatures::kNone) {
    throw Error("with neither a graph nor features there is nothing to learn from");
  }
  if (options.graph == FillGraph::kComplete) require_complete_size(data.features.rows);
}

}  // namespace

struct FillTrainer::State {
  void require_done() const {
    if (progress.stage != Progress::Stage::kDone) throw Error("the table is not filled yet");
  }

  const filling::ColumnLearner& learner_of(std::size_t column) const {
    require_done();
    if (column >= learners.size()) throw Error("there is no target column " + std::to_string(column));
    return *learners[column];
  }

  // The table's own view comes first.
  void add_views(Subgraph neighbours) {
    const FillGraph kind = options.graph.value_or(FillGraph::kNeighbours);
    views.push_back({{std::shared_ptr<void>(), &data.features},
                     filling::TableGraph(points, std::move(neighbours), kind == FillGraph::kComplete),
                     kind,
                     options.features.value_or(FillFeatures::kBlended)});
    if (options.links.empty()) return;
    if (options.features == FillFeatures::kNone) {
      views.push_back(filling::bare_network(data.features.rows, options.links));
      return;
    }
    for (const float onward : kOnwardChances)
      views.push_back(filling::linked_view(data.features, options.links, onward, options));
  }

  // The linked view that validated best, unless the evidence is against the links. With no other view, or too
  // few labels to validate, it is the last.
  std::size_t best_view() const {
    std::size_t best = rivals.size() - 1;
    if (best == 0 || rivals[0]->brier_scores().empty()) return best;
    const auto score = [&](std::size_t k) { return filling::mean_of(rivals[k]->brier_scores()); };
    for (std::size_t k = 1; k < rivals.size(); ++k) {
      if (score(k) < score(best)) best = k;
    }
    const bool dropped = filling::evidence_is_against_links(
        rivals[best]->brier_scores(), rivals[0]->brier_scores(), *points, options.links);
    return dropped ? 0 : best;
  }

  void choose_view() {
    learners.push_back(std::move(rivals[best_view()]));
    rivals.clear();
  }

  // Returns how much of the column is done.
  double validate_views() {
    if (rivals.empty()) {
      for (const filling::View& view : views)
        rivals.push_back(std::make_unique<filling::ColumnLearner>(view, data.targets[columns.size()],
                                                                  data.groups, options));
    }
    const auto open =
        std::find_if(rivals.begin(), rivals.end(), [](const auto& rival) { return !rival->validated(); });
    if (open != rivals.end()) (*open)->step();
    double sum = 0;
    for (const auto& rival : rivals) sum += rival->fraction();
    if (open == rivals.end()) choose_view();
    return sum / static_cast<double>(views.size());
  }

  // The same.
  double finish_column() {
    filling::ColumnLearner& learner = *learners.back();
    learner.step();
    progress.convergence = learner.convergence();
    if (learner.done()) columns.push_back(learner.result());
    return learner.fraction();
  }

  std::unique_ptr<TableTraining> start_model() const {
    std::vector<FilledColumn> filled = columns;
    for (std::size_t k = 0; k < filled.size(); ++k) filled[k].probabilities = learners[k]->probabilities();
    return filling::model_training(data, filled, options);
  }

  ClassData data;
  FillOptions options;
  std::shared_ptr<const Matrix<float>> points;
  std::optional<NeighbourSearch> search;
  std::deque<filling::View> views;
  std::vector<std::unique_ptr<filling::ColumnLearner>> rivals;    // for one column, of each view
  std::vector<std::unique_ptr<filling::ColumnLearner>> learners;  // of each column
  std::vector<FilledColumn> columns;
  std::unique_ptr<TableTraining> model;
  Progress progress;
};

FillTrainer::FillTrainer(ClassData data, FillOptions options) : state_(std::make_unique<State>()) {
  validate(data, options);
  const std::size_t rows = data.features.rows;
  if (!options.links.empty()) options.links = filling::distinct_links(std::move(options.links), rows);
  State& state = *state_;
  state.data = std::move(data);
  state.options = std::move(options);
  if (state.data.features.columns == 0) {
    state.views.push_back(filling::bare_network(rows, state.options.links));
    return;
  }
  state.points = std::make_shared<Matrix<float>>(row_points(state.data.features, state.data.features));
  if (state.options.graph == FillGraph::kNone) {
    state.add_views({});
  } else {
    state.search.emplace(*state.points, state.options.neighbours, state.options.seed);
  }
}

FillTrainer::FillTrainer(FillTrainer&&) noexcept = default;
FillTrainer& FillTrainer::operator=(FillTrainer&&) noexcept = default;
FillTrainer::~FillTrainer() = default;

void FillTrainer::step() {
  if (done()) return;
  State& state = *state_;
  if (state.search) {
    state.search->step(state.options.parallel);
    if (!state.search->done()) return;
    state.add_views(state.search->graph());
    state.search.reset();
    return;
  }
  const std::size_t column = state.columns.size();
  const std::size_t columns = state.data.targets.size();
  const double model_share = state.options.with_model ? kModelShare : 0;
  double fraction = 0;
  if (column < columns) {
    const double of_column = state.learners.size() == column ? state.validate_views() : state.finish_column();
    const double share = (static_cast<double>(column) + of_column) / static_cast<double>(columns);
    fraction = kSearchShare + (1 - kSearchShare - model_share) * share;
  } else {
    if (!state.model) state.model = state.start_model();
    state.model->step();
    fraction = 1 - model_share * (1 - state.model->progress().fraction);
  }
  state.progress.fraction = std::max(state.progress.fraction, fraction);
  const bool finished =
      state.options.with_model ? state.model && state.model->done() : state.columns.size() == columns;
  if (finished) state.progress = {Progress::Stage::kDone, 1, state.progress.convergence};
}

bool FillTrainer::done() const {
  return state_->progress.stage == Progress::Stage::kDone;
}

const Progress& FillTrainer::progress() const {
  return state_->progress;
}

const std::vector<FilledColumn>& FillTrainer::columns() const {
  state_->require_done();
  return state_->columns;
}

MultiLabelModel FillTrainer::model() const {
  state_->require_done();
  if (state_->model) return state_->model->model();
  require_features(state_->data);
  const std::unique_ptr<TableTraining> training = state_->start_model();
  while (!training->done()) training->step();
  return training->model();
}

PottsGame FillTrainer::potts_game(std::size_t column) const {
  const filling::ColumnLearner& learner = state_->learner_of(column);
  if (state_->data.targets[column].classes.size() == 2) throw Error("two classes have no Potts game");
  return learner.potts_game();
}

Game FillTrainer::game(std::size_t column, std::size_t of_class) const {
  const filling::ColumnLearner& learner = state_->learner_of(column);
  const std::size_t classes = state_->data.targets[column].classes.size();
  if (of_class < filling::first_played(classes) || of_class >= classes) {
    throw Error("class " + std::to_string(of_class) + " has no game");
  }
  return learner.game(of_class);
}

std::vector<FilledColumn> fill(ClassData data, FillOptions options) {
  FillTrainer trainer(std::move(data), std::move(options));
  while (!trainer.done()) trainer.step();
  return trainer.columns();
}

}  // namespace arcut
