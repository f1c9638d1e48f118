#include <algorithm>
#include <cmath>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/options.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "base/wording.hpp"
#include "features/scaling.hpp"
#include "tasks/tables/tuning.hpp"

namespace arcut {
namespace {

// Kernel features take 4 bytes a row and landmark. Past this many, the rank falls, down to kLeastRank.
constexpr std::size_t kKernelCells = std::size_t{1} << 27U;
constexpr std::size_t kLeastRank = 256;

void validate(const MultiLabelOptions& options) {
  validate_options(options);
  if (options.label_noise) options.label_noise->validate(options.loss);
  if (options.gamma && options.features == FeatureKind::kLinear)
    throw Error("gamma is for kernel features, not linear ones");
}

// Under any true labels, the share of recorded 1s lies between the rate of false ones and that of kept ones.
void require_possible(const LabelMatrix& labels, LabelNoise noise) {
  const auto ones = static_cast<double>(std::count(labels.values.begin(), labels.values.end(), 1));
  const double cells = ones + static_cast<double>(std::count(labels.values.begin(), labels.values.end(), 0));
  const double share = ones / cells;
  const double margin = 1.5 / std::sqrt(cells);  // at least three standard errors
  if (share > noise.false_alarm - margin && share < 1 - noise.missed + margin) return;
  throw Error(short_number(std::round(100 * share)) +
              "% of the labels are 1, which these rates of wrong labels rule out; give lower ones");
}

void require_learnable(const Dataset& data, const MultiLabelOptions& options) {
  if (options.given > 0 && options.edges == EdgeKind::kPairs && data.labels.columns > kMaxGivenLabels) {
    throw Error("completion weighs every label against every other, so it takes at most " +
                std::to_string(kMaxGivenLabels) + " labels");
  }
  const bool uneven = options.label_noise && options.label_noise->missed != options.label_noise->false_alarm;
  const std::vector<Target>& targets = data.schema.targets;
  const auto classes = std::find_if(targets.begin(), targets.end(),
                                    [](const Target& target) { return target.kind == TargetKind::kClasses; });
  if (classes != targets.end() && uneven)
    throw Error(cite(classes->name) + " has more than two classes, so it takes one rate of wrong labels");
  if (classes == targets.end() && options.label_noise && !options.label_noise->is_none())
    require_possible(data.labels, *options.label_noise);
}

Labelling majority(const Dataset& data) {
  const LabelMatrix& labels = data.labels;
  std::vector<int> lead(labels.columns);
  for (std::size_t row = 0; row < labels.rows; ++row) {
    for (std::size_t label = 0; label < labels.columns; ++label) {
      lead[label] += static_cast<int>(labels(row, label) == 1) - static_cast<int>(labels(row, label) == 0);
    }
  }
  Labelling common;
  for (const int ones_over_zeros : lead) common.push_back(static_cast<Label>(ones_over_zeros > 0));
  for_each_target(data.schema.targets, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kClasses) return;
    const auto leads = std::span(lead).subspan(first, target.width());
    common[first + static_cast<std::size_t>(std::max_element(leads.begin(), leads.end()) - leads.begin())] =
        1;
  });
  return common;
}

}  // namespace

struct MultiLabelTrainer::State {
  void tune() {
    if (!tuner->done()) {
      tuner->step();
      progress.fraction = tuning_share * tuner->fraction();
      return;
    }
    settings = tuner->chosen();
    calibration = tuner->calibration();
    tuner.reset();
    representation.emplace(std::move(data.features), sparse, settings, options);
  }

  void fit() {
    if (!learner) {
      examples.emplace(representation->features(), data, settings, options.seed);
      learner.emplace(examples->problem(indices_below(data.labels.rows), std::move(graph)),
                      label_options(options));
      learner->regularise(settings.lambda, settings.mu);
    }
    learner->step();
    progress.report(learner->convergence(), options.gap, learner->done(), tuning_share);
  }

  Dataset data;
  MultiLabelOptions options;
  bool sparse = false;
  LabelGraph graph;
  std::optional<MultiLabelTuner> tuner;
  double tuning_share = 0;
  MultiLabelSettings settings;
  Calibration calibration;
  std::optional<Representation> representation;
  std::optional<Examples> examples;
  std::optional<LabelLearner> learner;
  Progress progress;
};

MultiLabelTrainer::MultiLabelTrainer(Dataset data, MultiLabelOptions options)
    : state_(std::make_unique<State>()) {
  validate(options);
  State& state = *state_;
  state.data = labelled_rows(std::move(data));
  state.options = std::move(options);
  require_learnable(state.data, state.options);
  state.options.max_rank =
      std::min(state.options.max_rank, std::max(kLeastRank, kKernelCells / state.data.labels.rows));
  state.sparse = state.options.scaling != ScalingKind::kQuantile && is_mostly_zero(state.data.features);
  state.graph = label_graph(state.data, state.options);
  state.tuner.emplace(state.data, state.sparse, state.options);
  state.tuning_share = state.tuner->done() ? 0 : 0.8;
}

MultiLabelTrainer::MultiLabelTrainer(MultiLabelTrainer&&) noexcept = default;
MultiLabelTrainer& MultiLabelTrainer::operator=(MultiLabelTrainer&&) noexcept = default;
MultiLabelTrainer::~MultiLabelTrainer() = default;

void MultiLabelTrainer::step() {
  State& state = *state_;
  if (state.tuner) {
    state.tune();
  } else if (!state.representation->done()) {
    state.representation->step(state.options.parallel);
  } else {
    state.fit();
  }
}

bool MultiLabelTrainer::done() const {
  return state_->progress.stage == Progress::Stage::kDone;
}

const Progress& MultiLabelTrainer::progress() const {
  return state_->progress;
}

MultiLabelModel MultiLabelTrainer::model() const {
  const State& state = *state_;
  if (!state.learner) throw Error("there is no model yet: its settings are still being chosen");
  MultiLabelModel model{state.data.schema,
                        state.options.loss,
                        {state.options.miss_cost},
                        state.settings,
                        state.learner->convergence()};
  LabelWeights learned = state.learner->weights();
  model.given = state.examples->take_given_weights(learned);
  state.representation->express(std::move(learned), model);
  model.calibration = state.calibration;
  model.class_games = true;
  model.majority = majority(state.data);
  return model;
}

MultiLabelModel train(Dataset data, MultiLabelOptions options) {
  MultiLabelTrainer trainer(std::move(data), std::move(options));
  while (!trainer.done()) trainer.step();
  return trainer.model();
}

}  // namespace arcut
