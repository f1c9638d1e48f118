// Applying a saved model, and writing the table back.
#include "arcut/tasks/fill.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "features/neighbours.hpp"
#include "scoring/scorer.hpp"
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

int commonest_class(const ClassColumn& target) {
  const std::vector<std::size_t> counts = filling::class_counts(target);
  return static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

std::vector<Target> targets_of(const FillModel& model) {
  std::vector<Target> targets;
  for (const FillModel::Column& column : model.columns) {
    const std::vector<std::string>& classes = column.target.classes;
    targets.push_back(
        {column.target.name, classes.size() == 2 ? TargetKind::kTwoValued : TargetKind::kClasses, classes});
  }
  return targets;
}

void FillModel::validate() const {
  rows.validate();
  require_fit(rows.columns > 0 && rows.columns == schema.width(), "rows");
  require_fit(!columns.empty() && neighbours <= kMaxNeighbours, "columns");
  schema.validate();
  const std::vector<Target> asked = with_tags_apart(schema.targets);
  require_fit(asked.size() == columns.size(), "targets");
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const auto& [target, graph, classifiers, weights] = columns[k];
    require_fit(target.classes == asked[k].classes, "classes");
    filling::validate_target(target, rows.rows);
    const std::size_t games = target.classes.size() - filling::first_played(target.classes.size());
    for (const MultiLabelModel& classifier : classifiers) {
      classifier.validate();
      require_fit(classifier.intercepts.size() == games, "classifiers");
    }
    const auto from = [](double least) {
      return [least](double weight) { return weight >= least && weight < 1e30; };
    };
    require_fit(weights.node.size() == filling::kNodeFeatures && !weights.edge.empty() &&
                    std::all_of(weights.node.begin(), weights.node.end(), from(-1e30)) &&
                    std::all_of(weights.edge.begin(), weights.edge.end(), from(0)),
                "weights");
  }
}

std::vector<FilledColumn> predict(const FillModel& model, const FeatureMatrix& features,
                                  const ParallelFor& parallel) {
  model.validate();
  features.validate();
  if (features.columns != model.rows.columns) {
    throw Error("the rows have " + counted(features.columns, "feature") + ", but the model takes " +
                std::to_string(model.rows.columns));
  }
  FeatureMatrix all = model.rows;
  all.append(features);
  const auto uses = [&](FillGraph graph) {
    return std::any_of(model.columns.begin(), model.columns.end(),
                       [&](const auto& column) { return column.graph == graph; });
  };
  const auto points = std::make_shared<Matrix<float>>(row_points(all, model.rows, model.robust_scaling));
  const bool joined = uses(FillGraph::kNeighbours) || uses(FillGraph::kComplete);
  const filling::TableGraph graph(
      points, joined ? neighbour_graph(*points, model.neighbours, 1, parallel) : Subgraph(),
      uses(FillGraph::kComplete));

  std::vector<FilledColumn> columns;
  for (const FillModel::Column& column : model.columns) {
    if (column.weights.edge.size() != graph.edge_features())
      throw Error("the model is damaged: its weights do not fit the rest");
    std::vector<int> known = column.target.of_row;
    known.resize(all.rows, ClassColumn::kBlank);
    const filling::Evidence evidence(all, graph, column, known, graph.whole(column.graph), parallel);
    const FilledColumn whole = filling::decide_rows(evidence, column.weights, model.loss, parallel);
    const auto old_rows = static_cast<std::ptrdiff_t>(model.rows.rows);
    columns.push_back({.of_row = {whole.of_row.begin() + old_rows, whole.of_row.end()},
                       .scores = {whole.scores.begin() + old_rows, whole.scores.end()},
                       .filled = features.rows,
                       .graph = column.graph,
                       .features = features_of(column)});
  }
  return columns;
}

Evaluation evaluate(const FillModel& model, const Dataset& data, const ParallelFor& parallel) {
  const std::vector<FilledColumn> columns = predict(model, data.features, parallel);
  const std::vector<Target> asked = with_tags_apart(model.schema.targets);
  const std::size_t width = label_count(asked);
  validate_labels(data.labels, data.features.rows, width);
  const auto labels_of = [&](const auto& class_of_column) {
    Labelling labels(width);
    std::size_t k = 0;
    for_each_target(asked, [&](const Target& target, std::size_t first) {
      target.set_class(class_of_column(k), std::span(labels).subspan(first, target.width()));
      ++k;
    });
    return labels;
  };
  Scorer scorer(model.schema.targets,
                labels_of([&](std::size_t k) { return commonest_class(model.columns[k].target); }));
  for (std::size_t row = 0; row < data.labels.rows; ++row) {
    const Labelling said = labels_of([&](std::size_t k) { return columns[k].of_row[row]; });
    const std::vector<double> sure(said.begin(), said.end());
    scorer.add({.labels = said, .strategy = sure, .levels = sure, .loss = std::nan("")},
               data.labels.row(row));
  }
  Evaluation evaluation = scorer.result();
  for (LabelScore& label : evaluation.labels) label.auc.reset();  // the answers alone rank nothing
  return evaluation;
}

std::string write_classes(const FillModel& model, const std::vector<FilledColumn>& columns, bool scores,
                          std::span<const TextColumn> kept) {
  const std::vector<Target> asked = with_tags_apart(model.schema.targets);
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
      shares[row] = std::round(weakest * 1e4) / 1e4;
      marks[row] = 1;
    }
    edits.push_back({target.column, std::move(cells)});
    if (!scores) continue;
    const std::string& name = table.columns().at(target.column).name;
    appended.push_back({name + "_score", std::move(shares)});
    appended.push_back({name + "_filled", std::move(marks)});
  }
  return rewrite_csv(table, edits, appended);
}

}  // namespace arcut
