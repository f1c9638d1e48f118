#include "tasks/fill/column_learner.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/scoring/folds.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kLeastHidden = 10;     // fewer say nothing
constexpr std::size_t kEnoughHidden = 2000;  // no further fold is needed
constexpr std::size_t kFolds = 5;

// The prior. Far spreading is near 0 unless the rows fall into clusters, so where nothing can be validated it
// is given the last word.
constexpr std::array<double, kSources> kTrust{0.4, 0.4, 1, 0.25, 0};
constexpr std::array<double, kSources> kBlindTrust{0.4, 3, 0.5, 0.4, 0};
constexpr double kSimilarityPrior = 0.5;
constexpr double kDoubtRows = 4;  // keeps a source that few rows have tested in play
constexpr double kTrustPower = 4;
constexpr double kPriorRows = 40;

// The only row of a class is never hidden, since its class would vanish.
std::vector<std::vector<std::size_t>> folds_to_hide(const FeatureMatrix& features, const ClassColumn& target,
                                                    std::uint64_t seed) {
  const std::vector<std::size_t> counts = class_counts(target);
  std::vector<int> classes = target.of_row;
  for (int& given : classes) {
    if (given != ClassColumn::kBlank && counts[given] < 2) given = ClassColumn::kBlank;
  }
  const std::size_t rows = labelled_in(classes).size();
  if (rows < kLeastHidden) return {};
  auto folds = stratified_folds(features, classes, std::max(kFolds, rows / (2 * kEnoughHidden)), seed);
  folds.resize(std::min(folds.size(), (kEnoughHidden + folds[0].size() - 1) / folds[0].size()));
  return folds;
}

// Whether `challenger` has fewer errors than chance would explain.
bool clearly_beats(const std::vector<bool>& challenger, const std::vector<bool>& holder) {
  double lead = 0;
  double differences = 0;
  for (std::size_t k = 0; k < holder.size(); ++k) {
    lead += static_cast<int>(holder[k]) - static_cast<int>(challenger[k]);
    differences += static_cast<int>(holder[k] != challenger[k]);
  }
  return lead > 1.5 * std::sqrt(differences);
}

}  // namespace

ColumnLearner::ColumnLearner(const FeatureMatrix& features, const TableGraph& graph, ClassColumn target,
                             const FillOptions& options)
    : features_(features),
      graph_(graph),
      options_(options),
      model_{std::move(target), options.graph.value_or(FillGraph::kNeighbours)},
      folds_(folds_to_hide(features, model_.target, options.seed)) {
  const FillFeatures wanted = options.features.value_or(FillFeatures::kBlended);
  const bool both = wanted == FillFeatures::kBlended;
  if (both || wanted == FillFeatures::kLinear) classifiers_.emplace_back(FeatureKind::kLinear, options);
  if (both || wanted == FillFeatures::kKernel) classifiers_.emplace_back(FeatureKind::kKernel, options);

  for (Classifier& classifier : classifiers_) tasks_.emplace_back([&] { return tune(classifier); });
  for (std::size_t fold = 0; fold <= folds_.size(); ++fold) {
    std::vector<int> known = model_.target.of_row;
    for (std::size_t k = 0; fold < folds_.size() && k < folds_[fold].size(); ++k)
      known[folds_[fold][k]] = ClassColumn::kBlank;
    tasks_.emplace_back([this] { return model_.classifiers.clear(), true; });
    for (const Classifier& classifier : classifiers_)
      tasks_.emplace_back([&, known] { return fit(classifier, known); });
    tasks_.emplace_back([this, fold, known] { return gather(fold, known); });
  }
  tasks_.emplace_back([this] { return learn_weights(); });
  for (std::size_t fold = 0; fold < folds_.size(); ++fold)
    tasks_.emplace_back([this, fold] { return validate(fold); });
  tasks_.emplace_back([this] { return finish(); });
  all_tasks_ = tasks_.size();
}

void ColumnLearner::step() {
  if (!done() && tasks_.front()()) tasks_.pop_front();
}

bool ColumnLearner::tune(Classifier& classifier) {
  if (!trainer_) trainer_ = classifier.tuner(features_, model_.target.of_row, model_.target.classes.size());
  if (!trainer_) return true;
  trainer_->step();
  if (trainer_->progress().stage == Progress::Stage::kTuning) return false;
  classifier.adopt(trainer_->model(), model_.target.of_row);
  trainer_.reset();
  return true;
}

