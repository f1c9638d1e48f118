#include "tasks/tables/training.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/options.hpp"
#include "base/wording.hpp"
#include "features/scaling.hpp"

namespace arcut {
namespace {

// Kernel features take 4 bytes a row and landmark. Past this many, the rank falls, down to kLeastRank.
constexpr std::size_t kKernelCells = std::size_t{1} << 27U;
constexpr std::size_t kLeastRank = 256;

// Probabilities allow for this many rows, beside the training rows, that could be of any class.
constexpr float kUnseenRows = 0.1F;

constexpr double kTuningShare = 0.8;  // of the progress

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

TableTraining::TableTraining(Dataset data, MultiLabelOptions options, LabelMatrix outcomes)
    : options_(std::move(options)), outcomes_(std::move(outcomes)) {
  validate(options_);
  data_ = labelled_rows(std::move(data));
  require_learnable(data_, options_);
  options_.max_rank = std::min(options_.max_rank, std::max(kLeastRank, kKernelCells / data_.labels.rows));
  graph_ = label_graph(data_, options_);
}

Steps<> TableTraining::run() {
  const LabelMatrix& outcomes = outcomes_.rows > 0 ? outcomes_ : data_.labels;
  const bool sparse = options_.scaling != ScalingKind::kQuantile && is_mostly_zero(data_.features);
  double tuned_share = 0;
  Steps<Tuned> tuning = tune({data_, outcomes, sparse}, options_, tuned_share);
  for (tuning.step(); !tuning.done(); tuning.step()) {
    progress_.fraction = kTuningShare * tuned_share;
    co_yield {};
  }
  tuned_ = tuning.take();

  const MultiLabelSettings& settings = tuned_.settings;
  if (!tuned_.representation)
    tuned_.representation =
        std::make_unique<Representation>(std::move(data_.features), sparse, settings, options_);
  co_await *tuned_.representation;
  if (options_.probabilities) logistic_ = co_await fit_logistic(outcomes);

  examples_.emplace(tuned_.representation->features(), data_.labels, data_.schema.targets, settings,
                    options_.seed);
  learner_.emplace(examples_->problem(indices_below(data_.labels.rows), std::move(graph_)),
                   ascent_options(options_));
  learner_->regularise(settings.lambda, settings.mu);
  const double start = progress_.fraction;
  while (!learner_->done()) {
    learner_->step();
    progress_.report(learner_->convergence(), options_.gap, learner_->done(), start);
    co_yield {};
  }
}

Steps<LogisticWeights> TableTraining::fit_logistic(const LabelMatrix& outcomes) const {
  const Examples examples(tuned_.representation->features(), outcomes, data_.schema.targets,
                          for_logistic(tuned_.settings, data_), options_.seed);
  LogisticRegression regression = examples.logistic({indices_below(outcomes.rows)}, options_.parallel);
  co_await regression.solve(tuned_.logistic.c);
  LinearWeights learned = regression.weights(0);
  std::optional<GivenWeights> given = examples.take_given_weights(learned);
  learned = tuned_.representation->express(std::move(learned));
  LogisticWeights weights{std::move(learned.weights), std::move(learned.intercepts), std::move(given)};
  co_return weights;
}

MultiLabelModel TableTraining::model() const {
  if (!learner_) throw Error("there is no model yet: its settings are still being chosen");
  MultiLabelModel model{
      data_.schema, options_.loss, {options_.miss_cost}, tuned_.settings, learner_->convergence()};
  tuned_.representation->describe(model);
  LinearWeights learned = learner_->weights();
  model.given = examples_->take_given_weights(learned);
  learned = tuned_.representation->express(std::move(learned));
  model.weights = std::move(learned.weights);
  model.intercepts = std::move(learned.intercepts);
  model.edges = learner_->edges();
  model.majority = majority(data_);
  model.logistic = logistic_;
  if (logistic_) {
    model.calibration = tuned_.logistic.calibration;
    model.calibration.smoothing = kUnseenRows / static_cast<float>(data_.labels.rows);
  }
  model.class_games = true;
  return model;
}

struct MultiLabelTrainer::State : TableTraining {
  using TableTraining::TableTraining;
};

MultiLabelTrainer::MultiLabelTrainer(Dataset data, MultiLabelOptions options)
    : state_(std::make_unique<State>(std::move(data), std::move(options))) {}

MultiLabelTrainer::MultiLabelTrainer(MultiLabelTrainer&&) noexcept = default;
MultiLabelTrainer& MultiLabelTrainer::operator=(MultiLabelTrainer&&) noexcept = default;
MultiLabelTrainer::~MultiLabelTrainer() = default;

void MultiLabelTrainer::step() {
  state_->step();
}

bool MultiLabelTrainer::done() const {
  return state_->done();
}

const Progress& MultiLabelTrainer::progress() const {
  return state_->progress();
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
