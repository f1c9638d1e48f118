// Decides what each column of a training table is for.
#include <algorithm>
#include <map>

#include "arcut/data/encode.hpp"
#include "arcut/limits.hpp"
#include "data/encode/column_finder.hpp"
#include "data/encode/fit_labels.hpp"
#include "data/wording.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

struct Roles {
  std::vector<std::size_t> labels;
  std::vector<std::size_t> features;
  std::vector<std::size_t> categories;  // among the features
};

std::vector<std::size_t> label_columns(const TableSource& source, const ColumnChoice& choice,
                                       ColumnFinder& finder) {
  std::vector<std::size_t> labels = finder.choose(choice.labels, "--labels");
  if (!labels.empty()) return labels;
  std::vector<std::size_t> two_valued;
  for (std::size_t c = 0; c < source.columns.size(); ++c) {
    if (source.columns[c].label) labels.push_back(c);
    if (source.columns[c].two_valued) two_valued.push_back(c);
  }
  if (!labels.empty()) return labels;
  const std::string hint = "; those with two values are " + cite_some(column_names(source, two_valued));
  source.file.fail("name the label columns with --labels" + (two_valued.empty() ? "" : hint));
}

void report_left_out(const std::map<ColumnKind, std::vector<std::string>>& left_out, Notes& notes) {
  for (const auto& [kind, names] : left_out) {
    const char* reason = "for having no values";
    if (kind == ColumnKind::kId) reason = "as ids";
    if (kind == ColumnKind::kDate) reason = "as dates";
    if (kind == ColumnKind::kText) reason = "as free text";
    if (kind == ColumnKind::kTags) reason = "as lists";
    notes.push_back(std::string("Left out of the features ") + reason + ": " + cite_some(names) +
                    (kind == ColumnKind::kEmpty ? "." : " (--categories keeps a column)."));
  }
}

Roles assign_roles(const TableSource& source, const ColumnChoice& choice, Notes& notes) {
  enum class Wish : std::uint8_t { kNone, kCategories, kIgnore, kLabel };
  ColumnFinder finder(source);
  std::vector<Wish> wishes(source.columns.size());
  for (const std::size_t c : finder.choose(choice.categories, "--categories")) wishes[c] = Wish::kCategories;
  for (const std::size_t c : finder.choose(choice.ignore, "--ignore")) wishes[c] = Wish::kIgnore;

  Roles roles{label_columns(source, choice, finder)};
  std::erase_if(roles.labels, [&](std::size_t c) { return wishes[c] == Wish::kIgnore; });
  if (roles.labels.empty()) source.file.fail("--ignore leaves out every label column");
  for (const std::size_t c : roles.labels) wishes[c] = Wish::kLabel;

  std::map<ColumnKind, std::vector<std::string>> left_out;
  for (std::size_t c = 0; c < wishes.size(); ++c) {
    const Column& column = source.columns[c];
    // A declared label that the user passed over is an answer all the same, and must not become a feature.
    if (wishes[c] >= Wish::kIgnore || (column.label && wishes[c] == Wish::kNone)) continue;
    const bool wished = wishes[c] == Wish::kCategories && column.kind != ColumnKind::kEmpty;
    if (wished || column.kind == ColumnKind::kCategory) {
      roles.categories.push_back(c);
    } else if (column.kind != ColumnKind::kNumber) {
      left_out[column.kind].push_back(column.name);
      continue;
    }
    roles.features.push_back(c);
  }
  report_left_out(left_out, notes);
  if (roles.features.empty()) {
    source.file.fail("no column is left to learn from" + (left_out.empty() ? "" : ". " + notes.back()));
  }
  return roles;
}

