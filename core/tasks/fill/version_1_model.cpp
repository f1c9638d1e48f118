// The fill models of version 1, which hold their table. New rows join its graph.
#include <algorithm>
#include <cmath>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/tasks/fill.hpp"
#include "base/wording.hpp"
#include "features/neighbours.hpp"
#include "scoring/scorer.hpp"
#include "tasks/fill/cut.hpp"

namespace arcut {
namespace {

// Each class plays the rest, and a row takes the one that puts it at the highest level.
FilledColumn against_the_rest(const filling::Evidence& evidence, const SharedWeights& weights, Loss loss,
                              const ParallelFor& parallel) {
  std::vector<std::vector<double>> of_class(evidence.classes());
  parallel(of_class.size(), [&](std::size_t c) { of_class[c] = levels(evidence.game(weights, c)); });
  std::vector<int> classes = evidence.known();
  std::vector<double> scores(classes.size(), 1);
  for (std::size_t node = 0; node < classes.size(); ++node) {
    if (classes[node] != ClassColumn::kBlank) continue;
    const auto best = std::max_element(of_class.begin(), of_class.end(),
                                       [&](const auto& a, const auto& b) { return a[node] < b[node]; });
    classes[node] = static_cast<int>(best - of_class.begin());
    if (loss == Loss::kArc) scores[node] = std::clamp((1 + (*best)[node]) / 2, 0.0, 1.0);
  }
  return {evidence.subgraph().by_row(classes), evidence.subgraph().by_row(scores)};
}

}  // namespace

std::vector<Target> targets_of(const FillModel& model) {
  std::vector<Target> targets;
  for (const FillModel::Column& column : model.columns) targets.push_back(filling::target_of(column.target));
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
    const FilledColumn whole = evidence.classes() == 2
                                   ? filling::cut_rows(evidence, column.weights, model.loss).column
                                   : against_the_rest(evidence, column.weights, model.loss, parallel);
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

}  // namespace arcut
