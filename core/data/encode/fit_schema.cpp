// Decides what each column of a training table is for.
#include <algorithm>
#include <map>

#include "arcut/data/encode.hpp"
#include "base/wording.hpp"
#include "data/encode/column_finder.hpp"
#include "data/encode/encoder.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

enum class Wish : std::uint8_t { kNone, kCategories, kNumbers, kTags, kGroups, kIgnore };

struct Roles {
  std::vector<TargetColumn> targets;
  std::vector<std::size_t> features;
  std::vector<std::size_t> categories;  // among the features
};

std::vector<std::size_t> label_columns(const TableSource& source, const ColumnChoice& choice,
                                       ColumnFinder& finder) {
  std::vector<std::size_t> labels = finder.choose(choice.labels, "labels");
  if (!labels.empty()) return labels;
  std::vector<std::size_t> two_valued;
  for (std::size_t c = 0; c < source.columns.size(); ++c) {
    if (source.columns[c].label) labels.push_back(c);
    if (source.columns[c].two_valued) two_valued.push_back(c);
  }
  if (!labels.empty()) return labels;
  const std::string hint = "; those with two values are " + source.cite_columns(two_valued);
  source.file.fail("name the label columns with " + option("labels") + (two_valued.empty() ? "" : hint));
}

std::string reason_to_leave_out(ColumnKind kind) {
  const std::string keep = " (" + option("numbers") + " or " + option("categories") + " keeps a column)";
  if (kind == ColumnKind::kId) return "as ids" + keep;
  if (kind == ColumnKind::kDate) return "as dates" + keep;
  if (kind == ColumnKind::kEmpty) return "for having no values";
  return (kind == ColumnKind::kText ? "as free text (" : "as lists (") + option("categories") +
         " keeps a column)";
}

std::vector<Wish> wishes_of(const TableSource& source, const ColumnChoice& choice, ColumnFinder& finder) {
  std::vector<Wish> wishes(source.columns.size());
  for (const std::size_t c : finder.choose(choice.categories, "categories")) wishes[c] = Wish::kCategories;
  for (const std::size_t c : finder.choose(choice.numbers, "numbers")) wishes[c] = Wish::kNumbers;
  for (const std::size_t c : finder.choose(choice.tags, "tags")) wishes[c] = Wish::kTags;
  for (const std::size_t c : finder.choose(choice.ignore, "ignore")) wishes[c] = Wish::kIgnore;
  const std::vector<std::size_t> groups = finder.choose(choice.groups, "groups");
  if (groups.size() > 1) source.file.fail(option("groups") + " takes one column");
  if (!groups.empty()) wishes[groups[0]] = Wish::kGroups;
  return wishes;
}

ColumnKind as_wished(ColumnKind kind, Wish wish) {
  if (wish == Wish::kNumbers) return ColumnKind::kNumber;
  return wish == Wish::kCategories && kind != ColumnKind::kEmpty ? ColumnKind::kCategory : kind;
}

Roles assign_roles(const TableSource& source, const ColumnChoice& choice, bool filling, Notes& notes) {
  ColumnFinder finder(source);
  std::vector<Wish> wishes = wishes_of(source, choice, finder);

  Roles roles;
  // Where the user picks among the labels that the file declares, the others are answers all the same.
  // Where they name other columns, the file was wrong.
  bool declaration_holds = true;
  for (const std::size_t c : label_columns(source, choice, finder)) {
    declaration_holds = declaration_holds && source.columns[c].label;
    if (wishes[c] == Wish::kIgnore) continue;
    if (wishes[c] == Wish::kGroups)
      source.file.fail(option("groups") + " names " + cite(source.columns[c].name) + ", a label column");
    roles.targets.push_back({c});
    if (wishes[c] != Wish::kNone) roles.targets.back().holds_tags = wishes[c] == Wish::kTags;
    wishes[c] = Wish::kIgnore;
  }
  if (roles.targets.empty()) source.file.fail(option("ignore") + " leaves out every label column");

  std::map<std::string, std::vector<std::string>> left_out;
  for (std::size_t c = 0; c < wishes.size(); ++c) {
    const Column& column = source.columns[c];
    if (wishes[c] == Wish::kIgnore || wishes[c] == Wish::kGroups) continue;
    if (wishes[c] == Wish::kTags)
      source.file.fail(option("tags") + " names " + cite(column.name) + ", which is no label column");
    const ColumnKind kind = as_wished(column.kind, wishes[c]);
    if (column.label && declaration_holds && wishes[c] == Wish::kNone) {
      left_out["as the file calls them labels"].push_back(column.name);
    } else if (kind != ColumnKind::kNumber && kind != ColumnKind::kCategory) {
      left_out[reason_to_leave_out(kind)].push_back(column.name);
    } else {
      roles.features.push_back(c);
      if (kind == ColumnKind::kCategory) roles.categories.push_back(c);
    }
  }
  for (const auto& [reason, names] : left_out)
    notes.push_back(warning("Left out of the features " + reason + ": " + cite_some(names) + "."));
  // A table can be filled from its links alone.
  if (roles.features.empty() && !filling) {
    source.file.fail("no column is left to learn from" + (left_out.empty() ? "" : ". " + notes.back()));
  }
  return roles;
}

// Yes and no tell nothing about anyone.
bool is_name(const std::string& value) {
  return !value.empty() && plain_truth_of(value, '.') == kUnknown;
}

