#include "arcut/data/graph_files.hpp"
#include "data/numbers.hpp"

namespace arcut {
namespace {

template <class WriteItem>
void write_list(std::string& text, std::size_t count, const WriteItem& write_item) {
  text += '[';
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) text += ',';
    write_item(i);
  }
  text += ']';
}

// With `classes`, a row for each of them in place of each row.
void write_features(std::string& text, const Matrix<float>& features, std::size_t classes = 0,
                    std::span<const double> origins = {}) {
  const auto write_value = [&](std::size_t r, std::size_t c) {
    if (origins.empty() || origins[c] == 0) return append_number(text, features(r, c));
    append_number(text, origins[c] + features(r, c));
  };
  const auto write_run = [&](std::size_t r, std::size_t first, std::size_t count) {
    write_list(text, count, [&](std::size_t c) { write_value(r, first + c); });
  };
  write_list(text, features.rows, [&](std::size_t r) {
    if (classes == 0) return write_run(r, 0, features.columns);
    const std::size_t width = features.columns / classes;
    write_list(text, classes, [&](std::size_t k) { write_run(r, k * width, width); });
  });
}

void write_labelling(std::string& text, const std::string& key, const Labelling& labels) {
  if (labels.empty()) return;
  text += ",\n \"" + key + "\": ";
  write_list(text, labels.size(),
             [&](std::size_t i) { text += labels[i] == kUnknown ? "null" : std::to_string(labels[i]); });
}

void write_example(std::string& text, const GraphExample& example) {
  example.validate();
  text += "\n{\"node_features\": ";
  write_features(text, example.node_features, example.feature_classes, example.node_origins);
  text += ",\n \"edges\": ";
  write_list(text, example.edges.size(), [&](std::size_t e) {
    write_list(text, 2, [&](std::size_t end) { text += std::to_string(example.edges[e][end]); });
  });
  text += ",\n \"edge_features\": ";
  write_features(text, example.edge_features);
  write_labelling(text, "labels", example.labels);
  write_labelling(text, "known", example.known);
  text += '}';
}

}  // namespace

std::string write_graph_examples(std::span<const GraphExample> examples) {
  std::string text = "{\"examples\": ";
  write_list(text, examples.size(), [&](std::size_t i) { write_example(text, examples[i]); });
  text += "}\n";
  return text;
}

}  // namespace arcut
