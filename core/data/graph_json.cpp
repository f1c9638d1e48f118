// Games and graph examples, read from JSON.
#include <algorithm>
#include <cmath>
#include <set>

#include "arcut/data/graph_files.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/json_file.hpp"

namespace arcut {
namespace {

using Value = JsonFile::Value;

const Value::array_t& one_for_each(const JsonFile& json, const Value& value, std::size_t count,
                                   const char* thing) {
  const Value::array_t& items = json.list(value, kMaxEdges);
  if (items.size() != count) {
    json.fail(value, "expected one entry for each of " + counted(count, thing) + ", but found " +
                         std::to_string(items.size()));
  }
  return items;
}

template <class Labels>
Labels read_labelling(const JsonFile& json, const Value& object, const char* key, std::size_t nodes,
                      std::size_t classes) {
  const Value* value = JsonFile::optional_member(object, key);
  if (value == nullptr || (value->is_array() && value->empty())) return {};
  const auto is_class = [&](double number) {
    return number >= 0 && number < static_cast<double>(classes) && number == std::floor(number);
  };
  Labels labels;
  labels.reserve(nodes);
  for (const Value& item : one_for_each(json, *value, nodes, "node")) {
    // -1 is refused: it would mean "no" to some and "unknown" to others.
    if (item.is_null()) {
      labels.push_back(kUnknown);
    } else if (item.is_boolean()) {
      labels.push_back(item.get<bool>() ? 1 : 0);
    } else if (item.is_number() && is_class(item.get<double>())) {
      labels.push_back(item.get<typename Labels::value_type>());
    } else {
      const std::string allowed = classes == 2 ? "0, 1" : "a class from 0 to " + std::to_string(classes - 1);
      json.fail(item, "expected " + allowed + ", or null for unknown");
    }
  }
  return labels;
}

// [a, b], followed by `extra` more entries.
std::array<int, 2> read_ends(const JsonFile& json, const Value& edge, std::size_t nodes, std::size_t extra) {
  if (!edge.is_array() || edge.size() != 2 + extra) {
    json.fail(edge, extra > 0 ? "expected [node, node, weight]" : "expected [node, node]");
  }
  const std::array ends = {static_cast<int>(json.index(edge[0], nodes)),
                           static_cast<int>(json.index(edge[1], nodes))};
  if (ends[0] == ends[1]) json.fail(edge, "an edge cannot join a node to itself");
  return ends;
}

double read_cost(const JsonFile& json, const Value& costs, const char* key) {
  const Value* value = JsonFile::optional_member(costs, key);
  if (value == nullptr) return 1;
  if (json.number(*value) <= 0) json.fail(*value, "a cost must be above 0");
  return json.number(*value);
}

enum class Sign : std::uint8_t { kAny, kNotNegative };

// A row of one number may be written without its brackets.
template <class Number>
Matrix<Number> read_features(const JsonFile& json, const Value::array_t& rows, Sign sign) {
  Matrix<Number> features;
  features.rows = rows.size();
  const auto add = [&](const Value& item) {
    const double number = json.number(item);
    if (std::abs(number) >= 0x1.ffffffp127) json.fail(item, "a feature must be below 3.4e38");
    if (sign == Sign::kNotNegative && number < 0) json.fail(item, kNegativeEdgeFeature);
    features.values.push_back(static_cast<Number>(number));
  };
  for (const Value& row : rows) {
    const std::size_t width = row.is_array() ? json.list(row, kMaxColumns).size() : 1;
    if (&row == rows.data()) features.columns = width;
    if (width != features.columns) {
      json.fail(row, "this row has " + counted(width, "feature") + ", but the first has " +
                         std::to_string(features.columns));
    }
    if (!row.is_array()) {
      add(row);
      continue;
    }
    for (const Value& item : row) add(item);
  }
  return features;
}

// Each node has a row of features, or a row for each class.
void read_node_features(const JsonFile& json, const Value::array_t& nodes, GraphExample& example) {
  const bool by_class = !nodes.empty() && nodes[0].is_array() && !nodes[0].empty() && nodes[0][0].is_array();
  if (!by_class) {
    example.set_node_features(to_features(read_features<double>(json, nodes, Sign::kAny)));
    return;
  }
  example.feature_classes = json.list(nodes[0], kMaxGraphClasses).size();
  Matrix<double> features(0, example.feature_classes * nodes[0][0].size());
  for (const Value& node : nodes) {
    const Matrix<double> rows = read_features<double>(json, json.list(node, kMaxGraphClasses), Sign::kAny);
    if (!rows.has_shape(example.feature_classes, nodes[0][0].size())) {
      json.fail(node, "expected " + counted(example.feature_classes, "row") + " of " +
                          counted(nodes[0][0].size(), "feature") + ", like the first node");
    }
    features.values.insert(features.values.end(), rows.values.begin(), rows.values.end());
    ++features.rows;
  }
  example.set_node_features(to_features(features));
}

GraphExample read_example(const JsonFile& json, const Value& object) {
  json.require_object(object, {"node_features", "edges", "edge_features", "labels", "known"});
  GraphExample example;
  read_node_features(json, json.list(json.member(object, "node_features"), kMaxNodes), example);
  const std::size_t nodes = example.node_features.rows;
  if (nodes == 0) json.fail(object, "an example needs at least one node");
  if (const Value* edges = JsonFile::optional_member(object, "edges")) {
    for (const Value& edge : json.list(*edges, kMaxEdges))
      example.edges.push_back(read_ends(json, edge, nodes, 0));
  }
  if (const Value* rows = JsonFile::optional_member(object, "edge_features")) {
    example.edge_features = read_features<float>(
        json, one_for_each(json, *rows, example.edges.size(), "edge"), Sign::kNotNegative);
  } else {
    example.edge_features = Matrix<float>(example.edges.size(), 1, 1);
  }
  const std::size_t classes = example.feature_classes > 0 ? example.feature_classes : kMaxGraphClasses;
  example.labels = read_labelling<Labelling>(json, object, "labels", nodes, classes);
  example.known = read_labelling<Labelling>(json, object, "known", nodes, classes);
  json.validate(object, example);
  return example;
}

// An example with no edges takes its width of edge features from the others.
void match_widths(const JsonFile& json, std::span<const Value> objects, std::vector<GraphExample>& examples) {
  const auto with_edges =
      std::find_if(examples.begin(), examples.end(), [](const auto& e) { return !e.edges.empty(); });
  const std::size_t edge_width = with_edges == examples.end() ? 0 : with_edges->edge_features.columns;
  const auto require = [&](std::size_t i, std::size_t width, std::size_t earlier, const char* noun) {
    if (width == earlier) return;
    json.fail(objects[i], "this example has " + counted(width, noun) + ", but an earlier one has " +
                              std::to_string(earlier));
  };
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (examples[i].edges.empty()) examples[i].edge_features.columns = edge_width;
    require(i, examples[i].node_features.columns, examples[0].node_features.columns, "node feature");
    require(i, examples[i].edge_features.columns, edge_width, "edge feature");
  }
}

std::vector<Edge> read_weighted_edges(const JsonFile& json, std::size_t nodes) {
  const Value* listed = JsonFile::optional_member(json.root(), "edges");
  if (listed == nullptr) return {};
  std::vector<Edge> edges;
  for (const Value& edge : json.list(*listed, kMaxEdges)) {
    const auto [a, b] = read_ends(json, edge, nodes, 1);
    const double weight = json.number(edge[2]);
    if (weight < 0)
      json.fail(edge[2], "a weight cannot be negative: the best labelling would not be a minimum cut");
    edges.push_back({a, b, weight});
  }
  return edges;
}

const Value::array_t& unary_terms(const JsonFile& json) {
  json.require_object(json.root(), {"unary", "edges", "known", "costs", "pairwise", "names", "positions"});
  const Value::array_t& terms = json.list(json.member(json.root(), "unary"), kMaxNodes);
  if (terms.empty()) json.fail(json.root(), "a game needs at least one node");
  return terms;
}

Game read_two_class_game(const JsonFile& json) {
  const Value& root = json.root();
  Game game;
  for (const Value& item : unary_terms(json)) game.unary.push_back(json.number(item));
  game.edges = read_weighted_edges(json, game.unary.size());
  game.known = read_labelling<Labelling>(json, root, "known", game.unary.size(), 2);
  if (const Value* costs = JsonFile::optional_member(root, "costs")) {
    json.require_object(*costs, {"miss", "false_alarm"});
    game.costs = {read_cost(json, *costs, "miss"), read_cost(json, *costs, "false_alarm")};
  }
  if (const Value* table = JsonFile::optional_member(root, "pairwise"))
    json.fail(*table, "pairwise needs a row of unary terms for each node");
  json.validate(root, game);
  return game;
}

Matrix<double> read_class_rows(const JsonFile& json, const Value::array_t& rows, std::size_t classes) {
  Matrix<double> matrix(0, classes);
  matrix.rows = rows.size();
  for (const Value& row : rows) {
    if (!row.is_array() || row.size() != classes)
      json.fail(row, "expected a row of " + counted(classes, "number") + ", one for each class");
    for (const Value& item : row) matrix.values.push_back(json.number(item));
  }
  return matrix;
}

PottsGame read_potts_game(const JsonFile& json) {
  const Value& root = json.root();
  const Value::array_t& rows = unary_terms(json);
  PottsGame game{Matrix<double>(0, rows[0].size()), {}, {}};
  json.validate(rows[0], game);
  game.unary = read_class_rows(json, rows, game.classes());
  if (const Value* table = JsonFile::optional_member(root, "pairwise"))
    game.pairwise = read_class_rows(json, json.list(*table, kMaxClasses), game.classes());
  game.edges = read_weighted_edges(json, game.nodes());
  game.known = read_labelling<ClassLabelling>(json, root, "known", game.nodes(), game.classes());
  if (const Value* costs = JsonFile::optional_member(root, "costs")) {
    json.fail(*costs, "costs are for a game with one unary term a node; with classes every error costs 1");
  }
  json.validate(root, game);
  return game;
}

// The entries of a key that has one for each node, or none.
std::span<const Value> node_entries(const JsonFile& json, const char* key) {
  const Value* value = JsonFile::optional_member(json.root(), key);
  if (value == nullptr || (value->is_array() && value->empty())) return {};
  return one_for_each(json, *value, unary_terms(json).size(), "node");
}

std::vector<std::string> read_names(const JsonFile& json) {
  std::vector<std::string> names;
  for (const Value& item : node_entries(json, "names"))
    names.push_back(item.is_number() ? item.dump() : json.text(item));
  return names;
}

std::vector<std::array<double, 2>> read_positions(const JsonFile& json) {
  std::vector<std::array<double, 2>> positions;
  std::set<std::array<double, 2>> taken;
  for (const Value& item : node_entries(json, "positions")) {
    if (!item.is_array() || item.size() != 2) json.fail(item, "expected [x, y]");
    positions.push_back({json.number(item[0]), json.number(item[1])});
    if (!taken.insert(positions.back()).second) json.fail(item, "an earlier node has this position");
  }
  return positions;
}

}  // namespace

