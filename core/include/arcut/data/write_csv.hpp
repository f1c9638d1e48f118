// Writing CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "arcut/data/table.hpp"
#include "arcut/dataset.hpp"

namespace arcut {

// Predicted labels as CSV, with a row for each example and the `kept` columns first. A target has one column
// of class names under its own name; tags have a column of 0 and 1 each. Throws Error if the sizes do not
// fit.
std::string write_predictions(const Schema& schema, const LabelMatrix& labels,
                              std::span<const TextColumn> kept = {});

// Scores as CSV, with a column for each label, under the names of `label_names`.
std::string write_predictions(const Schema& schema, const Matrix<double>& scores,
                              std::span<const TextColumn> kept = {});

// Probabilities as CSV, with a column for each label, under the names of `probability_names`.
std::string write_probabilities(const Schema& schema, const Matrix<double>& probabilities,
                                std::span<const TextColumn> kept = {});

// A name for each label: NAME for a two-valued target or a tag, and NAME=CLASS for each of several classes.
std::vector<std::string> probability_names(std::span<const Target> targets);

// New text for some cells of one column.
struct ColumnEdit {
  std::size_t column = 0;          // from 0
  std::vector<std::string> cells;  // one a row; an empty one leaves the cell as it is
};

// A column of text or numbers to add to a table.
struct NewColumn {
  std::string name;
  // One a row. Numbers take the table's decimal mark, and NaN is blank.
  std::variant<std::vector<std::string>, std::vector<double>> cells;
};

// CSV of the `kept` columns and then these, which must all be equally long.
std::string write_columns(const std::vector<NewColumn>& columns, std::span<const TextColumn> kept = {});

// The table's own bytes, with some cells replaced and columns appended. Throws Error unless it is CSV.
std::string rewrite_csv(const Table& table, const std::vector<ColumnEdit>& edits,
                        const std::vector<NewColumn>& appended = {});

}  // namespace arcut
