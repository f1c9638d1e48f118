#include <sys/resource.h>

#include <memory>

#include "arcut/native/thread_pool.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "learning/data.hpp"

namespace arcut::bench {
namespace {

// Twice the data, the weights, and a dual variable a cell, all as 32-bit numbers.
double memory_allowance(const Dataset& data) {
  const FeatureMatrix& features = data.features;
  return 4 * static_cast<double>(2 * (features.values.size() + features.indices.size()) +
                                 (features.columns + features.rows) * data.labels.columns);
}

double peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024 * static_cast<double>(usage.ru_maxrss);
}

double weight_sum(const MultiLabelModel& model) {
  return std::accumulate(model.weights.values.begin(), model.weights.values.end(), 0.0);
}

}  // namespace

// Linear at a given `lambda`; without one, the default search. The data is loaded afresh for each run,
// because a spare copy would count as peak memory.
Job train_job(const Arguments& arguments) {
  struct State {
    ThreadPool pool;
    Split split;
    double allowance = 0;
    MultiLabelModel model;
  };
  const std::shared_ptr<State> state(new State{ThreadPool(arguments.whole("threads"))});
  MultiLabelOptions options{.parallel = state->pool.parallel()};
  if (arguments.has("lambda")) {
    options.features = FeatureKind::kLinear;
    options.scaling = ScalingKind::kNone;
    options.lambda = arguments.number("lambda");
    options.probabilities = false;  // as LIBLINEAR's SVM has none
  }
  if (arguments.has("model") && arguments.text("model") == "svm") {
    options.loss = Loss::kHinge;
    options.edges = EdgeKind::kNone;
  }
  if (arguments.has("missed"))
    options.label_noise = {arguments.number("missed"), arguments.number("false_alarm")};
  if (arguments.has("gap")) options.gap = arguments.number("gap");

  const auto load = [=] {
    state->split = options.lambda ? standardised(load_split(arguments)) : load_split(arguments);
    state->allowance = memory_allowance(state->split.train);
  };
  const auto answers = [=] {
    const MultiLabelModel& model = state->model;
    const Dataset& test = state->split.test;
    LabelMatrix constant = test.labels;
    for (std::size_t row = 0; row < constant.rows; ++row) {
      std::copy(model.majority.begin(), model.majority.end(), constant.row(row).begin());
    }
    return Answers{
        {"peak MB", peak_memory() / 1e6},
        {"allowed MB", state->allowance / 1e6},
        {"test loss", test_loss(predict(model, test.features).labels, test.labels, arguments)},
        {"constant's loss", test_loss(constant, test.labels, arguments)},
        {"passes", model.convergence.iterations},
        {"converged", model.convergence.converged},
        {"sum of weights", weight_sum(model)},
    };
  };
  return {[=] { state->model = train(std::move(state->split.train), options); }, answers, load};
}

}  // namespace arcut::bench
