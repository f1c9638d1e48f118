// Classes of rows: checking them, and writing them out.
#include "arcut/tasks/fill.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "tasks/fill/evidence.hpp"

namespace arcut {

void filling::validate_target(const ClassColumn& target, std::size_t rows) {
  const std::size_t classes = target.classes.size();
  const std::string column = "the column " + cite(target.name);
  if (target.of_row.size() != rows) throw Error(column + " needs a class or a blank for each row");
  if (classes > kMaxFillClasses || std::uint64_t{rows} * classes > kMaxFillCells) {
    throw Error(column + " has " + std::to_string(classes) + " classes in " + counted(rows, "row") +
                "; the limits are " + std::to_string(kMaxFillClasses) + " classes, and " +
                std::to_string(kMaxFillCells) + " rows times classes");
  }
  const std::vector<std::size_t> counts = class_counts(target);
  const auto seen = std::count_if(counts.begin(), counts.end(), [](std::size_t count) { return count > 0; });
  // Every labelled row may have the same tag.
  if (seen < (target.tag_of ? 1 : 2)) {
    throw Error(column + " needs labelled rows of at least two classes");
  }
}

std::vector<std::size_t> filling::class_counts(const ClassColumn& target) {
  std::vector<std::size_t> counts(target.classes.size());
  for (const int given : target.of_row) {
    if (given == ClassColumn::kBlank) continue;
    if (static_cast<std::size_t>(given) >= counts.size()) {
      throw Error("the column " + cite(target.name) + " has no class " + std::to_string(given));
    }
    ++counts[given];
  }
  return counts;
}

FillFeatures features_of(const FillModel::Column& column) {
  if (column.classifiers.empty()) return FillFeatures::kNone;
  if (column.classifiers.size() > 1) return FillFeatures::kBlended;
  return column.classifiers[0].settings.features == FeatureKind::kLinear ? FillFeatures::kLinear
                                                                         : FillFeatures::kKernel;
}

Target filling::target_of(const ClassColumn& column) {
  return {column.name, column.classes.size() == 2 ? TargetKind::kTwoValued : TargetKind::kClasses,
          column.classes};
}

LabelMatrix filling::labels_of(const Target& target, std::span<const int> classes) {
  LabelMatrix labels(classes.size(), target.width());
  for (std::size_t row = 0; row < classes.size(); ++row) target.set_class(classes[row], labels.row(row));
  return labels;
}

int commonest_class(const ClassColumn& target) {
  const std::vector<std::size_t> counts = filling::class_counts(target);
  return static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

std::string write_classes(const Schema& schema, const std::vector<FilledColumn>& columns, bool scores,
                          std::span<const TextColumn> kept) {
  const std::vector<Target> asked = with_tags_apart(schema.targets);
  std::vector<NewColumn> written;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const Target& target = asked.at(k);
    std::vector<std::string> cells;
    for (const int found : columns[k].of_row) cells.push_back(target.classes.at(found));
    written.push_back({target.name, std::move(cells)});
    if (scores) written.push_back({target.name + "_score", columns[k].scores});
  }
  return write_columns(written, kept);
}

namespace {

// The text of one row's cell, from the questions of its column.
std::string filled_cell(std::span<const ClassColumn> questions, std::span<const FilledColumn> answers,
                        std::size_t row) {
  const std::optional<ListMarks>& marks = questions[0].tag_of;
  if (!marks) return questions[0].classes.at(answers[0].of_row.at(row));
  std::string list;
  for (std::size_t tag = 0; tag < questions.size(); ++tag) {
    if (answers[tag].of_row.at(row) == 1)
      list += (list.empty() ? marks->before : marks->between) + questions[tag].name;
  }
  if (!list.empty()) return list + marks->after;
  std::string brackets = marks->before + marks->after;
  std::erase_if(brackets, [](char c) { return c == '\'' || c == '"'; });
  return brackets;
}

double to_four_places(double share) {
  return std::round(share * 1e4) / 1e4;
}

// NAME=CLASS for each class, or for the second of two, whose bare NAME the table already has. A tag has
// COLUMN=TAG.
void append_probabilities(const Table& table, const ClassColumn& target, const Matrix<double>& probabilities,
                          std::vector<NewColumn>& appended) {
  std::set<std::string> taken;
  for (const Column& column : table.columns()) taken.insert(column.name);
  for (const NewColumn& column : appended) taken.insert(column.name);
  const std::string& column_name = table.columns().at(target.column).name;
  for (std::size_t c = filling::first_played(probabilities.columns); c < probabilities.columns; ++c) {
    std::string name = column_name + "=" + (target.tag_of ? target.name : target.classes.at(c));
    while (!taken.insert(name).second) name += "_probability";
    std::vector<double> cells(probabilities.rows);
    for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = to_four_places(probabilities(row, c));
    appended.push_back({std::move(name), std::move(cells)});
  }
}

}  // namespace

std::string write_filled(const Table& table, const std::vector<ClassColumn>& targets,
                         const std::vector<FilledColumn>& columns, bool scores) {
  if (columns.size() != targets.size()) throw Error("each target needs one filled column");
  std::vector<ColumnEdit> edits;
  std::vector<NewColumn> appended;
  for (std::size_t first = 0, end = 0; first < targets.size(); first = end) {
    const ClassColumn& target = targets[first];
    while (end < targets.size() && targets[end].column == target.column) ++end;
    const auto answers = std::span(columns).subspan(first, end - first);
    std::vector<std::string> cells(target.of_row.size());
    std::vector<double> shares(cells.size(), std::numeric_limits<double>::quiet_NaN());
    std::vector<double> marks(cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row) {
      if (target.of_row[row] != ClassColumn::kBlank) continue;
      cells[row] = filled_cell(std::span(targets).subspan(first, end - first), answers, row);
      double weakest = 1;
      for (const FilledColumn& answer : answers) weakest = std::min(weakest, answer.scores.at(row));
      shares[row] = to_four_places(weakest);
      marks[row] = 1;
    }
    edits.push_back({target.column, std::move(cells)});
    if (!scores) continue;
    const std::string& name = table.columns().at(target.column).name;
    appended.push_back({name + "_score", std::move(shares)});
    appended.push_back({name + "_filled", std::move(marks)});
  }
  for (std::size_t k = 0; k < targets.size(); ++k) {
    if (columns[k].probabilities.rows > 0)
      append_probabilities(table, targets[k], columns[k].probabilities, appended);
  }
  return rewrite_csv(table, edits, appended);
}

}  // namespace arcut
