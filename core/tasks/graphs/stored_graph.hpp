// A user's example as learning sees it.
#pragma once

#include "arcut/graph_example.hpp"
#include "arcut/learn/shared_learner.hpp"
#include "arcut/target.hpp"
#include "arcut/tasks/graph_model.hpp"
#include "learn/cutting_planes/adversary.hpp"

namespace arcut {

// Where the node weights lie in their vector. A set has one weight for each node feature. The sets come
// first, class after class, and then an intercept for each unary term of a node.
struct NodeLayout {
  std::size_t features = 0;  // in a set
  std::size_t terms = 1;     // one for two classes, and otherwise one a class
  bool shared = false;       // one set serves all classes, and each has features of its own

  std::size_t sets() const { return shared ? 1 : terms; }
  std::size_t first_intercept() const { return sets() * features; }
  std::size_t size() const { return first_intercept() + terms; }
  std::size_t first_weight(std::size_t term) const { return shared ? 0 : term * features; }

  // The features of a node that this term weighs.
  std::span<const float> features_of(const GraphExample& example, std::size_t node, std::size_t term) const {
    return example.node_features.row(node).subspan(shared ? term * features : 0, features);
  }
};

// Sets the unary terms, in runs of `layout.terms` a node, and the edges.
void weigh_example(const GraphExample& example, const NodeLayout& layout, const SharedWeights& weights,
                   Game& game);

class StoredGraph final : public FeatureGraph {
 public:
  StoredGraph(GraphExample example, NodeLayout layout) : example_(std::move(example)), layout_(layout) {}

  void weigh(const SharedWeights& weights, Game& game) const override {
    weigh_example(example_, layout_, weights, game);
  }
  void add_features(std::span<const double> node_factors, std::span<const double> edge_factors,
                    SharedWeights& sum) const override;

 private:
  GraphExample example_;
  NodeLayout layout_;
};

// Features that come for each of two classes count only by their difference, which the two cuts can take.
GraphExample with_feature_differences(GraphExample example);

// Throws Error unless the example is valid and has the features that such weights need.
void require_widths(const GraphExample& example, const NodeLayout& layout, std::size_t edge_features);

// The example's game, not yet checked. With more than two classes a node has a run of unary terms, one a
// class.
Game weighed(const GraphModel& model, const GraphExample& example);

AdversaryMaker adversary_for(std::size_t classes);

// What each node is asked, with the classes' numbers as their names.
Target target_of(const GraphModel& model);

// A row of the target's 0/1 labels for each node, as scoring takes them.
template <class Labels>
LabelMatrix one_hot(const Target& target, const Labels& classes) {
  LabelMatrix labels(classes.size(), target.width());
  for (std::size_t node = 0; node < labels.rows; ++node) target.set_class(classes[node], labels.row(node));
  return labels;
}

}  // namespace arcut
