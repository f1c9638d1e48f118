// From a table to numbers. Every function throws Error, and adds to `notes` what the user should be told.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "arcut/data/table.hpp"
#include "arcut/dataset.hpp"

namespace arcut {

// What the user says of a table's columns. A column is given by its name (letter case and spacing aside), its
// number from 1, "last", a range such as "3-7" or "10-last", or several of these with commas between.
struct ColumnChoice {
  std::vector<std::string> labels;  // empty: those that the file declares
  std::vector<std::string> ignore;
  std::vector<std::string> categories;  // columns that hold categories or classes, whatever they look like
  std::vector<std::string> numbers;     // features, even if they look like ids or dates
  std::vector<std::string> tags;        // label columns that hold lists, whatever they look like
  std::vector<std::string> positive;    // the classes of two-valued targets that count as 1
  std::vector<std::string> groups;      // one column, which names each row's group and is no feature

  ARCUT_FIELDS(labels, ignore, categories, numbers, tags, positive, groups)
};

// Encodes a table for training. It decides how each column is read, and records that in the schema.
Dataset training_data(const Table& table, const ColumnChoice& choice, Notes& notes);

// Where a target stands in its table, and which of its cells are blank.
struct TargetCells {
  Target target;
  std::size_t column = 0;  // from 0
  std::vector<std::size_t> blank_rows;
};

// A Dataset that also knows where `write_filled` is to put the answers.
struct ClassData : Dataset {
  std::vector<TargetCells> targets;
};

// As `training_data`, but for filling in a table, where every blank label cell is a question.
ClassData class_data(const Table& table, const ColumnChoice& choice, Notes& notes);

// Completes the options for reading a later table with what the training table settled.
ReadOptions as_trained(ReadOptions options, const Schema& schema);

// Encodes a later table as the training table was, for prediction or evaluation. Columns match by name, and a
// target that the table lacks is unknown.
Dataset matching_data(const Table& table, const Schema& schema, Notes& notes);

// As `matching_data`, but the label columns are not read at all, so nothing in them can fail.
FeatureMatrix matching_features(const Table& table, const Schema& schema, Notes& notes);

// The text of some columns, such as an id to keep beside the predictions.
std::vector<TextColumn> text_columns(const Table& table, const std::vector<std::string>& columns);

// The target for rows that come with a class name each. An empty name is unknown. Of two classes, one that is
// named in `positive` counts as 1.
Target class_target(std::span<const std::string> answers, const std::vector<std::string>& positive = {});
// Those class names as the target's labels. A name that a two-valued target lacks is an error; among more
// classes its row is all 0.
LabelMatrix class_labels(std::span<const std::string> answers, const Target& target);

}  // namespace arcut
