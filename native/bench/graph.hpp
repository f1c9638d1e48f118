// The graphs that suite/graphs.py and suite/grids.py write as NumPy files, in the form that every solver is
// given them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <vector>

#include "job.hpp"

namespace arcut::bench {

// The numbers of NAME.npy in the folder `arrays`, or none if there is no such file. The suite writes only
// 32-bit whole numbers and doubles.
template <class Value>
std::vector<Value> read_array(const Arguments& arguments, const std::string& name) {
  constexpr int kBytesBeforeHeader = 10;
  std::ifstream file(arguments.text("arrays") + "/" + name + ".npy", std::ios::binary);
  std::string header;
  std::getline(file.ignore(kBytesBeforeHeader), header);
  const auto read_all = [&](auto number) {
    std::vector<Value> values;
    while (file.read(reinterpret_cast<char*>(&number), sizeof number)) values.push_back(number);
    return values;
  };
  return header.find("<i4") != std::string::npos ? read_all(std::int32_t{0}) : read_all(0.0);
}

// A grid as arcut::Grid lays it out, or a list of edges, or both.
template <class Value>
struct Graph {
  std::vector<Value> unary;  // one a node: from the source if positive, else to the sink; or one a class

  std::vector<std::int32_t> ends;  // two nodes for each listed edge
  std::vector<Value> capacities;
  std::vector<Value> reverse_capacities;
  std::size_t edges = 0;

  std::vector<std::size_t> shape;           // of a picture or a volume; empty for any other graph
  std::vector<std::vector<Value>> weights;  // by direction: one, or one a cell

  int nodes() const { return static_cast<int>(unary.size()); }  // where there are two classes

  // Calls visit(node, from_source, to_sink).
  template <class Visit>
  void for_each_node(const Visit& visit) const {
    for (int node = 0; node < nodes(); ++node)
      visit(node, std::max<Value>(unary[node], 0), std::max<Value>(-unary[node], 0));
  }

  // Calls visit(from, to, capacity, reverse_capacity). A grid's edges of weight 0 are left out.
  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    if (!shape.empty()) return for_each_grid_edge(visit);
    for (std::size_t id = 0; id < edges; ++id)
      visit(ends[2 * id], ends[2 * id + 1], capacities[id], reverse_capacities[id]);
  }

 private:
  template <class Visit>
  void for_each_grid_edge(const Visit& visit) const {
    constexpr std::array<std::array<int, 3>, 5> kSteps{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, -1}}};
    const bool is_volume = shape.size() == 3;
    const int depth = is_volume ? static_cast<int>(shape[0]) : 1;
    const int height = static_cast<int>(shape[shape.size() - 2]);
    const int width = static_cast<int>(shape.back());
    const bool is_uniform = weights.front().size() == 1;
    for (int line = 0; line < depth * height; ++line) {
      const int z = line / height;
      const int y = line % height;
      for (int x = 0, cell = line * width; x < width; ++x, ++cell) {
        for (std::size_t direction = 0; direction < weights.size(); ++direction) {
          const auto [dz, dy, dx] = kSteps[is_volume ? direction : direction + 1];
          if (z + dz == depth || y + dy == height || x + dx == width || x + dx < 0) continue;
          const Value weight = weights[direction][is_uniform ? 0 : cell];
          if (weight > 0) visit(cell, cell + (dz * height + dy) * width + dx, weight, weight);
        }
      }
    }
  }
};

template <class Value>
std::vector<Value> part_of(const std::vector<Value>& values, std::size_t first, std::size_t count) {
  return {values.begin() + first, values.begin() + first + count};
}

template <class Value>
Graph<Value> read_graph(const Arguments& arguments) {
  Graph<Value> graph{read_array<Value>(arguments, "unary"), read_array<std::int32_t>(arguments, "ends"),
                     read_array<Value>(arguments, "capacities"), read_array<Value>(arguments, "reverse")};
  graph.shape = read_array<std::size_t>(arguments, "shape");
  graph.edges = graph.capacities.size();
  if (graph.shape.empty()) return graph;
  const auto weights = read_array<Value>(arguments, "weights");
  const std::size_t each = weights.size() / read_array<std::size_t>(arguments, "directions").at(0);
  for (std::size_t first = 0; first < weights.size(); first += each)
    graph.weights.push_back(part_of(weights, first, each));
  graph.edges = 0;
  graph.for_each_edge([&](int, int, Value, Value) { ++graph.edges; });
  return graph;
}

// One graph or, if the folder has `edge_counts`, a batch of listed graphs with equally many nodes.
template <class Value>
std::vector<Graph<Value>> read_graphs(const Arguments& arguments) {
  const Graph<Value> all = read_graph<Value>(arguments);
  const auto edge_counts = read_array<std::size_t>(arguments, "edge_counts");
  if (edge_counts.empty()) return {all};
  const std::size_t nodes = all.unary.size() / edge_counts.size();
  std::vector<Graph<Value>> graphs;
  std::size_t first = 0;
  for (const std::size_t edges : edge_counts) {
    graphs.push_back({part_of(all.unary, graphs.size() * nodes, nodes),
                      part_of(all.ends, 2 * first, 2 * edges), part_of(all.capacities, first, edges),
                      part_of(all.reverse_capacities, first, edges), edges});
    first += edges;
  }
  return graphs;
}

}  // namespace arcut::bench
