// The options that train and cv share.
#pragma once

#include <string>

#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "context.hpp"
#include "text.hpp"

namespace arcut::cli {

struct TrainingOptions {
  MultiLabelOptions typed;
  std::string label_vectors;

  // These throw UsageError for an option that would have no effect.
  MultiLabelOptions for_table(Context& context, const Schema& schema) const;
  GraphOptions for_graphs(Context& context) const;
};

// What a progress bar says beside a trainer's progress.
std::string activity(const Progress& progress);

template <class Trainer>
auto train_to_end(Trainer trainer, ProgressBar& bar) {
  while (!trainer.done()) {
    trainer.step();
    bar.show(trainer.progress().fraction, activity(trainer.progress()));
  }
  return trainer.model();
}

}  // namespace arcut::cli
