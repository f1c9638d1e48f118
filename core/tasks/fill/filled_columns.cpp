// Filled columns as CSV, and a classifier's answers in the same form.
#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "tasks/fill/question.hpp"

namespace arcut {
namespace {

// The text of one row's cell. A target of tags has an answer for each tag, and any other has one answer.
std::string filled_cell(const Target& target, std::span<const FilledColumn> answers, std::size_t row) {
  if (target.kind != TargetKind::kTags) return target.classes.at(answers[0].of_row.at(row));
  const ListMarks& marks = target.marks;
  std::string list;
  for (std::size_t tag = 0; tag < answers.size(); ++tag) {
    if (answers[tag].of_row.at(row) == 1)
      list += (list.empty() ? marks.before : marks.between) + target.classes[tag];
  }
  if (!list.empty()) return list + marks.after;
  std::string brackets = marks.before + marks.after;
  std::erase_if(brackets, [](char c) { return c == '\'' || c == '"'; });
  return brackets;
}

double to_four_places(double share) {
  return std::round(share * 1e4) / 1e4;
}

// Appends NAME=CLASS for each class or tag. Of two classes, only the second gets a column.
void append_probabilities(const std::string& name, const Target& target,
                          std::span<const FilledColumn> answers, std::vector<NewColumn>& appended) {
  for (std::size_t k = 0; k < answers.size(); ++k) {
    const Matrix<double>& probabilities = answers[k].probabilities;
    for (std::size_t c = filling::first_played(probabilities.columns); c < probabilities.columns; ++c) {
      std::vector<double> cells(probabilities.rows);
      for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = to_four_places(probabilities(row, c));
      appended.push_back(
          {name + "=" + target.classes.at(target.kind == TargetKind::kTags ? k : c), std::move(cells)});
    }
  }
}

}  // namespace

std::string write_filled(const Table& table, const std::vector<TargetCells>& targets,
                         const std::vector<FilledColumn>& columns, bool scores) {
  std::vector<ColumnEdit> edits;
  std::vector<NewColumn> appended;
  std::vector<NewColumn> probabilities;
  std::span<const FilledColumn> unwritten = columns;
  for (const auto& [target, column, blank_rows] : targets) {
    const std::size_t count = target.kind == TargetKind::kTags ? target.width() : 1;
    if (unwritten.size() < count) throw Error("each target needs one filled column");
    const std::span<const FilledColumn> answers = unwritten.first(count);
    unwritten = unwritten.subspan(count);

    std::vector<std::string> cells(table.rows());
    std::vector<double> shares(cells.size(), std::numeric_limits<double>::quiet_NaN());
    std::vector<double> marks(cells.size());
    for (const std::size_t row : blank_rows) {
      cells.at(row) = filled_cell(target, answers, row);
      double weakest = 1;
      for (const FilledColumn& answer : answers) weakest = std::min(weakest, answer.scores.at(row));
      shares[row] = to_four_places(weakest);
      marks[row] = 1;
    }
    edits.push_back({column, std::move(cells)});
    const std::string& name = table.columns().at(column).name;
    append_probabilities(name, target, answers, probabilities);
    if (!scores) continue;
    appended.push_back({name + "_score", std::move(shares)});
    appended.push_back({name + "_filled", std::move(marks)});
  }
  if (!unwritten.empty()) throw Error("each target needs one filled column");

  std::set<std::string> taken;
  for (const Column& column : table.columns()) taken.insert(column.name);
  for (const NewColumn& column : appended) taken.insert(column.name);
  for (NewColumn& column : probabilities) {
    while (!taken.insert(column.name).second) column.name += "_probability";
    appended.push_back(std::move(column));
  }
  return rewrite_csv(table, edits, appended);
}

std::vector<FilledColumn> predict_classes(const MultiLabelModel& model, const FeatureMatrix& features,
                                          const ParallelFor& parallel) {
  const MultiLabelPrediction prediction = predict(model, features, {}, parallel);
  std::vector<FilledColumn> columns;
  for_each_target(with_tags_apart(model.schema.targets), [&](const Target& target, std::size_t first) {
    FilledColumn& column =
        columns.emplace_back(FilledColumn{.filled = features.rows, .graph = FillGraph::kNone});
    for (std::size_t row = 0; row < features.rows; ++row) {
      const int found = target.class_of(prediction.labels.row(row).subspan(first, target.width()));
      const std::span<const double> p = prediction.scores.row(row).subspan(first, target.width());
      column.of_row.push_back(found);
      column.scores.push_back(target.kind == TargetKind::kClasses ? p[found] : std::max(p[0], 1 - p[0]));
    }
  });
  return columns;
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

}  // namespace arcut