bool ColumnLearner::fit(const Classifier& classifier, const std::vector<int>& known) {
  if (!trainer_) trainer_ = classifier.trainer(features_, graph_, known, model_.target.classes.size());
  trainer_->step();
  if (!trainer_->done()) return false;
  model_.classifiers.push_back(trainer_->model());
  trainer_.reset();
  return true;
}

bool ColumnLearner::gather(std::size_t fold, const std::vector<int>& known) {
  evidence_.emplace_back(
      features_, graph_, model_, known,
      fold < folds_.size() ? graph_.around(model_.graph, folds_[fold]) : graph_.whole(model_.graph),
      options_.parallel);
  return true;
}

int ColumnLearner::answer(std::size_t fold, std::size_t node) const {
  return model_.target.of_row[evidence_[fold].patch().rows[node]];
}

std::vector<std::size_t> ColumnLearner::hidden_nodes(std::size_t fold) const {
  const std::vector<int>& known = evidence_[fold].known();
  std::vector<std::size_t> nodes;
  for (std::size_t node = 0; node < known.size(); ++node) {
    if (known[node] != answer(fold, node)) nodes.push_back(node);
  }
  return nodes;
}

// The correlation of each source with the hidden answers.
std::array<double, kIntercept> ColumnLearner::correlations() const {
  struct Sums {
    double x = 0;
    double xx = 0;
    double xy = 0;
  };
  std::array<Sums, kIntercept> sums{};
  double count = 0;
  double ones = 0;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    const Evidence& evidence = evidence_[fold];
    const std::vector<std::size_t> hidden = hidden_nodes(fold);
    for (std::size_t c = first_played(evidence.classes()); c < evidence.classes(); ++c) {
      const Matrix<float> features = evidence.node_features(c, hidden);
      for (std::size_t node = 0; node < features.rows; ++node, ++count) {
        const auto y = static_cast<int>(answer(fold, hidden[node]) == static_cast<int>(c));
        ones += y;
        for (std::size_t source = 0; source < sums.size(); ++source) {
          const double x = features(node, source);
          sums[source] = {sums[source].x + x, sums[source].xx + x * x, sums[source].xy + x * y};
        }
      }
    }
  }
  std::array<double, kIntercept> found{};
  for (std::size_t source = 0; source < sums.size(); ++source) {
    const auto [x, xx, xy] = sums[source];
    const double variances = (count * xx - x * x) * ones * (count - ones);
    if (variances > 0) found[source] = std::clamp((count * xy - x * ones) / std::sqrt(variances), 0.0, 1.0);
  }
  return found;
}

// Edges weigh their similarity, as in Blum and Chawla's mincut. Every source counts, by its ratio of signal
// to noise on the hidden rows: that takes far fewer labels to measure than the weights take to learn
// together.
SharedWeights ColumnLearner::prior() const {
  const auto& trust = folds_.empty() ? kBlindTrust : kTrust;
  SharedWeights weights{{trust.begin(), trust.end()}, std::vector<double>(graph_.edge_features())};
  // Once tuned, the kernel is no rasher than the line.
  if (!model_.classifiers.empty() && model_.classifiers.back().scaling.kind != ScalingKind::kNone) {
    weights.node[kKernelScore] = weights.node[kLinearScore];
  }
  weights.edge[0] = model_.graph == FillGraph::kNeighbours ? kSimilarityPrior : 0;
  if (folds_.empty()) return weights;
  const double doubt = kDoubtRows / static_cast<double>(folds_.size() * folds_[0].size());
  const std::array<double, kIntercept> found = correlations();
  const auto clarity = [&](double correlation) {
    return correlation * correlation / (1.05 - correlation * correlation) + doubt;
  };
  const double best = clarity(*std::max_element(found.begin(), found.end()));
  for (std::size_t source = 0; source < found.size(); ++source) {
    weights.node[source] *= std::pow(clarity(found[source]) / best, kTrustPower);
  }
  return weights;
}

