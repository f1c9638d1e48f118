// The options that train and cv share.
#pragma once

#include <string>

#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "command.hpp"

namespace arcut::cli {

class TrainingOptions {
 public:
  void add_to(Command& command);

  // These throw UsageError for an option that would have no effect.
  MultiLabelOptions for_table(Context& context, const Schema& schema) const;
  GraphOptions for_graphs(Context& context) const;

  std::uint64_t seed() const { return options_.seed; }

 private:
  MultiLabelOptions options_;
  std::string label_vectors_;
};

// What a progress bar says beside a trainer's progress.
std::string activity(const Progress& progress);

// Runs a MultiLabelTrainer or GraphTrainer to its end, as part `part` of `parts` on the bar.
template <class Trainer>
auto train_to_end(Trainer trainer, ProgressBar& bar, std::size_t part = 0, std::size_t parts = 1) {
  while (!trainer.done()) {
    trainer.step();
    const Progress& progress = trainer.progress();
    bar.show((static_cast<double>(part) + progress.fraction) / static_cast<double>(parts),
             activity(progress));
  }
  return trainer.model();
}

}  // namespace arcut::cli
