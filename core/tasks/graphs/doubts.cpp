#include <algorithm>

#include "arcut/tasks/graphs.hpp"
#include "learn/loss.hpp"
#include "tasks/graphs/stored_graph.hpp"

namespace arcut {

std::vector<Doubt> find_doubts(const GraphModel& model, std::span<const GraphExample> examples,
                               std::size_t count, const ParallelFor& parallel) {
  const Target target = target_of(model);
  std::vector<std::vector<Doubt>> by_example(examples.size());
  parallel(examples.size(), [&](std::size_t example) {
    const Labelling& labels = examples[example].labels;
    if (labels.empty()) return;
    Matrix<double> levels(labels.size(), target.width());
    levels.values = predict(model, examples[example]).levels;
    const Labelling& known = examples[example].known;
    LabelMatrix recorded(labels.size(), target.width());
    for (std::size_t node = 0; node < labels.size(); ++node)
      target.set_class(known.empty() || known[node] == kUnknown ? labels[node] : kUnknown,
                       recorded.row(node));
    by_example[example] =
        find_doubts({&target, 1}, levels, label_threshold(model.loss, model.costs), recorded, count);
    for (Doubt& doubt : by_example[example]) {
      doubt.label = std::to_string(doubt.row);
      doubt.row = example;
    }
  });
  std::vector<Doubt> doubts;
  for (const std::vector<Doubt>& some : by_example) doubts.insert(doubts.end(), some.begin(), some.end());
  std::stable_sort(doubts.begin(), doubts.end(),
                   [](const Doubt& a, const Doubt& b) { return a.margin > b.margin; });
  doubts.resize(std::min(count, doubts.size()));
  return doubts;
}

}  // namespace arcut
