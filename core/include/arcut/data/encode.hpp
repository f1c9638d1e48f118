// From a table to numbers. Every function throws Error, and adds to `notes` what the user should be told.
#pragma once

#include <string>
#include <vector>

#include "arcut/data/dataset.hpp"
#include "arcut/data/table.hpp"

namespace arcut {

// Each entry is a column's name (letter case and spacing aside), its number from 1, "last", a range such as
// "3-7" or "10-last", or several of these with commas between.
struct ColumnChoice {
  std::vector<std::string> labels;  // empty: those that the file declares
  std::vector<std::string> ignore;
  std::vector<std::string> categories;  // features to take as categories, whatever they look like
};

// For training: fits a schema. A column of tags, or of more than two classes, gives a label for each.
Dataset training_data(const Table& table, const ColumnChoice& choice, Notes& notes);

// For prediction and scoring: encodes the table as the training table was. Columns match by name.
Dataset matching_data(const Table& table, const Schema& schema, Notes& notes);

// The same, but the label columns are not read at all, so nothing in them can fail.
FeatureMatrix matching_features(const Table& table, const Schema& schema, Notes& notes);

struct ClassColumn {
  static constexpr int kBlank = -1;

  std::string name;
  std::size_t column = 0;            // in the table, from 0
  std::vector<std::string> classes;  // as the file spells them; of two, the "yes" is second
  std::vector<int> of_row;           // an index into classes, or kBlank
};

struct ClassData {
  Schema schema;  // has no labels
  FeatureMatrix features;
  std::vector<ClassColumn> targets;
};

// For filling in a table: each label column holds one of any number of classes.
ClassData class_data(const Table& table, const ColumnChoice& choice, Notes& notes);

}  // namespace arcut
