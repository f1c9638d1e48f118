// The fill models of version 1, which hold their table. New rows join its graph.
#include <algorithm>
#include <cmath>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/tasks/fill.hpp"
#include "base/wording.hpp"
#include "scoring/scorer.hpp"
#include "tasks/fill/evidence.hpp"

namespace arcut {
namespace {

filling::Question question_of(const FillModel::Column& column) {
  const FillModel::Labels& labels = column.target;
  return {target_with_classes(labels.name, labels.classes), labels.of_row, labels.tag_of.has_value()};
}

// Each class plays the rest, and a row takes the one that puts it at the highest level.
filling::Answers against_the_rest(const filling::Evidence& evidence, const SharedWeights& weights, Loss loss,
                                  const ParallelFor& parallel) {
  std::vector<std::vector<double>> of_class(evidence.classes());
  parallel(of_class.size(), [&](std::size_t c) { of_class[c] = levels(evidence.game(weights, c)); });
  std::vector<int> classes = evidence.known();
  std::vector<double> scores(classes.size(), 1);
  for (std::size_t node = 0; node < classes.size(); ++node) {
    if (classes[node] != kUnknown) continue;
    const auto best = std::max_element(of_class.begin(), of_class.end(),
                                       [&](const auto& a, const auto& b) { return a[node] < b[node]; });
    classes[node] = static_cast<int>(best - of_class.begin());
    if (loss == Loss::kArc) scores[node] = std::clamp((1 + (*best)[node]) / 2, 0.0, 1.0);
  }
  return {evidence.subgraph().by_row(classes), evidence.subgraph().by_row(scores)};
}

}  // namespace

FillFeatures FillModel::Column::features() const {
  if (classifiers.empty()) return FillFeatures::kNone;
  if (classifiers.size() > 1) return FillFeatures::kBlended;
  return classifiers[0].settings.features == FeatureKind::kLinear ? FillFeatures::kLinear
                                                                  : FillFeatures::kKernel;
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
    question_of(columns[k]).validate(rows.rows);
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
  const auto all = std::make_shared<FeatureMatrix>(model.rows);
  all->append(features);
  const auto points = std::make_shared<Matrix<float>>(row_points(*all, model.rows, model.robust_scaling));
  Subgraph neighbours;  // found for the first column that needs them

  std::vector<FilledColumn> columns;
  for (const FillModel::Column& column : model.columns) {
    if (column.graph != FillGraph::kNone && neighbours.rows.empty())
      neighbours = neighbour_graph(*points, model.neighbours, /*seed=*/1, parallel).finish();
    const filling::View view(all, points, neighbours, column.graph);
    if (column.weights.edge.size() != view.edge_features())
      throw Error("the model is damaged: its weights do not fit the rest");
    filling::Question question = question_of(column);
    question.known.resize(all->rows, kUnknown);
    const filling::Evidence evidence(view, view.whole(), question.known, question.classes(),
                                     column.classifiers, parallel);
    const filling::Answers whole = question.classes() == 2
                                       ? evidence.answer_rows(column.weights, model.loss)
                                       : against_the_rest(evidence, column.weights, model.loss, parallel);
    const auto old_rows = static_cast<std::ptrdiff_t>(model.rows.rows);
    columns.push_back({.of_row = {whole.classes.begin() + old_rows, whole.classes.end()},
                       .scores = {whole.scores.begin() + old_rows, whole.scores.end()},
                       .filled = features.rows,
                       .graph = column.graph,
                       .features = column.features()});
  }
  return columns;
}

Evaluation evaluate(const FillModel& model, const Dataset& data, const ParallelFor& parallel) {
  const std::vector<FilledColumn> columns = predict(model, data.features, parallel);
  const std::vector<Target>& targets = model.schema.targets;
  validate_labels(data.labels, data.features.rows, label_count(targets));
  std::vector<ClassNumbers> commonest;
  std::vector<ClassNumbers> predicted;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    commonest.push_back({question_of(model.columns[k]).commonest_class()});
    predicted.push_back(columns[k].of_row);
  }
  Scorer scorer(targets, labels_of(targets, commonest).values);
  const LabelMatrix labels = labels_of(targets, predicted);
  for (std::size_t row = 0; row < labels.rows; ++row) {
    const std::span<const Label> said = labels.row(row);
    const std::vector<double> sure(said.begin(), said.end());
    scorer.add({.labels = said, .strategy = sure, .levels = sure, .loss = std::nan("")},
               data.labels.row(row));
  }
  Evaluation evaluation = scorer.result();
  for (LabelScore& label : evaluation.labels) label.auc.reset();  // the answers alone rank nothing
  return evaluation;
}

}  // namespace arcut
