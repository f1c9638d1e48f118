#include <algorithm>
#include <list>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "arcut/tasks/fill.hpp"
#include "base/wording.hpp"
#include "features/neighbours.hpp"
#include "tasks/fill/column_learner.hpp"

namespace arcut {
namespace {

constexpr double kSearchShare = 0.1;  // of the progress

void validate(const ClassData& data, const FillOptions& options) {
  data.features.validate();
  if (data.targets.empty()) throw Error("no column to fill was named");
  if (data.features.columns == 0) throw Error("no column is left to learn from");
  for (const ClassColumn& target : data.targets) filling::validate_target(target, data.features.rows);
  validate_options(options);
  if (options.graph == FillGraph::kNone && options.features == FillFeatures::kNone) {
    throw Error("with neither a graph nor features there is nothing to learn from");
  }
}

}  // namespace

struct FillTrainer::State {
  void require_done() const {
    if (progress.stage != Progress::Stage::kDone) throw Error("the table is not filled yet");
  }

  ClassData data;
  FillOptions options;
  std::shared_ptr<const Matrix<float>> points;
  std::optional<NeighbourSearch> search;
  std::optional<filling::TableGraph> graph;
  std::deque<filling::ColumnLearner> learners;
  std::vector<FilledColumn> columns;
  Progress progress;
};

FillTrainer::FillTrainer(ClassData data, FillOptions options) : state_(std::make_unique<State>()) {
  validate(data, options);
  State& state = *state_;
  state.data = std::move(data);
  state.options = std::move(options);
  if (state.options.graph == FillGraph::kComplete) require_complete_size(state.data.features.rows);
  state.points = std::make_shared<Matrix<float>>(row_points(state.data.features, state.data.features));
  state.search.emplace(*state.points, state.options.neighbours, state.options.seed);
  if (state.options.graph == FillGraph::kNone) state.graph.emplace(state.points, Subgraph(), false);
}

FillTrainer::FillTrainer(FillTrainer&&) noexcept = default;
FillTrainer& FillTrainer::operator=(FillTrainer&&) noexcept = default;
FillTrainer::~FillTrainer() = default;

void FillTrainer::step() {
  if (done()) return;
  State& state = *state_;
  if (!state.graph) {
    state.search->step(state.options.parallel);
    if (!state.search->done()) return;
    state.graph.emplace(state.points, state.search->graph(), state.options.graph == FillGraph::kComplete);
    state.search.reset();
    return;
  }
  const std::size_t column = state.columns.size();
  if (state.learners.size() == column) {
    state.learners.emplace_back(state.data.features, *state.graph, state.data.targets[column], state.options);
  }
  filling::ColumnLearner& learner = state.learners.back();
  learner.step();
  if (learner.done()) state.columns.push_back(learner.result());
  const double share =
      (static_cast<double>(column) + learner.fraction()) / static_cast<double>(state.data.targets.size());
  state.progress.fraction = kSearchShare + (1 - kSearchShare) * share;
  state.progress.convergence = learner.convergence();
  if (state.columns.size() == state.data.targets.size())
    state.progress = {Progress::Stage::kDone, 1, learner.convergence()};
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

FillModel FillTrainer::model() const {
  const State& state = *state_;
  state.require_done();
  FillModel model{state.data.schema, state.options.loss, state.options.neighbours, state.data.features};
  model.robust_scaling = true;
  if (model.schema.features.empty()) model.schema = Schema::numbered(model.rows.columns, 0);
  for (const filling::ColumnLearner& learner : state.learners) model.columns.push_back(learner.model());
  if (model.schema.targets.empty()) model.schema.targets = targets_of(model);
  model.schema.origins = model.rows.origins;
  return model;
}

Game FillTrainer::game(std::size_t column, std::size_t of_class) const {
  state_->require_done();
  if (column >= state_->learners.size()) throw Error("there is no target column " + std::to_string(column));
  const std::size_t classes = state_->data.targets[column].classes.size();
  if (of_class < filling::first_played(classes) || of_class >= classes) {
    throw Error("class " + std::to_string(of_class) + " has no game");
  }
  return state_->learners[column].game(of_class);
}

std::vector<FilledColumn> fill(ClassData data, FillOptions options) {
  FillTrainer trainer(std::move(data), std::move(options));
  while (!trainer.done()) trainer.step();
  return trainer.columns();
}

}  // namespace arcut
