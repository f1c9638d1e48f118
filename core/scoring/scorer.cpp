#include "scoring/scorer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/scoring/doubts.hpp"
#include "scoring/margins.hpp"

namespace arcut {
namespace {

double ratio(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

bool is_scored(const Answer& answer, std::span<const Label> truth, std::size_t node) {
  return truth[node] != kUnknown && (answer.given.empty() || answer.given[node] == kUnknown);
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

void add_counts(Matrix<std::uint32_t>& sum, const Matrix<std::uint32_t>& part) {
  if (sum.values.empty()) sum = {part.rows, part.columns};
  if (sum.values.size() != part.values.size())
    throw Error("only evaluations of the same classes can be pooled");
  std::transform(part.values.begin(), part.values.end(), sum.values.begin(), sum.values.begin(),
                 std::plus<>());
}

// Adds `part` to `sum`, with its means scaled by the given weights.
void add_means(Evaluation& sum, const Evaluation& part, double by_answer, double by_example) {
  for (const auto mean : {&Evaluation::hamming, &Evaluation::constant_hamming, &Evaluation::expected_hamming,
                          &Evaluation::expected_cost, &Evaluation::bound}) {
    sum.*mean += part.*mean * by_answer;
  }
  if (part.brier) sum.brier = sum.brier.value_or(0) + *part.brier * by_answer;
  sum.subset_accuracy += part.subset_accuracy * by_example;
  sum.examples += part.examples;
  sum.scored += part.scored;
}

// Turns each label's counts and hits into its rates.
void finish_labels(Evaluation& means, const std::vector<double>& hits) {
  double all_hits = 0;
  double all_mentions = 0;
  double mentioned_labels = 0;
  for (std::size_t k = 0; k < means.labels.size(); ++k) {
    LabelScore& label = means.labels[k];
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
}

// Turns each target's numbers of wrong rows into shares.
void finish_targets(Evaluation& means) {
  if (means.targets.empty()) return;
  double scored = 0;
  double wrong = 0;
  double constant_wrong = 0;
  for (TargetScore& target : means.targets) {
    const auto rows = static_cast<double>(target.scored);
    scored += rows;
    wrong += target.error;
    constant_wrong += target.constant_error;
    target.error = ratio(target.error, rows);
    target.constant_error = ratio(target.constant_error, rows);
  }
  means.error = ratio(wrong, scored);
  means.constant_error = ratio(constant_wrong, scored);
}

Evaluation finish(Evaluation sums, const std::vector<double>& hits) {
  Evaluation means{.labels = std::move(sums.labels), .targets = std::move(sums.targets)};
  add_means(means, sums, ratio(1, static_cast<double>(sums.scored)),
            ratio(1, static_cast<double>(sums.examples)));
  finish_labels(means, hits);
  finish_targets(means);
  return means;
}

}  // namespace

Scorer::Scorer(std::span<const Target> targets, Labelling majority, Costs costs)
    : targets_(targets), majority_(std::move(majority)), costs_(costs), tallies_(majority_.size()) {
  for (const Target& target : targets) {
    const bool kept = target.kind == TargetKind::kClasses && target.width() <= kMaxConfusionClasses;
    confusions_.emplace_back(kept ? target.width() : 0, kept ? target.width() : 0);
  }
}

void Scorer::add(const Answer& answer, std::span<const Label> truth) {
  const Evaluation before = sums_;
  for (std::size_t first = 0; first < truth.size();) {
    for (std::size_t t = 0; t < targets_.size(); ++t) {
      const std::size_t end = first + targets_[t].width();
      if (targets_[t].kind != TargetKind::kClasses) {
        for (std::size_t node = first; node < end; ++node) {
          if (is_scored(answer, truth, node)) add_binary(answer, truth[node], node);
        }
      } else if (is_scored(answer, truth, first)) {
        add_class(answer, truth, first, t);
      }
      first = end;
    }
  }
  if (sums_.scored == before.scored) return;
  ++sums_.examples;
  sums_.subset_accuracy += static_cast<double>(sums_.hamming == before.hamming);
  sums_.bound += answer.loss;
}

void Scorer::add_label(const Answer& answer, Label truth, std::size_t node) {
  LabelTally& tally = tallies_[node % tallies_.size()];
  (truth == 1 ? tally.hits : tally.false_alarms) += answer.labels[node];
  const bool has_chances = !answer.probabilities.empty();
  tally.levels[truth].push_back(
      static_cast<float>((has_chances ? answer.probabilities : answer.levels)[node]));
  if (has_chances) sums_.brier = sums_.brier.value_or(0) + std::pow(answer.probabilities[node] - truth, 2);
}

void Scorer::add_binary(const Answer& answer, Label truth, std::size_t node) {
  add_label(answer, truth, node);
  const double wrong = truth == 1 ? 1 - answer.strategy[node] : answer.strategy[node];
  ++sums_.scored;
  sums_.hamming += static_cast<double>(answer.labels[node] != truth);
  sums_.constant_hamming += static_cast<double>(majority_[node % majority_.size()] != truth);
  sums_.expected_hamming += wrong;
  sums_.expected_cost += wrong * costs_.of(static_cast<Label>(1 - truth), truth);
}

void Scorer::add_class(const Answer& answer, std::span<const Label> truth, std::size_t first_node,
                       std::size_t target) {
  const std::size_t classes = targets_[target].width();
  for (std::size_t node = first_node; node < first_node + classes; ++node)
    add_label(answer, static_cast<Label>(truth[node] == 1), node);
  const auto right = static_cast<std::size_t>(targets_[target].class_of(truth.subspan(first_node, classes)));
  const auto said =
      static_cast<std::size_t>(targets_[target].class_of(answer.labels.subspan(first_node, classes)));
  if (right < confusions_[target].rows) ++confusions_[target](right, said);

  // The classes are drawn in proportion to their strategies.
  const std::span<const double> strategy = answer.strategy.subspan(first_node, classes);
  const double total = std::accumulate(strategy.begin(), strategy.end(), 0.0);
  double chance = 0;
  if (right < classes) chance = total > 0 ? strategy[right] / total : 1 / static_cast<double>(classes);
  ++sums_.scored;
  sums_.hamming += static_cast<double>(said != right);
  sums_.expected_hamming += 1 - chance;
  sums_.expected_cost += (1 - chance) * std::min(costs_.miss, costs_.false_alarm);
}

void Scorer::merge(const Scorer& other) {
  add_means(sums_, other.sums_, 1, 1);
  for (std::size_t t = 0; t < confusions_.size(); ++t) add_counts(confusions_[t], other.confusions_[t]);
  for (std::size_t label = 0; label < tallies_.size(); ++label) {
    const LabelTally& part = other.tallies_[label];
    tallies_[label].hits += part.hits;
    tallies_[label].false_alarms += part.false_alarms;
    for (const int truth : {0, 1}) {
      std::vector<float>& levels = tallies_[label].levels[truth];
      levels.insert(levels.end(), part.levels[truth].begin(), part.levels[truth].end());
    }
  }
}

// With numbers of rows in place of shares.
TargetScore Scorer::target_score(std::size_t target, std::size_t first) const {
  const Target& described = targets_[target];
  const auto count = [&](std::size_t label, Label truth) { return tallies_[label].levels[truth].size(); };
  TargetScore score{described.name, described.classes, count(first, 0) + count(first, 1)};
  std::size_t right = 0;
  std::size_t constant_right = 0;
  if (described.kind == TargetKind::kTwoValued) {
    const LabelTally& tally = tallies_[first];
    const std::size_t rejections = count(first, 0) - tally.false_alarms;
    const std::array counts{rejections, tally.false_alarms, count(first, 1) - tally.hits, tally.hits};
    score.confusion = {2, 2};
    std::copy(counts.begin(), counts.end(), score.confusion.values.begin());
    right = rejections + tally.hits;
    constant_right = count(first, majority_[first]);
  } else {
    // A version-1 model marks no class that had under half of the rows. Then these rows decide.
    std::pair<Label, std::size_t> commonest;
    for (std::size_t label = first; label < first + described.width(); ++label) {
      right += tallies_[label].hits;
      commonest = std::max(commonest, {majority_[label], count(label, 1)});
    }
    score.confusion = confusions_[target];
    constant_right = commonest.second;
  }
  score.error = static_cast<double>(score.scored - right);
  score.constant_error = static_cast<double>(score.scored - constant_right);
  return score;
}

Evaluation Scorer::result() {
  if (sums_.scored == 0) throw Error("there is nothing to score: every label is blank, absent or given");
  Evaluation sums = sums_;
  std::vector<double> hits;
  for (std::string& name : label_names(targets_)) {
    LabelTally& tally = tallies_[hits.size()];
    auto& [negatives, positives] = tally.levels;
    sums.labels.push_back({.name = std::move(name),
                           .scored = negatives.size() + positives.size(),
                           .positives = positives.size(),
                           .predicted = tally.hits + tally.false_alarms,
                           .auc = area_under_curve(negatives, positives)});
    hits.push_back(static_cast<double>(tally.hits));
  }
  for_each_target(targets_, [&](const Target& target, std::size_t first) {
    if (target.kind == TargetKind::kTags) return;
    sums.targets.push_back(target_score(static_cast<std::size_t>(&target - targets_.data()), first));
    if (target.kind == TargetKind::kClasses) sums.constant_hamming += sums.targets.back().constant_error;
    if (target.kind == TargetKind::kTwoValued) sums.labels[first].positive = target.classes[1];
  });
  return finish(std::move(sums), hits);
}

Evaluation score(const Scorer& empty, std::size_t examples, const ParallelFor& parallel,
                 const std::function<void(Scorer&, std::size_t)>& add) {
  constexpr std::size_t kMostBatches = 16;  // each has its own confusion matrices
  const std::size_t size = batch_size(examples, 1, kMostBatches);
  std::vector<Scorer> scorers(examples / size + 1, empty);
  for_batches(parallel, examples, size, [&](std::size_t first, std::size_t end) {
    for (std::size_t k = first; k < end; ++k) add(scorers[first / size], k);
  });
  for (const Scorer& part : std::span(scorers).subspan(1)) scorers.front().merge(part);
  return scorers.front().result();
}

Evaluation pool(std::span<const Evaluation> parts) {
  if (parts.empty()) return {};
  Evaluation sums;
  for (const LabelScore& label : parts[0].labels) sums.labels.push_back({label.name, label.positive});
  for (const TargetScore& target : parts[0].targets) sums.targets.push_back({target.name, target.classes});
  std::vector<double> hits(sums.labels.size());
  std::vector<double> ranked_parts(sums.labels.size());
  for (const Evaluation& part : parts) {
    if (part.labels.size() != sums.labels.size() || part.targets.size() != sums.targets.size())
      throw Error("only evaluations of the same labels can be pooled");
    add_means(sums, part, static_cast<double>(part.scored), static_cast<double>(part.examples));
    for (std::size_t k = 0; k < sums.labels.size(); ++k) {
      const LabelScore& label = part.labels[k];
      LabelScore& sum = sums.labels[k];
      sum.scored += label.scored;
      sum.positives += label.positives;
      sum.predicted += label.predicted;
      hits[k] += std::round(label.recall * static_cast<double>(label.positives));
      if (!label.auc) continue;
      ++ranked_parts[k];
      const double mean = sum.auc.value_or(0);
      sum.auc = mean + (*label.auc - mean) / ranked_parts[k];
    }
    for (std::size_t t = 0; t < sums.targets.size(); ++t) {
      const TargetScore& target = part.targets[t];
      TargetScore& sum = sums.targets[t];
      sum.scored += target.scored;
      sum.error += std::round(target.error * static_cast<double>(target.scored));
      sum.constant_error += std::round(target.constant_error * static_cast<double>(target.scored));
      add_counts(sum.confusion, target.confusion);
    }
  }
  return finish(std::move(sums), hits);
}

std::vector<Doubt> find_doubts(std::span<const Target> targets, const Matrix<double>& levels,
                               double threshold, const LabelMatrix& recorded, std::size_t count) {
  const std::vector<Target> apart = with_tags_apart(targets);
  validate_labels(recorded, levels.rows, levels.columns);
  std::vector<Margin> wrong;
  for_each_margin(apart, levels, threshold, recorded, [&](const Margin& margin) {
    if (margin.answer != margin.recorded) wrong.push_back(margin);
  });
  std::stable_sort(wrong.begin(), wrong.end(),
                   [](const Margin& a, const Margin& b) { return a.for_recorded < b.for_recorded; });
  std::vector<Doubt> doubts;
  for (const Margin& margin : std::span(wrong).first(std::min(count, wrong.size()))) {
    const Target& target = *margin.target;
    doubts.push_back({margin.row, target.name, target.classes[margin.recorded], target.classes[margin.answer],
                      -margin.for_recorded});
  }
  return doubts;
}

}  // namespace arcut
