// Trains a table's model: it tunes, fits the logistic regression behind the probabilities, and then the game.
#include <algorithm>
#include <cmath>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/options.hpp"
#include "base/wording.hpp"
#include "features/scaling.hpp"
#include "tasks/tables/tuning.hpp"

namespace arcut {
namespace {

// Kernel features take 4 bytes a row and landmark. Past this many, the rank falls, down to kLeastRank.
constexpr std::size_t kKernelCells = std::size_t{1} << 27U;
constexpr std::size_t kLeastRank = 256;

// Probabilities allow for this many rows, beside the training rows, that could be of any class.
constexpr float kUnseenRows = 0.1F;

constexpr double kTuningShare = 0.8;  // of the progress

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
  const LabelCounts counts(data.labels);
  std::vector<int> lead(data.labels.columns);
  std::transform(counts.ones.begin(), counts.ones.end(), counts.zeros.begin(), lead.begin(), std::minus<>());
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
  // Checks the data and the options.
  void prepare() {
    validate_options(options);
    if (options.label_noise) options.label_noise->validate(options.loss);
    if (options.gamma && options.features == FeatureKind::kLinear)
      throw Error("gamma is for kernel features, not linear ones");
    data = labelled_rows(std::move(data));
    if (own_outcomes.rows > 0) validate_labels(own_outcomes, data.labels.rows, data.labels.columns);
    require_learnable(data, options);
    options.max_rank = std::min(options.max_rank, std::max(kLeastRank, kKernelCells / data.labels.rows));
    graph = label_graph(data, options);
  }

  Steps<> run() {
    const bool sparse = options.scaling != ScalingKind::kQuantile && is_mostly_zero(data.features);
    double tuned_share = 0;
    Steps<Tuned> tuning = tune({data, outcomes(), sparse}, options, tuned_share);
    for (tuning.step(); !tuning.done(); tuning.step()) {
      progress.fraction = kTuningShare * tuned_share;
      co_yield {};
    }
    tuned = tuning.take();

    const MultiLabelSettings& settings = tuned.settings;
    if (!tuned.representation)
      tuned.representation =
          std::make_unique<Representation>(std::move(data.features), sparse, settings, options);
    co_await *tuned.representation;
    if (options.probabilities) logistic = co_await fit_logistic();

    examples.emplace(tuned.representation->features(), data.labels, data.schema.targets, settings,
                     options.seed);
    learner.emplace(examples->problem(indices_below(data.labels.rows), std::move(graph)),
                    ascent_options(options));
    learner->regularise(settings.lambda, settings.mu);
    const double start = progress.fraction;
    while (!learner->done()) {
      learner->step();
      progress.report(learner->convergence(), options.gap, learner->done(), start);
      co_yield {};
    }
  }

  Steps<LogisticWeights> fit_logistic() const {
    const Examples asked(tuned.representation->features(), outcomes(), data.schema.targets,
                         for_logistic(tuned.settings, data), options.seed);
    LogisticRegression regression = asked.logistic({indices_below(outcomes().rows)}, options.parallel);
    co_await regression.solve(tuned.logistic.c);
    LinearWeights learned = regression.weights(0);
    std::optional<GivenWeights> given = asked.take_given_weights(learned);
    learned = tuned.representation->express(std::move(learned));
    LogisticWeights weights{std::move(learned.weights), std::move(learned.intercepts), std::move(given)};
    co_return weights;
  }

  const LabelMatrix& outcomes() const { return own_outcomes.rows > 0 ? own_outcomes : data.labels; }

  MultiLabelModel model() const {
    if (!learner) throw Error("there is no model yet: its settings are still being chosen");
    MultiLabelModel model{
        data.schema, options.loss, {options.miss_cost}, tuned.settings, learner->convergence()};
    tuned.representation->describe(model);
    LinearWeights learned = learner->weights();
    model.given = examples->take_given_weights(learned);
    learned = tuned.representation->express(std::move(learned));
    model.weights = std::move(learned.weights);
    model.intercepts = std::move(learned.intercepts);
    model.edges = learner->edges();
    model.majority = majority(data);
    model.logistic = logistic;
    if (logistic) {
      model.calibration = tuned.logistic.calibration;
      model.calibration.smoothing = kUnseenRows / static_cast<float>(data.labels.rows);
    }
    model.class_games = true;
    return model;
  }

  Dataset data;
  MultiLabelOptions options;
  LabelMatrix own_outcomes;
  LabelGraph graph;
  Tuned tuned;
  std::optional<LogisticWeights> logistic;
  std::optional<Examples> examples;
  std::optional<DualAscent> learner;
  Progress progress;
  Steps<> steps = run();
};

MultiLabelTrainer::MultiLabelTrainer(Dataset data, MultiLabelOptions options, LabelMatrix outcomes)
    : state_(make_hidden<State>(std::move(data), std::move(options), std::move(outcomes))) {
  state_->prepare();
}

void MultiLabelTrainer::step() {
  state_->steps.step();
}

bool MultiLabelTrainer::done() const {
  return state_->progress.stage == Progress::Stage::kDone;
}

const Progress& MultiLabelTrainer::progress() const {
  return state_->progress;
}

MultiLabelModel MultiLabelTrainer::model() const {
  return state_->model();
}

MultiLabelModel train(Dataset data, MultiLabelOptions options) {
  MultiLabelTrainer trainer(std::move(data), std::move(options));
  while (!trainer.done()) trainer.step();
  return trainer.model();
}

}  // namespace arcut
