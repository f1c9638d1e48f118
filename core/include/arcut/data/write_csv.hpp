// Writing CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "arcut/data/table.hpp"
#include "arcut/dataset.hpp"

namespace arcut {

// A row for each example, after the `kept` columns. A target has one column of class names under its own
// name; tags have a column of 0 and 1 each.
std::string write_predictions(const Schema& schema, const LabelMatrix& labels,
                              std::span<const TextColumn> kept = {});

// A column for each label.
std::string write_predictions(const Schema& schema, const Matrix<double>& scores,
                              std::span<const TextColumn> kept = {});

// The same, under the names of `probability_names`.
std::string write_probabilities(const Schema& schema, const Matrix<double>& probabilities,
                                std::span<const TextColumn> kept = {});

// NAME for a two-valued target or a tag, and NAME=CLASS for each of several classes.
std::vector<std::string> probability_names(std::span<const Target> targets);

struct ColumnEdit {
  std::size_t column = 0;          // from 0
  std::vector<std::string> cells;  // one a row; an empty one leaves the cell as it is
};

struct NewColumn {
  std::string name;
  // One a row. Numbers take the table's decimal mark, and NaN is blank.
  std::variant<std::vector<std::string>, std::vector<double>> cells;
};

// A table of these columns alone, which must be equally long.
std::string write_columns(const std::vector<NewColumn>& columns, std::span<const TextColumn> kept = {});

// The table's own bytes, with some cells replaced and columns appended. Throws Error unless it is CSV.
std::string rewrite_csv(const Table& table, const std::vector<ColumnEdit>& edits,
                        const std::vector<NewColumn>& appended = {});

}  // namespace arcut
