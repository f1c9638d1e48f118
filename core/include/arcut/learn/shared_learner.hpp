// Weights shared by all nodes and edges of any graphs. Minimises, by cutting planes,
//
//   λ/2 ‖θ_node‖² + μ/2 ‖θ_edge − θ_prior‖² + (Σ loss) / (free nodes),   θ_edge ≥ 0.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/learn/cutting_planes.hpp"
#include "arcut/parallel.hpp"

namespace arcut {

// A graph whose potential is linear in the weights. It need not store its features. Edge features are
// never negative.
class FeatureGraph {
 public:
  virtual ~FeatureGraph() = default;

  // Sets the game's unary terms and edges. The edges and their order do not depend on the weights.
  virtual void weigh(const SharedWeights& weights, Game& game) const = 0;

  // Adds each node's and edge's features, times its factor, to the sum. Most factors are 0.
  virtual void add_features(std::span<const double> node_factors, std::span<const double> edge_factors,
                            SharedWeights& sum) const = 0;
};

// One graph can serve several examples, with other nodes known in each.
struct SharedExample {
  std::shared_ptr<const FeatureGraph> graph;
  Labelling labels;                // an unlabelled node leaves the graph, with its edges
  Labelling known;                 // empty, or the labels that the game is given
  std::vector<std::size_t> shape;  // as in GraphExample
};

// The loss, the regulariser and when to stop, with λ and μ as above.
struct SharedOptions {
  Loss loss = Loss::kArc;
  Costs costs;
  double lambda = 1e-4;
  double mu = 1e-4;
  std::vector<double> edge_prior;  // empty for 0
  double gap = 1e-3;
  int max_iterations = kMaxPasses;
  ParallelFor parallel = serial_for;
  std::vector<double> node_prior;  // what θ_node is drawn towards; empty for 0
};

// Trains at the given λ and μ, on the labels as they are. A step costs two minimum cuts an example.
class SharedLearner {
 public:
  // `start` gives the first weights to try, and with them the number of features.
  SharedLearner(std::vector<SharedExample> examples, SharedWeights start, const SharedOptions& options);

  // Solves every example's game once, unless done.
  void step();
  bool done() const { return planes_.done(); }  // whether it has converged or run out of iterations

  // Goes on with other regularisation. The planes found so far stay valid, so few more are needed.
  void regularise(double lambda, double mu, std::vector<double> edge_prior = {});

  const Convergence& convergence() const { return planes_.convergence(); }  // the objective and its bound
  const SharedWeights& weights() const { return weights_; }                 // the best so far

 private:
  Regulariser regulariser(double lambda, double mu, std::vector<double> edge_prior) const;

  SharedWeights weights_;
  std::vector<double> node_prior_;
  CuttingPlanes planes_;
};

}  // namespace arcut
