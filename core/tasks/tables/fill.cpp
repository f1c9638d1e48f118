// Applying a saved model, and writing the table back.
#include "arcut/tasks/fill.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "data/wording.hpp"
#include "tasks/tables/evidence.hpp"
#include "tasks/tables/neighbours.hpp"

namespace arcut {

void tables::validate_target(const ClassColumn& target, std::size_t rows) {
  const std::size_t classes = target.classes.size();
  const std::string column = "the column " + cite(target.name);
  if (target.of_row.size() != rows) throw Error(column + " needs a class or a blank for each row");
  if (classes > kMaxFillClasses || std::uint64_t{rows} * classes > kMaxFillCells) {
    throw Error(column + " has " + std::to_string(classes) + " classes in " + counted(rows, "row") +
                "; the limits are " + std::to_string(kMaxFillClasses) + " classes, and " +
                std::to_string(kMaxFillCells) + " rows times classes");
  }
  const std::vector<std::size_t> counts = class_counts(target);
  if (std::count_if(counts.begin(), counts.end(), [](std::size_t count) { return count > 0; }) < 2) {
    throw Error(column + " needs labelled rows of at least two classes");
  }
}

std::vector<std::size_t> tables::class_counts(const ClassColumn& target) {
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
  const std::vector<std::size_t> counts = tables::class_counts(target);
  return static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

void FillModel::validate() const {
  const auto require = [](bool holds, const char* part) {
    if (!holds) throw Error(std::string("the model is damaged: its ") + part + " do not fit the rest");
  };
  rows.validate();
  require(rows.columns > 0 && rows.columns == schema.width(), "rows");
  require(!columns.empty(), "columns");
  for (const auto& [target, graph, classifiers, weights] : columns) {
    tables::validate_target(target, rows.rows);
    const std::size_t games = target.classes.size() - tables::first_played(target.classes.size());
    for (const MultiLabelModel& classifier : classifiers) {
      classifier.validate();
      require(classifier.intercepts.size() == games, "classifiers");
    }
    const auto from = [](double least) {
      return [least](double weight) { return weight >= least && weight < 1e30; };
    };
    require(weights.node.size() == tables::kNodeFeatures && !weights.edge.empty() &&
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
  const tables::TableGraph graph(
      points, joined ? tables::neighbour_graph(*points, model.neighbours, 1, parallel) : tables::Subgraph(),
      uses(FillGraph::kComplete));

  std::vector<FilledColumn> columns;
  for (const FillModel::Column& column : model.columns) {
    if (column.weights.edge.size() != graph.edge_features())
      throw Error("the model is damaged: its weights do not fit the rest");
    std::vector<int> known = column.target.of_row;
    known.resize(all.rows, ClassColumn::kBlank);
    const tables::Evidence evidence(all, graph, column, known, graph.whole(column.graph), parallel);
    const FilledColumn whole = tables::decide_rows(evidence, column.weights, model.loss, parallel);
    const auto old_rows = static_cast<std::ptrdiff_t>(model.rows.rows);
    columns.push_back({.of_row = {whole.of_row.begin() + old_rows, whole.of_row.end()},
                       .scores = {whole.scores.begin() + old_rows, whole.scores.end()},
                       .filled = features.rows,
                       .graph = column.graph,
                       .features = features_of(column)});
  }
  return columns;
}

std::string write_classes(const FillModel& model, const std::vector<FilledColumn>& columns, bool scores) {
  std::vector<NewColumn> written;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const ClassColumn& target = model.columns.at(k).target;
    std::vector<std::string> cells;
    for (const int found : columns[k].of_row) cells.push_back(target.classes.at(found));
    written.push_back({target.name, std::move(cells)});
    if (scores) written.push_back({target.name + "_score", columns[k].scores});
  }
  return write_columns(written);
}

std::string write_filled(const Table& table, const std::vector<ClassColumn>& targets,
                         const std::vector<FilledColumn>& columns, bool scores) {
  if (columns.size() != targets.size()) throw Error("each target needs one filled column");
  std::vector<ColumnEdit> edits;
  std::vector<NewColumn> appended;
  for (std::size_t k = 0; k < targets.size(); ++k) {
    const ClassColumn& target = targets[k];
    std::vector<std::string> cells(target.of_row.size());
    std::vector<double> shares(cells.size(), std::numeric_limits<double>::quiet_NaN());
    std::vector<double> marks(cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row) {
      if (target.of_row[row] != ClassColumn::kBlank) continue;
      cells[row] = target.classes.at(columns[k].of_row.at(row));
      shares[row] = std::round(columns[k].scores.at(row) * 1e4) / 1e4;
      marks[row] = 1;
    }
    edits.push_back({target.column, std::move(cells)});
    if (!scores) continue;
    appended.push_back({target.name + "_score", std::move(shares)});
    appended.push_back({target.name + "_filled", std::move(marks)});
  }
  return rewrite_csv(table, edits, appended);
}

}  // namespace arcut
