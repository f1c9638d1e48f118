#include "arcut/dataset.hpp"

#include <algorithm>
#include <map>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"

namespace arcut {

std::size_t Schema::width() const {
  std::size_t total = 0;
  for (const Feature& feature : features) total += feature.width();
  return total;
}

std::vector<std::string> Schema::feature_names() const {
  std::vector<std::string> names;
  for (const Feature& feature : features) {
    if (feature.categories.empty()) names.push_back(feature.name);
    if (feature.categories.size() == 2) {
      const bool plain = feature.categories[0] == "0" && feature.categories[1] == "1";
      names.push_back(plain ? feature.name : feature.name + "=" + feature.categories[1]);
      continue;
    }
    for (const std::string& category : feature.categories) names.push_back(feature.name + "=" + category);
  }
  return names;
}

void Schema::validate() const {
  const auto require = [](bool sound, const char* cause) {
    if (!sound) throw Error(std::string("the schema is damaged: ") + cause);
  };
  require(width() <= kMaxColumns && unnamed_columns <= kMaxColumns, "it has too many features");
  require(label_count(targets) <= kMaxLabels, "it has too many labels");
  require(origins.empty() || origins.size() == width(), "its origins do not fit its features");
  const char decimal = notation.value_or(Notation()).decimal.value_or('.');
  require(decimal == '.' || decimal == ',', "the decimal mark must be a point or a comma");
  for (const Target& target : targets) {
    const std::vector<std::string>& classes = target.classes;
    require(!classes.empty(), "a target has no classes");
    if (target.kind != TargetKind::kTwoValued) continue;
    require(classes.size() == 2 && classes[0] != classes[1], "a two-valued target must have two classes");
  }
}

Schema Schema::numbered(std::size_t features, std::size_t labels) {
  Schema schema;
  for (std::size_t i = 1; i <= features; ++i) schema.features.push_back({"x" + std::to_string(i)});
  for (std::size_t i = 1; i <= labels; ++i) schema.targets.push_back({"y" + std::to_string(i)});
  return schema;
}

Groups select_groups(const Groups& groups, std::span<const std::size_t> rows) {
  if (groups.empty()) return {};
  Groups chosen;
  for (const std::size_t row : rows) {
    if (row >= groups.size()) throw Error("groups must have one entry for each row");
    chosen.push_back(groups[row]);
  }
  return chosen;
}

Groups number_groups(std::span<const std::string> names) {
  std::map<std::string_view, std::uint32_t> first_rows;
  Groups groups;
  for (const std::string& name : names) {
    const auto row = static_cast<std::uint32_t>(groups.size());
    groups.push_back(name.empty() ? row : first_rows.try_emplace(name, row).first->second);
  }
  return groups;
}

Dataset labelled_rows(Dataset data) {
  data.features.validate();
  data.schema.validate();
  validate_labels(data.labels, data.features.rows, label_count(data.schema.targets));
  require_some_zero(data.labels.values);
  if (!data.groups.empty() && data.groups.size() != data.features.rows)
    throw Error("groups must have one entry for each row");
  data.schema.origins = data.features.origins;
  if (data.schema.width() != data.features.columns) {
    throw Error("the schema names " + std::to_string(data.schema.width()) + " features, but the rows have " +
                std::to_string(data.features.columns));
  }
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < data.labels.rows; ++row) {
    const auto labels = data.labels.row(row);
    if (std::any_of(labels.begin(), labels.end(), [](Label label) { return label != kUnknown; }))
      rows.push_back(row);
  }
  if (rows.empty()) throw Error("there is nothing to learn: no row has a label");
  if (rows.size() < data.labels.rows) return data.select(rows);
  return data;
}

ClassData by_class(Dataset data, std::span<const std::size_t> columns) {
  const LabelMatrix& labels = data.labels;
  std::vector<ClassColumn> questions;
  const auto ask = [&](const Target& target, std::size_t first, std::size_t column) {
    ClassColumn& question = questions.emplace_back(ClassColumn{target.name, column, target.classes});
    for (std::size_t row = 0; row < labels.rows; ++row)
      question.of_row.push_back(target.class_of(labels.row(row).subspan(first, target.width())));
  };
  auto column = columns.begin();
  for_each_target(data.schema.targets, [&](const Target& target, std::size_t first) {
    if (target.kind == TargetKind::kTags) {
      for (std::size_t tag = 0; tag < target.width(); ++tag) {
        ask(Target{target.classes[tag]}, first + tag, *column);
        questions.back().tag_of = target.marks;
      }
    } else {
      ask(target, first, *column);
    }
    ++column;
  });
  return {std::move(data.schema), std::move(data.features), std::move(questions), std::move(data.groups)};
}

}  // namespace arcut
