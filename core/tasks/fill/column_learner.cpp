#include "tasks/fill/column_learner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "arcut/scoring/folds.hpp"
#include "base/wording.hpp"
#include "features/scaling.hpp"
#include "tasks/tables/tuning.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kLeastHidden = 10;     // fewer labels cannot measure an error
constexpr std::size_t kEnoughHidden = 2000;  // no further fold is needed
constexpr std::size_t kFolds = 5;
constexpr std::size_t kLeastTuned = 120;  // fewer labels cannot tell settings apart
constexpr std::size_t kMostTuned = 2000;
constexpr std::size_t kMostTunedForFolds = 300;
constexpr std::size_t kTuningRank = 512;
constexpr std::size_t kKernelCells = 1U << 24U;
constexpr double kClassifierGap = 0.02;
constexpr double kClearDeviations = 2;

// Untuned, the two differ on purpose: the small C suits noisy labels, and the large one clean labels.
constexpr ClassifierSettings kUntunedLinear{FeatureKind::kLinear, 1.6};
constexpr ClassifierSettings kUntunedKernel{FeatureKind::kKernel, 8};

std::vector<std::size_t> labelled_in(const ClassNumbers& known) {
  std::vector<std::size_t> rows = indices_below(known.size());
  std::erase_if(rows, [&](std::size_t row) { return known[row] == kUnknown; });
  return rows;
}

// The only row of a class is never hidden, since its class would vanish.
std::vector<std::vector<std::size_t>> folds_to_hide(const FeatureMatrix& features, const Question& question,
                                                    const Groups& groups, std::uint64_t seed) {
  const std::vector<std::size_t> counts = question.class_counts();
  ClassNumbers classes = question.known;
  for (int& given : classes) {
    if (given != kUnknown && counts[given] < 2) given = kUnknown;
  }
  const std::size_t rows = labelled_in(classes).size();
  if (rows < kLeastHidden) return {};
  auto folds =
      stratified_folds(features, classes, std::max(kFolds, rows / (2 * kEnoughHidden)), seed, groups);
  if (folds.size() < 2) return {};  // all the labelled rows are in one group
  folds.resize(std::min(folds.size(), (kEnoughHidden + folds[0].size() - 1) / folds[0].size()));
  return folds;
}

bool includes(FillFeatures classifiers, FillFeatures one) {
  return classifiers == one || classifiers == FillFeatures::kBlended;
}

MultiLabelOptions classifier_options(FeatureKind kind, std::size_t max_rank, const FillOptions& options) {
  return {.loss = options.loss,
          .features = kind,
          .max_rank = max_rank,
          .landmarks = LandmarkKind::kRows,
          .edges = EdgeKind::kNone,
          .probabilities = false,
          .gap = kClassifierGap,
          .max_passes = 200,
          .seed = options.seed,
          .parallel = options.parallel};
}

// Sets the two errors, and compares them by McNemar's test.
void score(const ClassNumbers& guesses, const ClassNumbers& truths, int commonest, FilledColumn& column) {
  column.validated = truths.size();
  if (truths.empty()) return;
  double errors = 0;
  double constant_errors = 0;
  double differences = 0;
  for (std::size_t k = 0; k < truths.size(); ++k) {
    const bool wrong = guesses[k] != truths[k];
    const bool constant_wrong = commonest != truths[k];
    if (wrong) ++errors;
    if (constant_wrong) ++constant_errors;
    if (wrong != constant_wrong) ++differences;
  }
  column.validation_error = errors / static_cast<double>(truths.size());
  column.constant_error = constant_errors / static_cast<double>(truths.size());
  column.beats_constant = constant_errors - errors > kClearDeviations * std::sqrt(differences);
}

// Turns `levels` into a probability for each class, by a calibration that is fitted to the hidden rows.
Matrix<double> calibrated(const Matrix<float>& levels, const Target& target,
                          const Matrix<float>& hidden_levels, const ClassNumbers& truths) {
  const Calibration calibration = calibrate({&target, 1}, hidden_levels, labels_of({&target, 1}, {truths}));
  const std::size_t first = first_played(target.classes.size());
  Matrix<double> probabilities(levels.rows, target.classes.size());
  for (std::size_t row = 0; row < levels.rows; ++row) {
    const std::span<double> played = probabilities.row(row).subspan(first);
    std::copy(levels.row(row).begin(), levels.row(row).end(), played.begin());
    calibration.apply({&target, 1}, played);
    to_probabilities({&target, 1}, played);
    if (first == 1) probabilities(row, 0) = 1 - played[0];
  }
  return probabilities;
}

}  // namespace