Game read_game(std::string_view text, std::string_view name) {
  return read_two_class_game(JsonFile(text, name));
}

GameFile read_game_file(std::string_view text, std::string_view name) {
  const JsonFile json(text, name);
  GameFile file;
  if (unary_terms(json).front().is_array()) {
    file.game = read_potts_game(json);
  } else {
    file.game = read_two_class_game(json);
  }
  file.names = read_names(json);
  file.positions = read_positions(json);
  return file;
}

std::vector<GraphExample> read_graph_examples(std::string_view text, std::string_view name) {
  const JsonFile json(text, name);
  const Value& root = json.root();
  std::span<const Value> objects(&root, 1);
  if (root.is_array()) {
    objects = json.list(root, kMaxRows);
  } else if (!root.contains("node_features")) {
    json.require_object(root, {"examples"});
    objects = json.list(json.member(root, "examples"), kMaxRows);
  }
  if (objects.empty()) json.fail(root, "there are no examples");
  std::vector<GraphExample> examples;
  for (const Value& object : objects) examples.push_back(read_example(json, object));
  match_widths(json, objects, examples);
  return examples;
}

bool holds_graph_examples(std::string_view text) {
  // JSON behind a comment or a code fence must be refused as JSON, not as a table.
  if (text.substr(0, 1024).find("\"node_features\":") != std::string_view::npos) return true;
  const auto take = [&](char mark) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n\xEF\xBB\xBF")));
    const bool found = text.starts_with(mark);
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  take('[');
  return take('{') && (take('"') || take('}'));
}

}  // namespace arcut
