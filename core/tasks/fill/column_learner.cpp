#include "tasks/fill/column_learner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "arcut/scoring/folds.hpp"
#include "base/wording.hpp"
#include "tasks/fill/cut.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kLeastHidden = 10;     // fewer say nothing
constexpr std::size_t kEnoughHidden = 2000;  // no further fold is needed
constexpr std::size_t kFolds = 5;
constexpr std::size_t kLeastTuned = 120;  // fewer labels cannot tell settings apart
constexpr std::size_t kMostTuned = 2000;
constexpr std::size_t kMostTunedForFolds = 300;
constexpr double kClearDeviations = 2;

// The only row of a class is never hidden, since its class would vanish.
std::vector<std::vector<std::size_t>> folds_to_hide(const FeatureMatrix& features, const ClassColumn& target,
                                                    const Groups& groups, std::uint64_t seed) {
  const std::vector<std::size_t> counts = class_counts(target);
  std::vector<int> classes = target.of_row;
  for (int& given : classes) {
    if (given != ClassColumn::kBlank && counts[given] < 2) given = ClassColumn::kBlank;
  }
  const std::size_t rows = labelled_in(classes).size();
  if (rows < kLeastHidden) return {};
  auto folds =
      stratified_folds(features, classes, std::max(kFolds, rows / (2 * kEnoughHidden)), seed, groups);
  if (folds.size() < 2) return {};  // all the labelled rows are in one group
  folds.resize(std::min(folds.size(), (kEnoughHidden + folds[0].size() - 1) / folds[0].size()));
  return folds;
}

// Sets the two errors, and compares them by McNemar's test.
void score(std::span<const int> guesses, std::span<const int> answers, int commonest, FilledColumn& column) {
  column.validated = answers.size();
  if (answers.empty()) return;
  double errors = 0;
  double constant_errors = 0;
  double differences = 0;
  for (std::size_t k = 0; k < answers.size(); ++k) {
    const bool wrong = guesses[k] != answers[k];
    const bool constant_wrong = commonest != answers[k];
    if (wrong) ++errors;
    if (constant_wrong) ++constant_errors;
    if (wrong != constant_wrong) ++differences;
  }
  column.validation_error = errors / static_cast<double>(answers.size());
  column.constant_error = constant_errors / static_cast<double>(answers.size());
  column.beats_constant = constant_errors - errors > kClearDeviations * std::sqrt(differences);
}

bool uses(const View& view, FillFeatures classifier) {
  return view.classifiers == classifier || view.classifiers == FillFeatures::kBlended;
}

Calibration calibration_of(const Target& target, const Matrix<float>& levels, std::span<const int> answers) {
  return calibrate({&target, 1}, levels, labels_of(target, answers));
}

// A column for each class.
Matrix<double> probabilities_of(const Target& target, const Calibration& calibration,
                                const Matrix<float>& levels) {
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

ColumnLearner::ColumnLearner(const View& view, ClassColumn target, const Groups& groups,
                             const FillOptions& options)
    : view_(view),
      features_(*view.features),
      graph_(view.graph),
      groups_(groups),
      options_(options),
      model_{std::move(target), view.kind},
      folds_(folds_to_hide(features_, model_.target, groups, options.seed)) {
  if (options.probabilities && folds_.empty()) {
    throw Error("probabilities are calibrated on labelled rows, and the column " + cite(model_.target.name) +
                " has fewer than " + std::to_string(kLeastHidden) + " that can be hidden");
  }
  const bool tuned = uses(view, FillFeatures::kKernel) && !options.lambda &&
                     labelled_in(model_.target.of_row).size() >= kLeastTuned;
  if (tuned) plan_fold_tuning();
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    plan_classifiers(fold_kernels_[fold % 2], folds_[fold]);
    stages_.emplace_back([this, fold, tuned] { validate(folds_[fold], tuned); });
  }
  if (!folds_.empty()) stages_.emplace_back([this] { measure_brier_scores(); });
  validating_stages_ = stages_.size();
  if (tuned) stages_.emplace_back([this] { tune(kernel_, {}, kMostTuned); });
  plan_classifiers(kernel_, {});
  stages_.emplace_back([this, tuned] { learn_weights(tuned); });
  stages_.emplace_back([this] { finish(); });
}

