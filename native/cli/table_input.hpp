// The options that say how to read a table, and the reading itself.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "arcut/data/encode.hpp"
#include "arcut/graph_example.hpp"
#include "arcut/tasks/model.hpp"
#include "context.hpp"

namespace arcut::cli {

using GraphExamples = std::vector<GraphExample>;

struct TableInput {
  std::string path;
  ReadOptions read;
  ColumnChoice columns;

  // Each of these shows the reader's notes.
  Table table(Context& context) const;
  Table table(Context& context, const Schema& schema) const;  // as the training table was read
  std::variant<Dataset, GraphExamples> training_examples(Context& context) const;
  Dataset training_table(Context& context) const;
  Dataset matching_table(Context& context, const Schema& schema) const;
  GraphExamples graphs(Context& context) const;

  // The columns as typed, with the labels taken from a Mulan XML file where one is named or lies beside the
  // table.
  ColumnChoice chosen_columns(Context& context, const Table& table) const;
};

Model load_model(Context& context, const std::string& path);

}  // namespace arcut::cli
