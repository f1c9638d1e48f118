#include "arcut/tasks/grids.hpp"

#include <cmath>

#include "base/wording.hpp"
#include "game/grid_edges.hpp"

namespace arcut {
namespace {

// How fast each edge feature falls with contrast. Without a guide there is only the first.
constexpr std::array kDecays{0.0, 1.0, 8.0};

std::size_t channels_of(std::span<const double> values, std::size_t cells, const std::string& what) {
  if (values.empty() || values.size() % cells != 0)
    throw Error("the " + what + " must have the same number of channels for each of " +
                counted(cells, "cell"));
  return values.size() / cells;
}

Matrix<float> contrast_features(const GraphExample& graph, std::span<const double> guide) {
  const std::size_t channels = channels_of(guide, graph.node_features.rows, "guide");
  std::vector<double> changes;
  double sum = 0;
  for (const auto [a, b] : graph.edges) {
    double change = 0;
    for (std::size_t k = 0; k < channels; ++k)
      change += std::pow(guide[a * channels + k] - guide[b * channels + k], 2);
    changes.push_back(change);
    sum += change;
  }
  if (!std::isfinite(sum)) throw Error("a guide must hold finite numbers");
  const double scale = sum > 0 ? static_cast<double>(changes.size()) / (2 * sum) : 0;
  Matrix<float> features(changes.size(), kDecays.size());
  for (std::size_t id = 0; id < features.rows; ++id) {
    for (std::size_t k = 0; k < kDecays.size(); ++k)
      features(id, k) = static_cast<float>(std::exp(-kDecays[k] * scale * changes[id]));
  }
  return features;
}

GraphExample graph_of(const GridExample& grid) {
  const Lattice lattice = lattice_of(grid.shape, /*diagonals=*/false);
  const std::size_t cells = lattice.cells();
  validate_classes(grid.labels, kMaxGraphClasses, kUnknown, "label");
  GraphExample graph{.labels = {grid.labels.begin(), grid.labels.end()}, .shape = grid.shape};
  graph.set_node_features(to_features(grid.features, cells, channels_of(grid.features, cells, "features")));
  for_each_grid_edge(lattice, [&](unsigned /*direction*/, int a, int b) { graph.edges.push_back({a, b}); });
  graph.edge_features =
      grid.guide.empty() ? Matrix<float>(graph.edges.size(), 1, 1) : contrast_features(graph, grid.guide);
  graph.validate();
  return graph;
}

// Whether the highest channel names the class about as often as the nearest of the classes' means does. That
// tells three scores for three classes from, say, three colours.
bool are_class_scores(std::span<const GridExample> grids, std::size_t classes) {
  const auto for_labelled_cells = [&](const auto& visit) {
    for (const GridExample& grid : grids) {
      for (std::size_t cell = 0; cell < grid.labels.size(); ++cell) {
        if (grid.labels[cell] != kUnknown) visit(&grid.features[cell * classes], grid.labels[cell]);
      }
    }
  };
  Matrix<double> means(classes, classes);
  std::vector<double> counts(classes);
  for_labelled_cells([&](const double* channels, int label) {
    ++counts[label];
    for (std::size_t k = 0; k < classes; ++k)
      means(label, k) += (channels[k] - means(label, k)) / counts[label];
  });
  double right_by_highest = 0;
  double right_by_nearest = 0;
  std::vector<double> distances(classes);
  for_labelled_cells([&](const double* channels, int label) {
    for (std::size_t other = 0; other < classes; ++other) {
      distances[other] = 0;
      for (std::size_t k = 0; k < classes; ++k)
        distances[other] += std::pow(channels[k] - means(other, k), 2);
    }
    right_by_highest += std::max_element(channels, channels + classes) - channels == label ? 1 : 0;
    right_by_nearest +=
        std::min_element(distances.begin(), distances.end()) - distances.begin() == label ? 1 : 0;
  });
  return right_by_highest > 0.95 * right_by_nearest;
}

}  // namespace

std::vector<GraphExample> graphs_of(std::span<const GridExample> grids, std::size_t classes) {
  std::vector<GraphExample> graphs;
  for (const GridExample& grid : grids) {
    if (grid.guide.empty() != grids[0].guide.empty())
      throw Error("give a guide for every picture, or for none");
    graphs.push_back(graph_of(grid));
  }
  classes = std::max(classes, count_classes(graphs));
  const auto has_a_channel_a_class = [&](const GraphExample& graph) {
    return graph.node_features.columns == classes;
  };
  if (classes > 2 && std::all_of(graphs.begin(), graphs.end(), has_a_channel_a_class) &&
      are_class_scores(grids, classes)) {
    for (GraphExample& graph : graphs) graph.feature_classes = classes;
  }
  return graphs;
}

GraphExample graph_for(const GraphModel& model, const GridExample& grid) {
  const bool needs_guide = model.weights.edge.size() == kDecays.size();
  if (needs_guide == grid.guide.empty())
    throw Error(needs_guide ? "the model was trained with guides, so it needs one"
                            : "the model was trained without guides");
  GraphExample graph = graph_of(grid);
  if (model.classes && model.classes->shared) graph.feature_classes = model.class_count();
  return graph;
}

}  // namespace arcut
