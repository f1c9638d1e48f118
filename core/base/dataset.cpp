#include "arcut/dataset.hpp"

#include <algorithm>
#include <map>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/target.hpp"
#include "base/wording.hpp"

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
  for (std::size_t i = 1; i <= features; ++i) schema.features.push_back({'x' + std::to_string(i)});
  for (std::size_t i = 1; i <= labels; ++i) schema.targets.push_back({'y' + std::to_string(i)});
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

Target target_with_classes(std::string name, std::vector<std::string> classes) {
  const TargetKind kind = classes.size() == 2 ? TargetKind::kTwoValued : TargetKind::kClasses;
  return {std::move(name), kind, std::move(classes)};
}

void validate_classes(const Target& target, const ClassNumbers& classes) {
  for (const int given : classes) {
    if (given != kUnknown && static_cast<std::size_t>(given) >= target.classes.size())
      throw Error("the column " + cite(target.name) + " has no class " + std::to_string(given));
  }
}

std::vector<ClassNumbers> classes_of(std::span<const Target> targets, const LabelMatrix& labels) {
  if (!labels.has_shape(labels.rows, label_count(targets))) throw Error("the labels do not fit the targets");
  std::vector<ClassNumbers> classes;
  for_each_target(with_tags_apart(targets), [&](const Target& target, std::size_t first) {
    if (target.classes.empty()) throw Error("the column " + cite(target.name) + " has no classes");
    ClassNumbers& of_row = classes.emplace_back();
    for (std::size_t row = 0; row < labels.rows; ++row)
      of_row.push_back(target.class_of(labels.row(row).subspan(first, target.width())));
  });
  return classes;
}

LabelMatrix labels_of(std::span<const Target> targets, const std::vector<ClassNumbers>& classes) {
  LabelMatrix labels(classes.at(0).size(), label_count(targets));
  std::size_t next = 0;
  for_each_target(with_tags_apart(targets), [&](const Target& target, std::size_t first) {
    const ClassNumbers& of_row = classes.at(next++);
    for (std::size_t row = 0; row < labels.rows; ++row)
      target.set_class(of_row.at(row), labels.row(row).subspan(first, target.width()));
  });
  return labels;
}

Dataset class_dataset(FeatureMatrix features, const Target& target, const ClassNumbers& classes) {
  features.validate();
  validate_classes(target, classes);
  Schema schema = Schema::numbered(features.columns, 0);
  schema.targets = {target};
  return {std::move(schema), std::move(features), labels_of({&target, 1}, {classes})};
}

int Target::class_of(std::span<const Label> labels) const {
  if (kind == TargetKind::kTwoValued || labels[0] == kUnknown) return labels[0];
  return static_cast<int>(std::find(labels.begin(), labels.end(), 1) - labels.begin());
}

void Target::set_class(int found, std::span<Label> labels) const {
  if (kind == TargetKind::kTwoValued || found == kUnknown) {
    std::fill(labels.begin(), labels.end(), static_cast<Label>(found));
    return;
  }
  for (std::size_t k = 0; k < labels.size(); ++k)
    labels[k] = static_cast<Label>(static_cast<int>(k) == found);
}

std::size_t label_count(std::span<const Target> targets) {
  std::size_t count = 0;
  for (const Target& target : targets) count += target.width();
  return count;
}

std::vector<std::string> label_names(std::span<const Target> targets) {
  std::vector<std::string> names;
  for (const Target& target : targets) {
    if (target.kind == TargetKind::kTwoValued) {
      names.push_back(target.name);
      continue;
    }
    for (const std::string& value : target.classes) {
      const bool number = value.find_first_not_of("0123456789+-.") == std::string::npos;
      const bool bare = targets.size() == 1 && (target.kind == TargetKind::kTags || !number);
      names.push_back(bare ? value : target.name + "=" + value);
    }
  }
  return names;
}

std::vector<Target> with_tags_apart(std::span<const Target> targets) {
  const std::vector<std::string> names = label_names(targets);
  std::vector<Target> apart;
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kTags) return apart.push_back(target);
    for (std::size_t tag = 0; tag < target.width(); ++tag) apart.push_back({names[first + tag]});
  });
  return apart;
}

}  // namespace arcut
