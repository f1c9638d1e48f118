#include "arcut/origins.hpp"
#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/grids.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "learn/cutting_planes/adversary.hpp"
#include "learn/loss.hpp"
#include "module.hpp"
#include "records.hpp"
#include "run.hpp"

namespace arcut::python {
namespace {

using Names = std::vector<std::string>;
using SharedTableModel = std::shared_ptr<MultiLabelModel>;
using SharedGraphModel = std::shared_ptr<GraphModel>;

// A data frame comes as the CSV that _frames.py writes.
Table read_frame(std::string csv) {
  return read_table(std::move(csv), "X", {TableFormat::kCsv, ',', '.', /*header=*/true, /*skip=*/0});
}

// The warnings point at the user's call of `fit` or `predict`.
void warn_of_losses(const Notes& notes) {
  const py::object warn = py::module_::import("warnings").attr("warn");
  for (const Note& note : notes) {
    if (note.warning) warn(std::string(note), py::arg("stacklevel") = 4);
  }
}

Dataset encode_frame(std::string csv, Names categories) {
  const Table table = read_frame(std::move(csv));
  Notes notes = table.notes();
  Dataset data = training_data(table, {.labels = {"last"}, .categories = std::move(categories)}, notes);
  warn_of_losses(notes);
  return data;
}

Dataset encode_as_trained(const MultiLabelModel& model, std::string csv) {
  const Table table = read_frame(std::move(csv));
  Notes notes = table.notes();
  Dataset data{.features = matching_features(table, model.schema, notes)};
  warn_of_losses(notes);
  return data;
}

// An array, SciPy's compressed rows, or an encoded frame.
FeatureMatrix read_features(py::handle given) {
  if (py::isinstance<Dataset>(given)) return std::move(given.cast<Dataset&>().features);
  const auto [rows, columns] = given.attr("shape").cast<std::pair<std::size_t, std::size_t>>();
  if (py::hasattr(given, "indptr")) {
    FeatureMatrix pattern{rows,
                          columns,
                          {},
                          Array<std::uint32_t>(given.attr("indices"), "X.indices").vector(),
                          Array<std::size_t>(given.attr("indptr"), "X.indptr").vector()};
    return to_features(std::move(pattern), Array<double>(given.attr("data"), "X").values());
  }
  if (given.attr("itemsize").cast<int>() == sizeof(float))
    return {rows, columns, Array<float>(given, "X").matrix().values};
  return to_features(Array<double>(given, "X").values(), rows, columns);
}

// `answers` has a class of the one target for each row, or else a row of labels.
LabelMatrix read_labels(py::handle answers, std::span<const Target> targets) {
  const Array<int> given(answers, "y");
  if (given.shape().size() > 1) return Array<Label>(answers, "y").matrix();
  return labels_of(targets, {given.vector()});
}

Dataset read_dataset(py::handle rows, const Names& features, py::handle answers, std::vector<Target> targets,
                     const Names& groups) {
  Dataset data{{}, read_features(rows), read_labels(answers, targets), number_groups(groups)};
  if (py::isinstance<Dataset>(rows)) {
    data.schema = rows.cast<const Dataset&>().schema;
  } else {
    data.schema = Schema::numbered(data.features.columns, 0);
    for (std::size_t k = 0; k < features.size(); ++k) data.schema.features.at(k).name = features[k];
  }
  data.schema.targets = std::move(targets);
  return data;
}

// The target, and each name's place among its classes.
std::pair<Target, std::vector<int>> target_for(std::string name, const Names& classes,
                                               const Names& positive) {
  Target target = class_target(classes, positive);
  target.name = std::move(name);
  return {target, classes_of({&target, 1}, class_labels(classes, target)).front()};
}

// Training uses the examples up.
template <class Trainer, class Options, class Examples>
auto train_model(Examples& examples, const py::dict& given, std::size_t threads) {
  return run([examples = std::move(examples), options = read_options<Options>(given),
              threads](const Call& call) mutable {
    options.parallel = call.parallel(threads);
    Trainer trainer(std::move(examples), std::move(options));
    call.finish(trainer);
    return trainer.model();
  });
}

// A filled table, which a classifier can be trained on later.
struct Filling {
  Dataset data;
  FillOptions options;
  FilledColumn column;
};

std::shared_ptr<Filling> fill_table(Dataset& data, py::handle edges, py::handle weights,
                                    const py::dict& given, std::size_t threads) {
  const auto filling = std::make_shared<Filling>(Filling{std::move(data), read_options<FillOptions>(given)});
  return run(
      [filling, links = read_links<Edge>(edges, weights, "adjacency"), threads](const Call& call) mutable {
        FillOptions options = filling->options;
        options.links = std::move(links);
        options.parallel = call.parallel(threads);
        FillTrainer trainer(filling->data, std::move(options));
        call.finish(trainer);
        filling->column = trainer.columns().front();
        filling->column.probabilities = trainer.probabilities(0);
        return filling;
      });
}

MultiLabelModel train_on_filled(const std::shared_ptr<Filling>& filling, std::size_t threads) {
  return run([filling, threads](const Call& call) {
    FillOptions options = filling->options;
    options.parallel = call.parallel(threads);
    MultiLabelTrainer training = classifier_trainer(filling->data, {&filling->column, 1}, options);
    call.finish(training);
    return training.model();
  });
}

LabelMatrix predict_answers(const MultiLabelModel& model, const FeatureMatrix& features,
                            const LabelMatrix& given, const ParallelFor& parallel) {
  return predict(model, features, given, parallel).labels;
}

// Above 0 where a label is 1. Levels stand in for the log odds of a model that has no probabilities.
Matrix<double> predict_margins(const MultiLabelModel& model, const FeatureMatrix& features,
                               const LabelMatrix& given, const ParallelFor& parallel) {
  if (!model.calibration.slopes.empty()) return predict_log_odds(model, features, given, parallel);
  Matrix<double> levels = predict_levels(model, features, given, parallel);
  for (double& level : levels.values) level -= label_threshold(model.loss, model.costs);
  return levels;
}

template <auto kPredict>
py::object apply(const SharedTableModel& model, py::handle rows, py::handle known, std::size_t threads) {
  LabelMatrix given = known.is_none() ? LabelMatrix() : Array<Label>(known, "known").matrix();
  return to_array(
      run([model, features = read_features(rows), given = std::move(given), threads](const Call& call) {
        return kPredict(*model, features, given, call.parallel(threads));
      }));
}

py::object list_doubts(const SharedTableModel& model, py::handle rows, py::handle answers, std::size_t count,
                       std::size_t threads) {
  Dataset data{model->schema, read_features(rows), read_labels(answers, model->schema.targets)};
  return to_python(run([model, data = std::move(data), count, threads](const Call& call) {
    return find_doubts(*model, data, count, call.parallel(threads));
  }));
}

// Those that a model file records, beside its settings.
py::dict options_of(const MultiLabelModel& model) {
  return py::dict(py::arg("loss") = name_of(model.loss), py::arg("miss_cost") = model.costs.miss,
                  py::arg("probabilities") = !model.calibration.slopes.empty());
}

GraphExample read_example(py::handle nodes, std::size_t feature_classes, py::handle edges,
                          py::handle edge_features, py::handle known, py::handle labels) {
  GraphExample example{.edge_features = Array<float>(edge_features, "edge_features").matrix(),
                       .labels = optional_vector<Label>(labels, "y"),
                       .known = optional_vector<Label>(known, "known"),
                       .feature_classes = feature_classes};
  const Array<double> values(nodes, "node_features");
  values.require_axes(2);
  example.set_node_features(to_features(values.values(), values.shape()[0], values.shape()[1]));
  for (const Edge& edge : read_links<Edge>(edges, py::float_(), "weights"))
    example.edges.push_back({edge.a, edge.b});
  return example;
}

// A graph is a tuple of read_example's arguments, and a grid is a dict of its fields.
std::vector<GraphExample> read_examples(const py::list& graphs, const GraphModel* model,
                                        std::size_t classes = 0) {
  std::vector<GraphExample> examples;
  std::vector<GridExample> grids;
  for (const py::handle graph : graphs) {
    if (py::isinstance<py::tuple>(graph)) {
      const auto parts = graph.cast<py::tuple>();
      examples.push_back(
          read_example(parts[0], parts[1].cast<std::size_t>(), parts[2], parts[3], parts[4], parts[5]));
    } else if (model != nullptr) {
      examples.push_back(graph_for(*model, read_options<GridExample>(graph.cast<py::dict>())));
    } else {
      grids.push_back(read_options<GridExample>(graph.cast<py::dict>()));
    }
  }
  if (!grids.empty()) return graphs_of(grids, classes);
  return examples;
}

GraphModel train_graphs(const py::list& graphs, const py::dict& given, std::size_t threads) {
  std::vector<GraphExample> examples =
      read_examples(graphs, nullptr, read_options<GraphOptions>(given).classes);
  return train_model<GraphTrainer, GraphOptions>(examples, given, threads);
}

// A game of two classes has one column of unaries.
PottsGame any_game_for(const GraphModel& model, const GraphExample& example) {
  return model.classes ? potts_game_for(model, example) : in_rows(game_for(model, example), 1);
}

template <auto kAnswer>
py::object for_each_graph(const SharedGraphModel& model, const py::list& graphs, std::size_t threads) {
  return to_python(run([model, examples = read_examples(graphs, model.get()), threads](const Call& call) {
    std::vector<decltype(kAnswer(*model, examples[0]))> answers(examples.size());
    call.parallel(threads)(examples.size(),
                           [&](std::size_t e) { answers[e] = kAnswer(*model, examples[e]); });
    return answers;
  }));
}

double graph_error(const SharedGraphModel& model, const py::list& graphs, std::size_t threads) {
  return run([model, examples = read_examples(graphs, model.get()), threads](const Call& call) {
    return evaluate(*model, examples, call.parallel(threads)).hamming;
  });
}

// A model pickles as its file.
template <class Kind>
auto bind_model(py::module_& module, const char* name) {
  const auto read = [](std::string_view json, const std::string& file) {
    Model model = read_model(json, file);
    if (auto* wanted = std::get_if<Kind>(&model)) return std::move(*wanted);
    throw Error{file + ": a " + std::string(Kind::kKind) + " model is needed, and this is of another kind"};
  };
  const auto write = [](const Kind& model) { return py::bytes(write_model(model)); };
  return py::class_<Kind, std::shared_ptr<Kind>>(module, name)
      .def(py::init(read))
      .def("write", write)
      .def("__reduce__",
           [write](const py::object& model) {
             return py::make_tuple(py::type::of(model),
                                   py::make_tuple(write(model.cast<const Kind&>()), "pickle"));
           })
      .def_property_readonly("convergence", [](const Kind& model) { return to_python(model.convergence); });
}

}  // namespace

void bind_learning(py::module_& module) {
  module.attr("TABLE_OPTIONS") = to_python(MultiLabelOptions());
  module.attr("FILL_OPTIONS") = to_python(FillOptions());
  module.attr("GRAPH_OPTIONS") = to_python(GraphOptions());
  module.def("option_help",
             [](std::string_view name, std::string_view task) { return option_info(name, task).help; });

  py::class_<Target>(module, "Target").def(py::init<std::string>());
  module.def("class_target", target_for);
  py::class_<Dataset>(module, "Dataset")
      .def(py::init(&read_dataset))
      .def("train", train_model<MultiLabelTrainer, MultiLabelOptions, Dataset>)
      .def("fill", fill_table);
  py::class_<Filling, std::shared_ptr<Filling>>(module, "Filling")
      .def_property_readonly("column", [](const Filling& filling) { return to_python(filling.column); })
      .def("train", train_on_filled);
  module.def("encode", encode_frame);
  module.def("train_graphs", train_graphs);

  bind_model<MultiLabelModel>(module, "TableModel")
      .def("predict", apply<predict_answers>)
      .def("encode", encode_as_trained)
      .def("doubts", list_doubts)
      .def("margins", apply<predict_margins>)
      .def("probabilities", apply<predict_probabilities>)
      .def_property_readonly("settings",
                             [](const MultiLabelModel& model) { return to_python(model.settings); })
      .def_property_readonly("options", options_of)
      .def_property_readonly("schema", [](const MultiLabelModel& model) { return to_python(model.schema); })
      .def_property_readonly("labels",
                             [](const MultiLabelModel& model) { return label_names(model.schema.targets); });
  bind_model<GraphModel>(module, "GraphModel")
      .def("predict", for_each_graph<predict_labels>)
      .def("mend", for_each_graph<mend_labels>)
      .def("games", for_each_graph<any_game_for>)
      .def("error", graph_error)
      .def_property_readonly("fields", [](const GraphModel& model) { return to_python(model); });
  bind_model<SegmentModel>(module, "SegmentModel");
}

}  // namespace arcut::python