void ColumnLearner::plan_fold_tuning() {
  for (std::size_t parity = 0; parity < std::min<std::size_t>(2, folds_.size()); ++parity) {
    Rows hidden;
    for (std::size_t fold = parity; fold < folds_.size(); fold += 2)
      hidden.insert(hidden.end(), folds_[fold].begin(), folds_[fold].end());
    stages_.emplace_back([this, parity, hidden] { tune(fold_kernels_[parity], hidden, kMostTunedForFolds); });
  }
}

void ColumnLearner::plan_classifiers(const ClassifierSettings& kernel, const Rows& hidden) {
  if (uses(view_, FillFeatures::kLinear))
    stages_.emplace_back([this, hidden] { fit(kUntunedLinear, hidden); });
  if (uses(view_, FillFeatures::kKernel))
    stages_.emplace_back([this, &kernel, hidden] { fit(kernel, hidden); });
}

void ColumnLearner::step() {
  if (done()) return;
  stages_[stage_]();
  if (!tuner_ && !trainer_ && !learner_) ++stage_;
}

std::vector<int> ColumnLearner::known_without(const Rows& hidden) const {
  std::vector<int> known = model_.target.of_row;
  for (const std::size_t row : hidden) known[row] = ClassColumn::kBlank;
  return known;
}

HiddenNodes ColumnLearner::hidden_nodes(const Evidence& evidence, std::span<const std::size_t> rows) const {
  std::vector<bool> wanted(features_.rows);
  for (const std::size_t row : rows) wanted[row] = true;
  HiddenNodes hidden{&evidence};
  const Rows& row_of = evidence.subgraph().rows;
  for (std::size_t node = 0; node < row_of.size(); ++node) {
    if (!wanted[row_of[node]]) continue;
    hidden.nodes.push_back(node);
    hidden.answers.push_back(model_.target.of_row[row_of[node]]);
  }
  return hidden;
}

void ColumnLearner::tune(ClassifierSettings& kernel, const Rows& hidden, std::size_t most_rows) {
  if (!tuner_) {
    Rows rows = labelled_in(known_without(hidden));
    Random(options_.seed).shuffle(rows);
    rows.resize(std::min(rows.size(), most_rows));
    const auto scaling = view_.linked ? std::optional(ScalingKind::kNone) : std::nullopt;
    tuner_.emplace(tune_kernel(features_, model_.target, groups_, rows, scaling, options_));
  }
  if (!tuner_->done()) {
    tuner_->step();
    return;
  }
  kernel = tuner_->take();
  tuner_.reset();
}

void ColumnLearner::fit(const ClassifierSettings& settings, const Rows& hidden) {
  if (!trainer_) {
    trainer_ = classifier_trainer(settings, features_, graph_, known_without(hidden), model_.target.classes,
                                  options_);
  }
  trainer_->step();
  if (!trainer_->done()) return;
  model_.classifiers.push_back(trainer_->model());
  trainer_.reset();
}

void ColumnLearner::validate(const Rows& fold, bool tuned) {
  const Evidence& evidence = evidence_.emplace_back(features_, graph_, model_, known_without(fold),
                                                    graph_.around(model_.graph, fold), options_.parallel);
  std::vector<int> classes;
  for (const std::size_t row : fold) classes.push_back(model_.target.of_row[row]);
  std::vector<HiddenNodes> halves;
  for (Rows& half :
       stratified_folds(features_.select(fold), classes, 2, options_.seed, select_groups(groups_, fold))) {
    for (std::size_t& place : half) place = fold[place];
    halves.push_back(hidden_nodes(evidence, half));
  }
  std::vector<Cut> cuts(halves.size());
  options_.parallel(halves.size(), [&](std::size_t k) {
    SharedWeights weights = default_weights(graph_, model_);
    if (halves.size() > 1) {
      SharedLearner learner = weight_learner({&halves[1 - k], 1}, graph_, model_, tuned, options_);
      while (!learner.done()) learner.step();
      weights = learner.weights();
    }
    // The inverse distances cost a pass over every edge and column, and hardly move the estimate.
    std::fill(weights.edge.begin() + 1, weights.edge.end(), 0);
    cuts[k] = cut_nodes(evidence, weights);
  });
  for (std::size_t k = 0; k < halves.size(); ++k) {
    for (const std::size_t node : halves[k].nodes) {
      hidden_rows_.push_back(evidence.subgraph().rows[node]);
      guesses_.push_back(cuts[k].column.of_row[node]);
    }
    levels_.append(cuts[k].levels.select(halves[k].nodes));
    answers_.insert(answers_.end(), halves[k].answers.begin(), halves[k].answers.end());
  }
  model_.classifiers.clear();
}

