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

// Each row's class, as its place among a target's classes, or kUnknown.
using ClassNumbers = std::vector<int>;

// A two-valued target if there are two classes, and otherwise a target of classes.
Target target_with_classes(std::string name, std::vector<std::string> classes);

// Throws Error for a number that is not one of the target's classes.
void validate_classes(const Target& target, const ClassNumbers& classes);

// From labels to classes and back. A target has one list of classes, except that each tag has its own.
std::vector<ClassNumbers> classes_of(std::span<const Target> targets, const LabelMatrix& labels);
LabelMatrix labels_of(std::span<const Target> targets, const std::vector<ClassNumbers>& classes);

// Rows with numbered features and one target. Throws Error for a class that the target lacks.
Dataset class_dataset(FeatureMatrix features, const Target& target, const ClassNumbers& classes);

}  // namespace arcut
