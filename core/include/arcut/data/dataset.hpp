// A user's table as numbers, and the record of how its columns became them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

// How one column holds several labels.
enum class TagStyle : std::uint8_t {
  kList,      // with commas, semicolons or bars between them; a blank cell has none
  kWords,     // the same, with spaces between them
  kOneClass,  // one in each cell; a blank cell is unknown
};

// A model keeps this, so that any later table is encoded as the training table was.
struct Schema {
  struct Feature {
    std::string name;
    // None: one number. Two: one feature, which is 1 for the second. More: one 0/1 feature each.
    std::vector<std::string> categories;

    std::size_t width() const { return categories.size() > 2 ? categories.size() : 1; }
    bool operator==(const Feature&) const = default;
  };

  struct Target {
    std::string name;
    std::array<std::string, 2> classes = {"0", "1"};
    std::string tag_column;  // empty, or the column that lists this label among its tags
    std::string tag;
    TagStyle tag_style = TagStyle::kList;

    bool operator==(const Target&) const = default;
  };

  std::vector<Feature> features;
  std::vector<Target> labels;
  std::vector<std::string> missing;  // the words that the user said mean a missing value
  std::size_t unnamed_columns = 0;   // the width of a training table that had no header

  bool operator==(const Schema&) const = default;

  // The number of columns of the feature matrix.
  std::size_t width() const;

  // One name for each column of the feature matrix.
  std::vector<std::string> feature_names() const;

  // For data that came with no names.
  static Schema numbered(std::size_t features, std::size_t labels);
};

struct Dataset {
  Schema schema;
  FeatureMatrix features;  // in the user's units
  LabelMatrix labels;      // kUnknown where a cell is blank or its column absent

  Dataset select(std::span<const std::size_t> rows) const {
    return {schema, features.select(rows), labels.select(rows)};
  }
};

// Without the rows whose labels are all blank. Throws Error if none is left or the parts do not fit.
Dataset labelled_rows(Dataset data);

}  // namespace arcut
