// Finds a trained model's columns in a later table.
#include <algorithm>

#include "arcut/data/encode.hpp"
#include "data/encode/column_finder.hpp"
#include "data/encode/encoder.hpp"
#include "data/numbers.hpp"
#include "data/wording.hpp"

namespace arcut {
namespace {

constexpr std::size_t kAbsent = Placement::kAbsent;

const std::string& column_name(const Schema::Target& target) {
  return target.tag_column.empty() ? target.name : target.tag_column;
}

// With no header only the width can tell which columns are there: all, all but the labels, or the features
// alone.
Placement place_by_width(const TableSource& source, const Schema& schema, Notes& notes) {
  const std::size_t width = source.columns.size();
  if (schema.unnamed_columns == 0) {
    source.file.fail("no header was found (see --header), but the model needs its columns by name");
  }
  const auto number_of = [&](const std::string& name) {
    const auto number = parse_count(name);
    return number && *number >= 1 && *number <= schema.unnamed_columns ? static_cast<std::size_t>(*number - 1)
                                                                       : kAbsent;
  };
  Placement placement;
  for (const Schema::Feature& feature : schema.features)
    placement.features.push_back(number_of(feature.name));
  for (const Schema::Target& target : schema.labels) {
    placement.labels.push_back(number_of(column_name(target)));
    placement.tagged.push_back(!target.tag_column.empty());
  }
  if (width == schema.unnamed_columns) return placement;

  std::vector<std::size_t> gone = placement.labels;
  std::sort(gone.begin(), gone.end());
  gone.erase(std::unique(gone.begin(), gone.end()), gone.end());
  const bool without_labels = width + gone.size() == schema.unnamed_columns;
  if (!without_labels && width != schema.features.size()) {
    source.file.fail("there is no header, so the table must have the training table's " +
                     counted(schema.unnamed_columns, "column") + ", with or without the labels; it has " +
                     std::to_string(width));
  }
  for (std::size_t f = 0; f < placement.features.size(); ++f) {
    std::size_t& column = placement.features[f];
    const auto before =
        static_cast<std::size_t>(std::lower_bound(gone.begin(), gone.end(), column) - gone.begin());
    column = without_labels ? column - before : f;
    if (column >= width) column = kAbsent;
  }
  placement.labels.assign(schema.labels.size(), kAbsent);
  notes.push_back("The table has " + counted(width, "column") +
                  " and no header, so it was read as having no labels.");
  return placement;
}

Placement place_by_name(const TableSource& source, const Schema& schema) {
  ColumnFinder finder(source);
  Placement placement;
  for (const Schema::Feature& feature : schema.features) {
    placement.features.push_back(finder.by_name(feature.name).value_or(kAbsent));
  }
  std::vector<bool> is_feature(source.columns.size());
  for (const std::size_t c : placement.features) {
    if (c != kAbsent) is_feature[c] = true;
  }
  for (const Schema::Target& target : schema.labels) {
    auto column = target.tag_column.empty() ? std::nullopt : finder.by_name(target.tag_column);
    placement.tagged.push_back(column.has_value());
    if (!column) column = finder.by_name(target.name);
    // A wholly blank column of tags is waiting for its answers; it does not say that no row has a tag.
    const bool usable = column && !is_feature[*column] &&
                        (source.columns[*column].kind != ColumnKind::kEmpty || target.classes[0].empty());
    placement.labels.push_back(usable ? *column : kAbsent);
  }
  return placement;
}

void require_features(const TableSource& source, const Schema& schema, const Placement& placement,
                      Notes& notes) {
  const bool libsvm = source.format == TableFormat::kLibsvm;
  std::vector<std::string> missing;
  std::size_t found = 0;
  for (std::size_t f = 0; f < schema.features.size(); ++f) {
    const std::string& name = schema.features[f].name;
    if (placement.features[f] != kAbsent) {
      ++found;
    } else if (!libsvm || !name.starts_with('x') || !parse_count(std::string_view{name}.substr(1))) {
      missing.push_back(name);  // an index that a LIBSVM file never uses is simply 0
    }
  }
  if (!missing.empty()) {
    source.file.fail("the model needs " + counted(missing.size(), "column") +
                     " that this table lacks: " + cite_some(missing));
  }
  if (libsvm && found + 1 < source.columns.size()) {
    notes.push_back("Left out, as training never saw their indices: " +
                    counted(source.columns.size() - found - 1, "feature") + ".");
  }
}

Placement place(const TableSource& source, const Schema& schema, Notes& notes) {
  Placement placement = source.named ? place_by_name(source, schema) : place_by_width(source, schema, notes);
  require_features(source, schema, placement, notes);
  return placement;
}

}  // namespace

Dataset matching_data(const Table& table, const Schema& schema, Notes& notes) {
  const Placement placement = place(table.source(), schema, notes);
  std::vector<std::string> absent;
  for (std::size_t l = 0; l < schema.labels.size(); ++l) {
    if (placement.labels[l] == kAbsent) absent.push_back(schema.labels[l].name);
  }
  if (!absent.empty() && absent.size() < schema.labels.size()) {
    notes.push_back("The table has no values for the labels " + cite_some(absent) + ".");
  }
  Encoded encoded = encode(table.source(), schema, placement, notes);
  return {schema, std::move(encoded.features), std::move(encoded.labels)};
}

FeatureMatrix matching_features(const Table& table, const Schema& schema, Notes& notes) {
  return encode(table.source(), schema, {place(table.source(), schema, notes).features}, notes).features;
}

}  // namespace arcut