// The categories in order, with the rare ones pooled.
std::vector<std::string> pooled(Vocabulary values, std::size_t rows) {
  // In a smaller table nearly every category is rare, and pooling would leave nothing to learn from.
  constexpr std::size_t kFewestPooledRows = 10;
  std::vector<std::string> categories = values.sorted();
  if (rows < kFewestPooledRows) return categories;
  const auto is_rare = [&](const std::string& value) {
    return value == kPooledCategory ||
           (is_name(value) && values.counts()[values.find(value)] < kFewestNamedRows);
  };
  if (std::erase_if(categories, is_rare) > 0) categories.emplace_back(kPooledCategory);
  return categories;
}

std::vector<std::string> categories_of(const TableSource& source, std::size_t column,
                                       const Vocabulary& values, Notes& notes) {
  const Column& described = source.columns[column];
  source.file.check_limit(nullptr, values.size(), kMaxCategories,
                          "categories in column " + cite(described.name));
  std::vector<std::string> categories = pooled(distinct_values(source, column, values, notes), source.rows);
  // That a cell is missing may be all that it says. In a sparse file this would store every 0.
  const bool has_empty = std::count(categories.begin(), categories.end(), "") > 0;
  if ((described.missing > 0 && !source.sparse && !has_empty) || categories.empty())
    categories.emplace(categories.begin());
  return categories;
}

Schema fit_features(const TableSource& source, const Roles& roles, Notes& notes) {
  Schema schema{.missing = source.options.missing,
                .unnamed_columns = source.named ? 0 : source.columns.size(),
                .notation = Schema::Notation{source.decimal_mark(std::nullopt), source.units_row != nullptr}};
  const std::vector<Vocabulary> values = source.count_values(roles.categories, kMaxCategories);
  std::size_t k = 0;
  std::size_t width = 0;
  for (const std::size_t c : roles.features) {
    Schema::Feature& feature = schema.features.emplace_back(Schema::Feature{source.columns[c].name});
    if (k < roles.categories.size() && roles.categories[k] == c) {
      feature.categories = categories_of(source, c, values[k], notes);
      ++k;
    } else {
      if (source.units.contains(c)) feature.unit = source.units.at(c);
      if (source.origins.contains(c)) {
        schema.origins.resize(width);
        schema.origins.push_back(source.origins.at(c));
      }
    }
    width += feature.width();
  }
  if (!schema.origins.empty()) schema.origins.resize(width);
  if (source.format == TableFormat::kCsv && k > 0) {
    notes.emplace_back("Read as categories: " + source.cite_columns(roles.categories) + ".");
  }
  return schema;
}

// A group is spelt as a category may be: "P7" and "p7", or "7" and "7.0", are one patient.
Groups read_groups(const TableSource& source, std::size_t column) {
  const char decimal = source.decimal_mark('.').value_or('.');
  std::vector<std::string> names;
  source.scan([&](const Row& row) {
    const std::string_view name = source.text_at(row, column);
    names.push_back(source.is_missing(name, column) ? "" : value_key(name, decimal));
    return true;
  });
  return number_groups(names);
}

// Leaves the `blank_rows` of the targets empty.
ClassData fit_and_encode(const TableSource& source, const ColumnChoice& choice, bool filling, Notes& notes) {
  const Roles roles = assign_roles(source, choice, filling, notes);
  Schema schema = fit_features(source, roles, notes);
  schema.targets = fit_targets(source, roles.targets, choice.positive, filling, notes);
  Placement placement{.features = roles.features, .blank_is_unknown = filling};
  for (const TargetColumn& target : roles.targets) placement.targets.push_back(target.column);
  ClassData data{encode(source, std::move(schema), placement, notes), {}};
  for (const Target& target : data.schema.targets)
    data.targets.push_back({target, placement.targets[data.targets.size()]});
  const std::vector<std::size_t> groups = ColumnFinder(source).choose(choice.groups, "groups");
  if (!groups.empty()) data.groups = read_groups(source, groups[0]);
  return data;
}

}  // namespace

Dataset training_data(const Table& table, const ColumnChoice& choice, Notes& notes) {
  ClassData data = fit_and_encode(table.source(), choice, /*filling=*/false, notes);
  std::size_t unlabelled = 0;
  for (std::size_t row = 0; row < data.labels.rows; ++row) {
    const std::span<const Label> labels = data.labels.row(row);
    if (std::all_of(labels.begin(), labels.end(), [](Label label) { return label == kUnknown; }))
      ++unlabelled;
  }
  if (unlabelled > 0)
    notes.push_back(warning("Training leaves out " + counted(unlabelled, "row") + " with no label."));
  return std::move(static_cast<Dataset&>(data));
}

ClassData class_data(const Table& table, const ColumnChoice& choice, Notes& notes) {
  ClassData data = fit_and_encode(table.source(), choice, /*filling=*/true, notes);
  auto cells = data.targets.begin();
  for_each_target(data.schema.targets, [&](const Target& target, std::size_t first) {
    std::vector<std::size_t>& blank_rows = (cells++)->blank_rows = indices_below(data.labels.rows);
    std::erase_if(blank_rows, [&](std::size_t row) { return data.labels(row, first) != kUnknown; });
    if (!blank_rows.empty()) return;
    const bool minus_one = target.kind == TargetKind::kClasses && target.classes.size() > 2 &&
                           Vocabulary(target.classes, '.').find("-1") != kNotFound;
    notes.push_back(warning("Column " + cite(target.name) + " has no blank to fill; if " +
                            (minus_one ? "-1" : "a word") + " marks its unlabelled rows, say so with " +
                            option("missing", minus_one ? "-1" : "") + "."));
  });
  return data;
}

}  // namespace arcut
