// A user's table as numbers, and the record of how its columns became them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/target.hpp"

namespace arcut {

// How a table's columns became features and labels. A model keeps it, so that any later table is read as the
// training table was.
struct Schema {
  // One column of the table, which makes one feature or several.
  struct Feature {
    std::string name;
    // None: one number. Two: one feature, which is 1 for the second. More: one 0/1 feature each. An empty
    // category stands for the missing cells.
    std::vector<std::string> categories;
    std::string unit;  // of a number: "kg", "%", "$"

    // The number of features that it makes.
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

  // A schema for data that came with no names: features x1, x2, ... and two-valued targets y1, y2, ...
  static Schema numbered(std::size_t features, std::size_t labels);

  ARCUT_FIELDS(features, targets, missing, unnamed_columns, notation, origins)
};

// Empty, or a number for each row. Rows with the same number, such as the visits of one patient, share a fold
// in tuning and in every estimate.
using Groups = std::vector<std::uint32_t>;

// The groups of these rows, or none if `groups` is empty. Throws Error for a row that has no entry.
Groups select_groups(const Groups& groups, std::span<const std::size_t> rows);

// Numbers the groups that are named. A row whose name is empty is in a group of its own.
Groups number_groups(std::span<const std::string> names);

// Rows to learn from or to evaluate on.
struct Dataset {
  Schema schema;
  FeatureMatrix features;  // in the user's units
  LabelMatrix labels;      // kUnknown where a cell is blank or its column absent
  Groups groups;

  // A copy of these rows, in this order.
  Dataset select(std::span<const std::size_t> rows) const {
    return {schema, features.select(rows), labels.select(rows), select_groups(groups, rows)};
  }

  ARCUT_FIELDS(schema, features, labels, groups)
};

// The data without the rows whose labels are all unknown. Throws Error if no row is left or the parts do not
// fit.
Dataset labelled_rows(Dataset data);

// Each row's class, as its place among a target's classes, or kUnknown.
using ClassNumbers = std::vector<int>;

// A two-valued target if there are two classes, and otherwise a target of classes.
Target target_with_classes(std::string name, std::vector<std::string> classes);

// Throws Error for a number that is not one of the target's classes.
void validate_classes(const Target& target, const ClassNumbers& classes);

// Turns labels into class numbers: one list for each target, except that each tag has a list of its own.
std::vector<ClassNumbers> classes_of(std::span<const Target> targets, const LabelMatrix& labels);
// The inverse of `classes_of`.
LabelMatrix labels_of(std::span<const Target> targets, const std::vector<ClassNumbers>& classes);

// Rows with numbered features and one target. Throws Error for a class that the target lacks.
Dataset class_dataset(FeatureMatrix features, const Target& target, const ClassNumbers& classes);

}  // namespace arcut