// A game for each fold and class, on the hidden rows and the labelled rows that they touch.
std::vector<SharedExample> ColumnLearner::hidden_examples() const {
  std::vector<SharedExample> examples;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    const Evidence& evidence = evidence_[fold];
    const auto part = std::make_shared<Patch>();
    std::vector<std::size_t> nodes;
    std::vector<int> answered;
    std::vector<int> known;
    std::vector<int> taken_as(evidence.known().size(), -1);
    const auto take = [&](std::size_t node) {
      if (taken_as[node] < 0) {
        taken_as[node] = static_cast<int>(nodes.size());
        nodes.push_back(node);
        part->rows.push_back(evidence.patch().rows[node]);
        answered.push_back(answer(fold, node));
        known.push_back(evidence.known()[node]);
      }
      return taken_as[node];
    };
    for (const std::size_t node : hidden_nodes(fold)) take(node);
    for (const auto& [a, b, weight] : evidence.patch().edges) {
      const bool both_answered = answer(fold, a) >= 0 && answer(fold, b) >= 0;
      if (both_answered && (evidence.known()[a] < 0 || evidence.known()[b] < 0))
        part->edges.push_back({take(a), take(b), weight});
    }
    for (std::size_t c = first_played(evidence.classes()); c < evidence.classes(); ++c) {
      examples.push_back({graph_.with_features(model_.graph, part, evidence.node_features(c, nodes)),
                          one_against_rest(answered, c), one_against_rest(known, c)});
    }
  }
  return examples;
}

bool ColumnLearner::learn_weights() {
  const SharedWeights believed = prior();
  if (folds_.empty()) {
    candidates_.push_back({believed});
    return true;
  }
  if (!learner_) {
    // The prior counts for a fixed number of rows, so the labels outweigh it as they grow in number.
    const std::size_t classes = model_.target.classes.size();
    const auto hidden =
        static_cast<double>(folds_.size() * folds_[0].size() * (classes - first_played(classes)));
    learner_.emplace(hidden_examples(), believed,
                     SharedOptions{.loss = options_.loss,
                                   .lambda = kPriorRows / hidden,
                                   .mu = kPriorRows / hidden,
                                   .edge_prior = believed.edge,
                                   .gap = 1e-2,
                                   .max_iterations = 100,
                                   .parallel = options_.parallel,
                                   .node_prior = believed.node});
  }
  learner_->step();
  convergence_ = learner_->convergence();
  if (!learner_->done()) return false;

  // Blank rows took no part above, yet they carry most edges. So the edges' strength is tried with them.
  for (const double strength : {1.0, 0.0, 4.0}) {
    candidates_.push_back({learner_->weights()});
    for (double& weight : candidates_.back().weights.edge) weight *= strength;
    if (model_.graph == FillGraph::kNone) break;
  }
  learner_.reset();
  return true;
}

bool ColumnLearner::validate(std::size_t fold) {
  const std::vector<std::size_t> hidden = hidden_nodes(fold);
  options_.parallel(candidates_.size(), [&](std::size_t k) {
    Candidate& candidate = candidates_[k];
    const FilledColumn guessed = decide(evidence_[fold], candidate.weights, std::nullopt, options_.parallel);
    for (const std::size_t node : hidden)
      candidate.wrong.push_back(guessed.of_row[node] != answer(fold, node));
  });
  return true;
}

bool ColumnLearner::finish() {
  const Candidate* best = &candidates_.front();
  for (const Candidate& candidate : candidates_) {
    if (clearly_beats(candidate.wrong, best->wrong)) best = &candidate;
  }
  model_.weights = best->weights;
  while (evidence_.size() > 1) evidence_.pop_front();
  result_ = decide_rows(evidence_.back(), model_.weights, options_.loss, options_.parallel);
  result_.graph = model_.graph;
  result_.features = features_of(model_);
  result_.validated = best->wrong.size();
  if (result_.validated == 0) return true;

  const int commonest = commonest_class(model_.target);
  double others = 0;
  for (const std::vector<std::size_t>& fold : folds_) {
    for (const std::size_t row : fold) others += static_cast<int>(model_.target.of_row[row] != commonest);
  }
  const auto validated = static_cast<double>(result_.validated);
  result_.validation_error =
      static_cast<double>(std::count(best->wrong.begin(), best->wrong.end(), true)) / validated;
  result_.constant_error = others / validated;
  return true;
}

Game ColumnLearner::game(std::size_t of_class) const {
  const Patch& patch = evidence_.back().patch();
  Game game = evidence_.back().game(model_.weights, of_class);
  return {patch.by_row(game.unary), patch.between_rows(std::move(game.edges)), patch.by_row(game.known)};
}

}  // namespace arcut::filling
