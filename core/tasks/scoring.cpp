#include "tasks/scoring.hpp"

#include <algorithm>

#include "arcut/error.hpp"

namespace arcut {
namespace {

double ratio(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

// The chance that a positive lies above a negative; a tie counts half.
std::optional<double> area_under_curve(std::vector<float>& negatives, const std::vector<float>& positives) {
  if (negatives.empty() || positives.empty()) return std::nullopt;
  std::sort(negatives.begin(), negatives.end());
  double wins = 0;
  for (const float level : positives) {
    const auto [first, last] = std::equal_range(negatives.begin(), negatives.end(), level);
    wins += static_cast<double>(first - negatives.begin()) + static_cast<double>(last - first) / 2;
  }
  return wins / static_cast<double>(negatives.size()) / static_cast<double>(positives.size());
}

// Adds `part` to `sum`, with its means scaled by the given weights.
void add_means(Evaluation& sum, const Evaluation& part, double by_node, double by_example) {
  for (const auto mean : {&Evaluation::hamming, &Evaluation::constant_hamming, &Evaluation::expected_hamming,
                          &Evaluation::expected_cost, &Evaluation::bound}) {
    sum.*mean += part.*mean * by_node;
  }
  sum.subset_accuracy += part.subset_accuracy * by_example;
  sum.examples += part.examples;
  sum.scored += part.scored;
}

// Turns sums into means, and each label's counts and hits into its rates.
Evaluation finish(const Evaluation& sums, std::vector<LabelScore> labels, const std::vector<double>& hits) {
  Evaluation means;
  add_means(means, sums, ratio(1, static_cast<double>(sums.scored)),
            ratio(1, static_cast<double>(sums.examples)));
  double all_hits = 0;
  double all_mentions = 0;
  double mentioned_labels = 0;
  for (std::size_t k = 0; k < labels.size(); ++k) {
    LabelScore& label = labels[k];
    const auto mentions = static_cast<double>(label.positives + label.predicted);
    label.hamming = ratio(mentions - 2 * hits[k], static_cast<double>(label.scored));
    label.precision = ratio(hits[k], static_cast<double>(label.predicted));
    label.recall = ratio(hits[k], static_cast<double>(label.positives));
    label.f1 = ratio(2 * hits[k], mentions);
    means.macro_f1 += label.f1;
    mentioned_labels += static_cast<double>(mentions > 0);
    all_hits += hits[k];
    all_mentions += mentions;
  }
  means.macro_f1 = ratio(means.macro_f1, mentioned_labels);
  means.micro_f1 = ratio(2 * all_hits, all_mentions);
  means.labels = std::move(labels);
  return means;
}

}  // namespace

const GameSolution& Predictor::play(const Game& game) {
  if (loss_ == Loss::kArc) {
    cuts_.solve(game, solution_);
  } else {
    label(game, solution_.prediction);
    solution_.predictor.assign(solution_.prediction.begin(), solution_.prediction.end());
  }
  return solution_;
}

Scorer::Scorer(Loss loss, Labelling majority)
    : loss_(loss), majority_(std::move(majority)), predictor_(loss), tallies_(majority_.size()) {}

void Scorer::add(Game game, std::span<const Label> answers) {
  const GameSolution& played = predictor_.play(game);
  level_solver_.solve(game, {}, LevelSolver::kAllBands);
  const std::size_t scored_before = sums_.scored;
  const double errors_before = sums_.hamming;
  // The bound holds for any filling of the blanks, less the cost on them; the prediction fills them best.
  Labelling truth = played.prediction;
  double cost_on_blanks = 0;
  for (std::size_t node = 0; node < truth.size(); ++node) {
    if (!game.is_free(node)) continue;
    const Label said = played.prediction[node];
    const Label answer = answers[node] == kUnknown ? said : answers[node];
    const double wrong = answer == 1 ? 1 - played.predictor[node] : played.predictor[node];
    const double cost = wrong * game.costs.of(static_cast<Label>(1 - answer), answer);
    if (answers[node] == kUnknown) {
      cost_on_blanks += cost;
      continue;
    }
    truth[node] = answer;
    const std::size_t label = tallies_.size() == 1 ? 0 : node;
    ++sums_.scored;
    sums_.hamming += static_cast<double>(said != answer);
    sums_.constant_hamming += static_cast<double>(majority_[label] != answer);
    sums_.expected_hamming += wrong;
    sums_.expected_cost += cost;
    (answer == 1 ? tallies_[label].hits : tallies_[label].false_alarms) += said;
    tallies_[label].levels[answer].push_back(static_cast<float>(level_solver_.levels()[node]));
  }
  if (sums_.scored == scored_before) return;
  ++sums_.examples;
  sums_.subset_accuracy += static_cast<double>(sums_.hamming == errors_before);
  const double loss = loss_ == Loss::kArc ? std::max(played.value - potential(game, truth), 0.0)
                                          : loss_solver_.solve(loss_, game, truth).loss;
  sums_.bound += loss - cost_on_blanks;
}

void Scorer::merge(const Scorer& other) {
  add_means(sums_, other.sums_, 1, 1);
  for (std::size_t label = 0; label < tallies_.size(); ++label) {
    const Tally& part = other.tallies_[label];
    tallies_[label].hits += part.hits;
    tallies_[label].false_alarms += part.false_alarms;
    for (const int answer : {0, 1}) {
      std::vector<float>& levels = tallies_[label].levels[answer];
      levels.insert(levels.end(), part.levels[answer].begin(), part.levels[answer].end());
    }
  }
}

Evaluation Scorer::result(const std::vector<std::string>& names) {
  if (sums_.scored == 0) throw Error("there is nothing to score: every label is blank, absent or given");
  std::vector<LabelScore> labels(tallies_.size());
  std::vector<double> hits;
  for (std::size_t k = 0; k < labels.size(); ++k) {
    auto& [negatives, positives] = tallies_[k].levels;
    labels[k].name = names[k];
    labels[k].scored = negatives.size() + positives.size();
    labels[k].positives = positives.size();
    labels[k].predicted = tallies_[k].hits + tallies_[k].false_alarms;
    labels[k].auc = area_under_curve(negatives, positives);
    hits.push_back(static_cast<double>(tallies_[k].hits));
  }
  return finish(sums_, std::move(labels), hits);
}

Evaluation score(Loss loss, const Labelling& majority, const std::vector<std::string>& names,
                 std::size_t examples, const ParallelFor& parallel,
                 const std::function<void(Scorer&, std::size_t)>& add) {
  constexpr std::size_t kJobs = 16;  // whatever the thread count, so that sums round alike
  std::vector<Scorer> scorers(std::clamp<std::size_t>(examples, 1, kJobs), Scorer(loss, majority));
  parallel(scorers.size(), [&](std::size_t job) {
    for (std::size_t k = job; k < examples; k += scorers.size()) add(scorers[job], k);
  });
  for (std::size_t job = 1; job < scorers.size(); ++job) scorers.front().merge(scorers[job]);
  return scorers.front().result(names);
}

Evaluation pool(std::span<const Evaluation> parts) {
  Evaluation sums;
  std::vector<LabelScore> labels(parts.empty() ? 0 : parts.front().labels.size());
  std::vector<double> hits(labels.size());
  std::vector<double> ranked_parts(labels.size());
  for (const Evaluation& part : parts) {
    if (part.labels.size() != labels.size()) throw Error("only evaluations of the same labels can be pooled");
    add_means(sums, part, static_cast<double>(part.scored), static_cast<double>(part.examples));
    for (std::size_t k = 0; k < labels.size(); ++k) {
      const LabelScore& label = part.labels[k];
      labels[k].name = label.name;
      labels[k].scored += label.scored;
      labels[k].positives += label.positives;
      labels[k].predicted += label.predicted;
      hits[k] += std::round(label.recall * static_cast<double>(label.positives));
      if (!label.auc) continue;
      const double mean = labels[k].auc.value_or(0);
      labels[k].auc = mean + (*label.auc - mean) / ++ranked_parts[k];
    }
  }
  return finish(sums, std::move(labels), hits);
}

}  // namespace arcut
