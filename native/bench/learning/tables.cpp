#include <memory>
#include <numeric>

#include "arcut/data/encode.hpp"
#include "arcut/native/files.hpp"
#include "arcut/tasks/fill.hpp"
#include "job.hpp"

namespace arcut::bench {
namespace {

// From the disk to features and labels.
Job read_job(const Arguments& arguments) {
  const auto data = std::make_shared<Dataset>();
  const auto run = [=] {
    const std::string& path = arguments.text("file");
    Notes notes;
    *data = training_data(read_table(read_file(path), path), {{arguments.text("labels")}}, notes);
  };
  const auto answers = [=] {
    const auto sum = [](const auto& values) { return std::accumulate(values.begin(), values.end(), 0.0); };
    return Answers{{"rows", data->features.rows},
                   {"sum", sum(data->features.values) + sum(data->labels.values)}};
  };
  return {run, answers, [=] { *data = {}; }};
}

// Fills the column "class" and scores it against "truth".
Job fill_job(const Arguments& arguments) {
  struct State {
    Dataset data;
    ClassNumbers truth;
    FilledColumn filled;
  };
  const std::string& path = arguments.text("file");
  Notes notes;
  const Dataset both = class_data(read_table(read_file(path), path), {{"class", "truth"}}, notes);
  const std::vector<ClassNumbers> classes = classes_of(both.schema.targets, both.labels);
  const auto state = std::make_shared<State>(
      State{class_dataset(both.features, both.schema.targets[0], classes[0]), classes[1]});
  const FillOptions options{.graph = FillGraph::kNeighbours, .features = FillFeatures::kNone};

  const auto answers = [=] {
    const std::vector<int>& truth = state->truth;
    const double wrong = std::inner_product(truth.begin(), truth.end(), state->filled.of_row.begin(), 0.0,
                                            std::plus<>(), std::not_equal_to<>());
    return Answers{{"error", wrong / static_cast<double>(state->filled.filled)}};
  };
  return {[=] { state->filled = fill(state->data, options).front(); }, answers};
}

const bool kOffered = offer({{"read arcut", read_job}, {"fill arcut", fill_job}});

}  // namespace
}  // namespace arcut::bench