ColumnLearner::ColumnLearner(const View& view, const Question& question, const Groups& groups,
                             const FillOptions& options)
    : view_(view),
      question_(question),
      groups_(groups),
      options_(options),
      classifiers_(view.points().columns == 0 ? FillFeatures::kNone
                                              : options.features.value_or(FillFeatures::kBlended)),
      tuned_(includes(classifiers_, FillFeatures::kKernel) && !options.lambda &&
             labelled_in(question.known).size() >= kLeastTuned),
      folds_(folds_to_hide(view.features(), question, groups, options.seed)),
      weights_(default_weights(view)) {
  if (options.probabilities && folds_.empty()) {
    throw Error("probabilities are calibrated on labelled rows, and the column " +
                cite(question.target.name) + " has fewer than " + std::to_string(kLeastHidden) +
                " that can be hidden");
  }
}

Steps<> ColumnLearner::validate(Progress& progress, double share) {
  std::vector<ClassifierSettings> kernels;  // for the even folds, and for the odd ones
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    if (fold < 2) {
      Rows hidden;
      for (std::size_t other = fold; other < folds_.size(); other += 2)
        hidden.insert(hidden.end(), folds_[other].begin(), folds_[other].end());
      kernels.push_back(co_await choose_kernel(hidden, kMostTunedForFolds));
    }
    evidence_.push_back(co_await gather_evidence(kernels[fold % 2], folds_[fold]));
    guess(evidence_.back(), folds_[fold]);
    progress.fraction += share / static_cast<double>(folds_.size());
    co_yield {};
  }
}

Steps<FilledColumn> ColumnLearner::fill(Progress& progress, double share) {
  const Rows none;
  const ClassifierSettings kernel = co_await choose_kernel(none, kMostTuned);
  progress.fraction += share / 3;
  evidence_.push_back(co_await gather_evidence(kernel, none));
  progress.fraction += share / 3;
  if (!folds_.empty()) {
    SharedLearner learner = weight_learner(hidden_folds(), view_, tuned_, options_);
    while (!learner.done()) {
      learner.step();
      progress.convergence = learner.convergence();
      co_yield {};
    }
    weights_ = learner.weights();
  }

  Answers answers = evidence_.back().answer_rows(weights_, options_.loss);
  levels_ = std::move(answers.levels);
  FilledColumn column{std::move(answers.classes), std::move(answers.scores)};
  column.filled = question_.known.size() - labelled_in(question_.known).size();
  column.graph = view_.graph();
  column.features = classifiers_;
  column.used_links = view_.linked();
  if (options_.probabilities) column.probabilities = probabilities();
  score(guesses_, truths_, question_.commonest_class(), column);
  co_return column;
}

// Tunes the kernel classifier by cross-validation, on a sample of the labelled rows that are not hidden.
Steps<ClassifierSettings> ColumnLearner::choose_kernel(Rows hidden, std::size_t most_rows) const {
  if (!tuned_) co_return kUntunedKernel;
  Rows rows = labelled_in(known_without(hidden));
  Random(options_.seed).shuffle(rows);
  rows.resize(std::min(rows.size(), most_rows));
  Dataset data = examples(view_.features().select(rows), rows);
  data.groups = select_groups(groups_, rows);
  MultiLabelOptions tuning = classifier_options(FeatureKind::kKernel, kTuningRank, options_);
  if (view_.linked()) tuning.scaling = ScalingKind::kNone;  // its features are scaled already
  const TableToTune table{data, data.labels, is_mostly_zero(data.features), /*repeats=*/1};
  double fraction = 0;
  const Tuned tuned = co_await tune(table, tuning, fraction);
  co_return {tuned.settings.features, tuned.game.c, tuned.settings.scaling, tuned.settings.gamma};
}

Steps<MultiLabelModel> ColumnLearner::train_classifier(ClassifierSettings settings, Rows rows) const {
  const auto max_rank = std::clamp<std::size_t>(kKernelCells / rows.size(), 256, 1024);
  MultiLabelOptions fixed = classifier_options(settings.features, max_rank, options_);
  fixed.scaling = settings.scaling;
  fixed.lambda = options_.lambda.value_or(1 / (settings.c * static_cast<double>(rows.size())));
  if (settings.features == FeatureKind::kKernel) fixed.gamma = settings.gamma;
  MultiLabelTrainer trainer(examples(view_.inputs(settings.scaling, rows), rows), std::move(fixed));
  co_await trainer;
  co_return trainer.model();
}

// Makes the node features without the hidden rows' labels: around those rows, or if there are none, for all.
Steps<Evidence> ColumnLearner::gather_evidence(ClassifierSettings kernel, Rows hidden) const {
  const ClassNumbers known = known_without(hidden);
  const Rows rows = labelled_in(known);
  std::vector<MultiLabelModel> classifiers;
  if (includes(classifiers_, FillFeatures::kLinear))
    classifiers.push_back(co_await train_classifier(kUntunedLinear, rows));
  if (includes(classifiers_, FillFeatures::kKernel))
    classifiers.push_back(co_await train_classifier(kernel, rows));
  const auto subgraph = hidden.empty() ? view_.whole() : view_.around(hidden);
  co_return Evidence(view_, subgraph, known, question_.classes(), classifiers, options_.parallel);
}