std::vector<std::string> categories_of(const TableSource& source, std::size_t column,
                                       const Vocabulary& values, Notes& notes) {
  const std::string name = cite(source.columns[column].name);
  source.file.check_limit(nullptr, values.size(), kMaxCategories, "categories in column " + name);
  if (const auto others = values.other_spellings(); !others.empty()) {
    notes.push_back("In column " + name +
                    ", these were taken as other spellings of a category: " + cite_some(others) + ".");
  }
  if (const auto words = no_and_yes(values, source.decimal)) return {words->begin(), words->end()};
  return values.sorted();
}

void fit_features(const TableSource& source, const Roles& roles, Schema& schema, Notes& notes) {
  const std::vector<Vocabulary> values = source.count_values(roles.categories, kMaxCategories);
  schema.features.reserve(roles.features.size());
  std::size_t k = 0;
  for (const std::size_t c : roles.features) {
    schema.features.push_back({source.columns[c].name});
    if (k < roles.categories.size() && roles.categories[k] == c) {
      schema.features.back().categories = categories_of(source, c, values[k++], notes);
    }
  }
  if (source.format == TableFormat::kCsv && k > 0) {
    notes.push_back("Read as categories: " + cite_some(column_names(source, roles.categories)) + ".");
  }
  schema.missing = source.missing_words;
  schema.unnamed_columns = source.named ? 0 : source.columns.size();
}

std::vector<ClassColumn> read_classes(const TableSource& source, const std::vector<std::size_t>& columns) {
  const std::vector<Vocabulary> counts = count_classes(source, columns, kMaxCategories);
  source.file.check_limit(nullptr, std::uint64_t{source.rows} * columns.size(), kMaxCells / sizeof(int),
                          "label cells");
  std::vector<ClassColumn> targets;
  std::vector<Vocabulary> classes;
  std::vector<std::size_t> slot(source.columns.size(), columns.size());
  for (std::size_t k = 0; k < columns.size(); ++k) {
    require_classes(source, columns[k], counts[k]);
    const auto words = counts[k].size() > 2 ? no_and_yes(counts[k], source.decimal) : std::nullopt;
    classes.emplace_back(words ? std::vector(words->begin(), words->end()) : counts[k].sorted(),
                         source.decimal);
    targets.push_back({source.columns[columns[k]].name, columns[k], classes[k].values()});
    slot[columns[k]] = k;
  }
  const auto class_of = [&](std::size_t k, std::string_view text) -> int {
    if (const std::size_t found = classes[k].find(text); found != kNotFound) return static_cast<int>(found);
    return source.is_missing(text) || classes[k].size() != 2 ? ClassColumn::kBlank
                                                             : truth_of(text, source.decimal);
  };
  for (std::size_t k = 0; k < columns.size(); ++k) {
    targets[k].of_row.assign(source.rows, class_of(k, source.omitted(columns[k])));
  }
  std::size_t r = 0;
  source.scan([&](const Row& row) {
    for (const Cell& cell : row.cells) {
      if (const std::size_t k = slot[cell.column]; k < columns.size())
        targets[k].of_row[r] = class_of(k, cell.text);
    }
    ++r;
    return true;
  });
  return targets;
}

}  // namespace

Dataset training_data(const Table& table, const ColumnChoice& choice, Notes& notes) {
  const TableSource& source = table.source();
  const Roles roles = assign_roles(source, choice, notes);
  Schema schema;
  Placement placement{roles.features};
  fit_features(source, roles, schema, notes);
  fit_labels(source, roles.labels, schema, placement, notes);
  Encoded encoded = encode(source, schema, placement, notes);
  return {std::move(schema), std::move(encoded.features), std::move(encoded.labels)};
}

ClassData class_data(const Table& table, const ColumnChoice& choice, Notes& notes) {
  const TableSource& source = table.source();
  const Roles roles = assign_roles(source, choice, notes);
  ClassData data{.targets = read_classes(source, roles.labels)};
  fit_features(source, roles, data.schema, notes);
  data.features = encode(source, data.schema, {roles.features}, notes).features;
  return data;
}

}  // namespace arcut
