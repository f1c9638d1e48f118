#include "learn/tuned_learner.hpp"

#include <algorithm>
#include <numeric>

namespace arcut {
namespace {

constexpr std::size_t kFolds = 3;

// The labels that each fold holds out. Examples stay whole, unless one would outweigh all the others.
std::vector<std::vector<std::size_t>> deal(const std::vector<std::size_t>& labels_of_example) {
  const std::size_t labels = std::reduce(labels_of_example.begin(), labels_of_example.end());
  const bool is_whole = 2 * *std::max_element(labels_of_example.begin(), labels_of_example.end()) < labels;
  std::vector<std::vector<std::size_t>> folds(kFolds);
  const auto is_smaller = [](const auto& a, const auto& b) { return a.size() < b.size(); };
  if (is_whole) {
    std::size_t label = 0;
    for (const std::size_t count : labels_of_example) {
      std::vector<std::size_t>& smallest = *std::min_element(folds.begin(), folds.end(), is_smaller);
      for (std::size_t k = 0; k < count; ++k) smallest.push_back(label++);
    }
  } else {
    // Runs of nodes, since neighbours tend to be numbered alike and a fold should keep their edges.
    const std::size_t run = std::max<std::size_t>(labels / (4 * kFolds), 1);
    for (std::size_t label = 0; label < labels; ++label) folds[label / run % kFolds].push_back(label);
  }
  return folds;
}

}  // namespace

TunedLearner::TunedLearner(TunedProblem problem)
    : problem_(std::move(problem)),
      whole_(problem_.loss({})),
      weights_(problem_.regulariser(1).centre.size()),
      lambda_(problem_.lambda.value_or(guess_lambda(whole_.recorded.size(), weights_))),
      is_tuning_(!problem_.lambda && is_worth_tuning(whole_.recorded.size(), weights_)),
      fit_(fresh_fit()) {}

NoiseSearch TunedLearner::fresh_fit() const {
  return {whole_, problem_.regulariser(lambda_), problem_.noise, problem_.gap, problem_.max_iterations};
}

LambdaSearch TunedLearner::fresh_lambda_search() const {
  std::vector<LossFold> folds;
  for (const std::vector<std::size_t>& held_out : deal(problem_.labels_of_example))
    folds.push_back({problem_.loss(held_out), held_out});
  return {whole_, std::move(folds), problem_.regulariser, fit_.noise(), problem_.max_iterations};
}

void TunedLearner::step() {
  if (!fit_.done() || !is_tuning_) {
    fit_.step();
    return;
  }
  if (!lambda_search_) lambda_search_ = fresh_lambda_search();
  lambda_search_->step();
  if (!lambda_search_->done()) return;
  if (lambda_search_->lambda() != lambda_) {
    lambda_ = lambda_search_->lambda();
    fit_ = fresh_fit();
  }
  lambda_search_.reset();
  is_tuning_ = false;
}

}  // namespace arcut
