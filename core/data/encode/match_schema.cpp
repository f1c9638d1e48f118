// Finds a trained model's columns in a later table.
#include <algorithm>

#include "arcut/data/encode.hpp"
#include "base/wording.hpp"
#include "data/encode/column_finder.hpp"
#include "data/encode/encoder.hpp"
#include "data/numbers.hpp"

namespace arcut {
namespace {

constexpr std::size_t kAbsent = Placement::kAbsent;

// With no header only the width can tell which columns are there: all, all but the labels, or the features
// alone.
Placement place_by_width(const TableSource& source, const Schema& schema, Notes& notes) {
  const std::size_t width = source.columns.size();
  if (schema.unnamed_columns == 0) {
    source.file.fail("no header was found (see " + option("header") +
                     "), but the model needs its columns by name");
  }
  const auto number_of = [&](const std::string& name) {
    const auto number = parse_count(name);
    return number && *number >= 1 && *number <= schema.unnamed_columns ? static_cast<std::size_t>(*number - 1)
                                                                       : kAbsent;
  };
  Placement placement;
  for (const Schema::Feature& feature : schema.features)
    placement.features.push_back(number_of(feature.name));
  for (const Target& target : schema.targets) placement.targets.push_back(number_of(target.name));
  if (width == schema.unnamed_columns) return placement;

  const std::vector<std::size_t>& gone = placement.targets;
  const bool without_labels = width + gone.size() == schema.unnamed_columns;
  if (!without_labels && width != schema.features.size()) {
    source.file.fail("there is no header, so the table must have the training table's " +
                     counted(schema.unnamed_columns, "column") + ", with or without the labels; it has " +
                     std::to_string(width));
  }
  std::sort(placement.targets.begin(), placement.targets.end());
  for (std::size_t f = 0; f < placement.features.size(); ++f) {
    std::size_t& column = placement.features[f];
    const auto before =
        static_cast<std::size_t>(std::lower_bound(gone.begin(), gone.end(), column) - gone.begin());
    column = without_labels ? column - before : f;
    if (column >= width) column = kAbsent;
  }
  placement.targets.assign(schema.targets.size(), kAbsent);
  notes.emplace_back("The table has " + counted(width, "column") +
                     " and no header, so it was read as having no labels.");
  return placement;
}

Placement place_by_name(const TableSource& source, const Schema& schema) {
  ColumnFinder finder(source);
  Placement placement;
  std::vector<bool> is_feature(source.columns.size());
  for (const Schema::Feature& feature : schema.features) {
    const auto column = finder.by_name(feature.name);
    placement.features.push_back(column.value_or(kAbsent));
    if (column) is_feature[*column] = true;
  }
  for (const Target& target : schema.targets) {
    const auto column = finder.by_name(target.name);
    // A wholly blank column of tags is waiting for its answers; it does not say that no row has a tag.
    const bool usable =
        column && !is_feature[*column] &&
        (source.columns[*column].kind != ColumnKind::kEmpty || target.kind != TargetKind::kTags);
    placement.targets.push_back(usable ? *column : kAbsent);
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
                     " that this table lacks: " + cite_some(missing) + "; its header has " +
                     source.cite_columns(indices_below(source.columns.size())));
  }
  if (libsvm && found + 1 < source.columns.size()) {
    notes.push_back(warning("Left out, as training never saw their indices: " +
                            counted(source.columns.size() - found - 1, "feature") + "."));
  }
}

Placement place(const TableSource& source, const Schema& schema, Notes& notes) {
  schema.validate();
  if (source.units_row != nullptr && schema.notation && !schema.notation->units_row) {
    source.file.fail(source.units_row,
                     "this row has words where the others have numbers, and the training table "
                     "had no row of units; remove it, or name its words with " +
                         option("missing"));
  }
  if (source.named && schema.unnamed_columns > 0 && source.options.header != true) {
    source.file.fail("the first row looks like names, but the training table had none; say what it is with " +
                     option("header") + " or " + option("skip"));
  }
  Placement placement = source.named ? place_by_name(source, schema) : place_by_width(source, schema, notes);
  require_features(source, schema, placement, notes);
  return placement;
}

}  // namespace

ReadOptions as_trained(ReadOptions options, const Schema& schema) {
  if (!options.header && schema.notation) options.header = schema.unnamed_columns == 0;
  options.missing.insert(options.missing.end(), schema.missing.begin(), schema.missing.end());
  return options;
}

Dataset matching_data(const Table& table, const Schema& schema, Notes& notes) {
  // Tags may also come as predictions are written, with a column of 0 and 1 for each.
  ColumnFinder finder(table.source());
  const auto is_listed = [&](const Target& target) {
    return target.kind == TargetKind::kTags && finder.by_name(target.name);
  };
  Schema sought = schema;
  if (table.source().named && std::none_of(schema.targets.begin(), schema.targets.end(), is_listed))
    sought.targets = with_tags_apart(schema.targets);
  const Placement placement = place(table.source(), sought, notes);
  std::vector<std::string> absent;
  for (std::size_t t = 0; t < sought.targets.size(); ++t) {
    if (placement.targets[t] == kAbsent) absent.push_back(sought.targets[t].name);
  }
  if (!absent.empty() && absent.size() < sought.targets.size()) {
    notes.push_back(warning("The table has no values for the labels " + cite_some(absent) + "."));
  }
  Dataset data = encode(table.source(), std::move(sought), placement, notes);
  data.schema = schema;
  return data;
}

FeatureMatrix matching_features(const Table& table, const Schema& schema, Notes& notes) {
  return encode(table.source(), schema, {place(table.source(), schema, notes).features}, notes).features;
}

std::vector<TextColumn> text_columns(const Table& table, const std::vector<std::string>& columns) {
  const TableSource& source = table.source();
  const std::vector<std::size_t> chosen = ColumnFinder(source).choose(columns, "keep");
  std::vector<TextColumn> kept;
  for (const std::size_t c : chosen) kept.push_back({source.columns[c].name});
  source.scan([&](const Row& row) {
    for (std::size_t k = 0; k < kept.size(); ++k) kept[k].cells.emplace_back(source.text_at(row, chosen[k]));
    return !kept.empty();
  });
  return kept;
}

}  // namespace arcut
