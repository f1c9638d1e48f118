// A user's table as numbers, and the record of how its columns became them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/target.hpp"

namespace arcut {

// A model keeps this, so that any later table is read as the training table was.
struct Schema {
  struct Feature {
    std::string name;
    // None: one number. Two: one feature, which is 1 for the second. More: one 0/1 feature each. An empty
    // category stands for the missing cells.
    std::vector<std::string> categories;
    std::string unit;  // of a number: "kg", "%", "$"

    std::size_t width() const { return categories.size() > 2 ? categories.size() : 1; }
    bool operator==(const Feature&) const = default;

    ARCUT_FIELDS(name, categories, unit)
  };

  // How the training file was written.
  struct Notation {
    std::optional<char> decimal;  // empty if no number had a mark
    bool units_row = false;       // below the header

    bool operator==(const Notation&) const = default;

    ARCUT_FIELDS(decimal, units_row)
  };

  std::vector<Feature> features;
  std::vector<Target> targets;
  std::vector<std::string> missing;  // the words that the user said mean a missing value
  std::size_t unnamed_columns = 0;   // the width of a training table that had no header
  std::optional<Notation> notation;  // empty if it is not known; then neither are the units
  std::vector<double> origins;       // those of the training features

  bool operator==(const Schema&) const = default;

  // The number of columns of the feature matrix.
  std::size_t width() const;

  // One name for each column of the feature matrix.
  std::vector<std::string> feature_names() const;

  // Throws Error unless the parts fit together and lie within the limits.
  void validate() const;

  // For data that came with no names.
  static Schema numbered(std::size_t features, std::size_t labels);

  ARCUT_FIELDS(features, targets, missing, unnamed_columns, notation, origins)
};

// Empty, or a number for each row. Rows with the same number, such as the visits of one patient, share a fold
// in tuning and in every estimate.
using Groups = std::vector<std::uint32_t>;

Groups select_groups(const Groups& groups, std::span<const std::size_t> rows);

// Numbers the groups that are named. A row whose name is empty is in a group of its own.
Groups number_groups(std::span<const std::string> names);

struct Dataset {
  Schema schema;
  FeatureMatrix features;  // in the user's units
  LabelMatrix labels;      // kUnknown where a cell is blank or its column absent
  Groups groups;

  Dataset select(std::span<const std::size_t> rows) const {
    return {schema, features.select(rows), labels.select(rows), select_groups(groups, rows)};
  }

  ARCUT_FIELDS(schema, features, labels, groups)
};

// Without the rows whose labels are all blank. Throws Error if none is left or the parts do not fit.
Dataset labelled_rows(Dataset data);

// One question that has one class a row: a target, or one tag of a target.
struct ClassColumn {
  static constexpr int kBlank = kUnknown;

  std::string name;
  std::size_t column = 0;            // in the table, from 0
  std::vector<std::string> classes;  // of two, the one that counts as 1 is second
  std::vector<int> of_row;           // an index into classes, or kBlank
  std::optional<ListMarks> tag_of;   // set if `name` is one of the tags that the column lists

  ARCUT_FIELDS(name, column, classes, of_row, tag_of)
};

// A Dataset whose labels are written as class numbers.
struct ClassData {
  Schema schema;
  FeatureMatrix features;
  std::vector<ClassColumn> targets;
  Groups groups;
};

// `columns` has each target's place in its table.
ClassData by_class(Dataset data, std::span<const std::size_t> columns);

}  // namespace arcut