void ColumnLearner::measure_brier_scores() {
  const Target target = target_of(model_.target);
  Matrix<double> misses = probabilities_of(target, calibration_of(target, levels_, answers_), levels_);
  for (std::size_t k = 0; k < answers_.size(); ++k) {
    const std::span<double> miss = misses.row(k);
    miss[answers_[k]] -= 1;
    brier_scores_[hidden_rows_[k]] = std::inner_product(miss.begin(), miss.end(), miss.begin(), 0.0);
  }
}

void ColumnLearner::learn_weights(bool tuned) {
  if (folds_.empty()) {
    model_.weights = default_weights(graph_, model_);
    return;
  }
  if (!learner_) {
    std::vector<HiddenNodes> hidden;
    for (std::size_t fold = 0; fold < folds_.size(); ++fold)
      hidden.push_back(hidden_nodes(evidence_[fold], folds_[fold]));
    learner_ = weight_learner(hidden, graph_, model_, tuned, options_);
  }
  learner_->step();
  convergence_ = learner_->convergence();
  if (!learner_->done()) return;
  model_.weights = learner_->weights();
  learner_.reset();
}

void ColumnLearner::finish() {
  const Evidence& evidence = evidence_.emplace_back(features_, graph_, model_, model_.target.of_row,
                                                    graph_.whole(model_.graph), options_.parallel);
  Cut cut = cut_rows(evidence, model_.weights, options_.loss);
  result_ = std::move(cut.column);
  levels_ = std::move(cut.levels);
  if (options_.probabilities) result_.probabilities = probabilities();
  result_.used_links = view_.linked;
  result_.graph = model_.graph;
  result_.features = features_of(model_);
  score(guesses_, answers_, commonest_class(model_.target), result_);
}

// The folds are cut again with the final weights, which set the scale of the levels.
Matrix<double> ColumnLearner::probabilities() const {
  if (folds_.empty()) return {};
  Matrix<float> hidden_levels;
  std::vector<int> answers;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    const HiddenNodes hidden = hidden_nodes(evidence_[fold], folds_[fold]);
    hidden_levels.append(cut_nodes(evidence_[fold], model_.weights).levels.select(hidden.nodes));
    answers.insert(answers.end(), hidden.answers.begin(), hidden.answers.end());
  }
  const Target target = target_of(model_.target);
  Matrix<double> found = probabilities_of(target, calibration_of(target, hidden_levels, answers), levels_);
  for (std::size_t row = 0; row < found.rows; ++row) {
    const int given = model_.target.of_row[row];
    if (given == ClassColumn::kBlank) continue;
    std::fill(found.row(row).begin(), found.row(row).end(), 0);
    found(row, given) = 1;
  }
  return found;
}

PottsGame ColumnLearner::potts_game() const {
  const Subgraph& subgraph = evidence_.back().subgraph();
  PottsGame game = evidence_.back().potts_game(model_.weights);
  return {game.unary.select(subgraph.by_row(indices_below(game.nodes()))),
          subgraph.between_rows(std::move(game.edges)), subgraph.by_row(game.known)};
}

Game ColumnLearner::game(std::size_t of_class) const {
  const Subgraph& subgraph = evidence_.back().subgraph();
  Game game = evidence_.back().game(model_.weights, of_class);
  return {subgraph.by_row(game.unary), subgraph.between_rows(std::move(game.edges)),
          subgraph.by_row(game.known)};
}

}  // namespace arcut::filling
