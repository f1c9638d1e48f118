#include <numeric>

#include "arcut/native/thread_pool.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "learning/data.hpp"

namespace arcut::bench {
namespace {

// Linear at a given `lambda`; without one, the default search. Training consumes its rows, so each run gets
// a copy.
Job train_job(const Arguments& arguments) {
  struct State {
    ThreadPool pool;
    Split split;
    Dataset rows;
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
  if (arguments.has("hinge")) {
    options.loss = Loss::kHinge;
    options.edges = EdgeKind::kNone;
  }
  if (arguments.has("missed"))
    options.label_noise = {arguments.number("missed"), arguments.number("false_alarm")};
  if (arguments.has("gap")) options.gap = arguments.number("gap");

  state->split = options.lambda ? standardised(load_split(arguments)) : load_split(arguments);
  const auto answers = [=] {
    const MultiLabelModel& model = state->model;
    const Dataset& test = state->split.test;
    return Answers{
        {"test loss", test_loss(predict(model, test.features).labels, test.labels, arguments)},
        {"converged", model.convergence.converged},
        {"sum of weights", std::accumulate(model.weights.values.begin(), model.weights.values.end(), 0.0)},
    };
  };
  return {[=] { state->model = train(std::move(state->rows), options); }, answers,
          [=] { state->rows = state->split.train; }};
}

const bool kOffered = offer({{"train arcut", train_job}});

}  // namespace
}  // namespace arcut::bench
