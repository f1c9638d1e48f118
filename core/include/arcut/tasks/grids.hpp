// Learning on pictures and volumes, straight from arrays. Each becomes a graph with a node for every cell and
// an edge between neighbours along every axis, so all of graphs.hpp applies to it.
#pragma once

#include "arcut/tasks/graphs.hpp"

namespace arcut {

// One picture or volume.
struct GridExample {
  std::vector<std::size_t> shape;  // one to three sizes; the last axis varies fastest
  std::vector<double> features;    // any number of channels for each cell in turn
  std::vector<double> guide;       // empty, or likewise a picture at whose outlines a cut should cost less
  ClassLabelling labels;           // empty, or a class or kUnknown for each cell

  ARCUT_FIELDS(shape, features, guide, labels)
};

// The graphs to train on. An edge has the feature 1. With a guide it also has exp(−c) and exp(−8c), where c
// is the squared change of the guide across the edge, over twice its mean in that picture.
//
// If there is a channel for each of more than two classes, and the highest channel tells the class, the
// channels are taken as another classifier's scores and share one weight. `classes` is as in GraphOptions.
std::vector<GraphExample> graphs_of(std::span<const GridExample> grids, std::size_t classes = 0);

// The graph that a model of such graphs reads.
GraphExample graph_for(const GraphModel& model, const GridExample& grid);

// Trains and predicts on grids, at the cost of a GraphTrainer.
struct GridClassifier {
  // Replaces the model by one that is trained on these grids.
  GridClassifier& fit(std::span<const GridExample> grids) {
    model = train(graphs_of(grids, options.classes), options);
    return *this;
  }

  // A class for each cell.
  Labelling predict(const GridExample& grid) const { return predict_labels(model, graph_for(model, grid)); }

  GraphOptions options;
  GraphModel model;
};

}  // namespace arcut