// Cuts each half of the fold with weights that are learned from the other half.
void ColumnLearner::guess(const Evidence& evidence, const Rows& fold) {
  ClassNumbers classes;
  for (const std::size_t row : fold) classes.push_back(question_.known[row]);
  std::vector<HiddenNodes> halves;
  for (Rows& half : stratified_folds(view_.features().select(fold), classes, 2, options_.seed,
                                     select_groups(groups_, fold))) {
    for (std::size_t& place : half) place = fold[place];
    halves.push_back(hidden_nodes(evidence, half));
  }
  std::vector<Answers> answers(halves.size());
  options_.parallel(halves.size(), [&](std::size_t k) {
    SharedWeights weights = default_weights(view_);
    if (halves.size() > 1) {
      SharedLearner learner = weight_learner({&halves[1 - k], 1}, view_, tuned_, options_);
      while (!learner.done()) learner.step();
      weights = learner.weights();
    }
    // The inverse distances cost a pass over every edge and column, and hardly move the estimate.
    std::fill(weights.edge.begin() + 1, weights.edge.end(), 0);
    answers[k] = evidence.answer_nodes(weights);
  });
  for (std::size_t k = 0; k < halves.size(); ++k) {
    for (const std::size_t node : halves[k].nodes) {
      hidden_rows_.push_back(evidence.subgraph().rows[node]);
      guesses_.push_back(answers[k].classes[node]);
    }
    hidden_levels_.append(answers[k].levels.select(halves[k].nodes));
    truths_.insert(truths_.end(), halves[k].truths.begin(), halves[k].truths.end());
  }
}

ClassNumbers ColumnLearner::known_without(const Rows& hidden) const {
  ClassNumbers known = question_.known;
  for (const std::size_t row : hidden) known[row] = kUnknown;
  return known;
}

HiddenNodes ColumnLearner::hidden_nodes(const Evidence& evidence, const Rows& rows) const {
  std::vector<bool> wanted(question_.known.size());
  for (const std::size_t row : rows) wanted[row] = true;
  HiddenNodes hidden{&evidence};
  const Rows& row_of = evidence.subgraph().rows;
  for (std::size_t node = 0; node < row_of.size(); ++node) {
    if (!wanted[row_of[node]]) continue;
    hidden.nodes.push_back(node);
    hidden.truths.push_back(question_.known[row_of[node]]);
  }
  return hidden;
}

std::vector<HiddenNodes> ColumnLearner::hidden_folds() const {
  std::vector<HiddenNodes> hidden;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold)
    hidden.push_back(hidden_nodes(evidence_[fold], folds_[fold]));
  return hidden;
}

// Pairs the features of some labelled rows with their classes.
Dataset ColumnLearner::examples(FeatureMatrix features, const Rows& rows) const {
  ClassNumbers classes;
  for (const std::size_t row : rows) classes.push_back(question_.known[row]);
  return class_dataset(std::move(features), question_.target, classes);
}

BrierScores ColumnLearner::brier_scores() const {
  if (folds_.empty()) return {};
  Matrix<double> misses = calibrated(hidden_levels_, question_.target, hidden_levels_, truths_);
  BrierScores scores;
  for (std::size_t k = 0; k < truths_.size(); ++k) {
    const std::span<double> miss = misses.row(k);
    miss[truths_[k]] -= 1;
    scores[hidden_rows_[k]] = std::inner_product(miss.begin(), miss.end(), miss.begin(), 0.0);
  }
  return scores;
}

// The folds are cut again with the final weights, which set the scale of the levels.
Matrix<double> ColumnLearner::probabilities() const {
  if (folds_.empty()) return {};
  Matrix<float> hidden_levels;
  ClassNumbers truths;
  for (const HiddenNodes& fold : hidden_folds()) {
    hidden_levels.append(fold.evidence->answer_nodes(weights_).levels.select(fold.nodes));
    truths.insert(truths.end(), fold.truths.begin(), fold.truths.end());
  }
  Matrix<double> found = calibrated(levels_, question_.target, hidden_levels, truths);
  for (const std::size_t row : labelled_in(question_.known)) {
    std::fill(found.row(row).begin(), found.row(row).end(), 0);
    found(row, question_.known[row]) = 1;
  }
  return found;
}

PottsGame ColumnLearner::potts_game() const {
  if (question_.classes() == 2) throw Error("two classes have no Potts game");
  const Subgraph& subgraph = evidence_.back().subgraph();
  PottsGame game = evidence_.back().potts_game(weights_);
  return {subgraph.by_row(game.unary), subgraph.between_rows(std::move(game.edges)), question_.known};
}

Game ColumnLearner::game(std::size_t of_class) const {
  if (of_class < first_played(question_.classes()) || of_class >= question_.classes())
    throw Error("class " + std::to_string(of_class) + " has no game");
  const Subgraph& subgraph = evidence_.back().subgraph();
  Game game = evidence_.back().game(weights_, of_class);
  return {subgraph.by_row(game.unary), subgraph.between_rows(std::move(game.edges)),
          subgraph.by_row(game.known)};
}

}  // namespace arcut::filling
