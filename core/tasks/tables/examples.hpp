// Turns a table's rows of labels into the graphs and examples that the learner trains on.
#pragma once

#include <optional>

#include "arcut/tasks/multi_label.hpp"
#include "learn/dual_ascent/dual_ascent.hpp"

namespace arcut {

// How often each label is 0 and how often 1.
struct LabelCounts {
  explicit LabelCounts(const LabelMatrix& labels);

  double share(std::size_t label) const {
    return ones[label] / std::max(1.0, static_cast<double>(zeros[label] + ones[label]));
  }

  std::vector<int> zeros;
  std::vector<int> ones;
};

struct LabelGraph {
  std::vector<LabelPair> pairs;
  Matrix<float> features;  // no rows for free weights
};

// The pairs that may have an edge. Past a few dozen labels each keeps only its most correlated partners, so
// that the edges grow with the labels and not with their square. Classes have no edges.
LabelGraph label_graph(const Dataset& data, const MultiLabelOptions& options);

AscentOptions ascent_options(const MultiLabelOptions& options);

// The edges' regularisation that goes with λ.
double mu_for(double lambda, const MultiLabelOptions& options);

// The examples that the learner trains on. Usually they are the rows themselves. For completion, each row
// makes several, each with its own labels given. With EdgeKind::kPairs the given labels join the features.
class Examples {
 public:
  // The first three must outlive this.
  Examples(const FeatureMatrix& features, const LabelMatrix& labels, std::span<const Target> targets,
           const MultiLabelSettings& settings, std::uint64_t seed);

  const FeatureMatrix& features() const { return with_given_ ? *with_given_ : features_; }
  std::span<const Target> targets() const { return targets_; }

  // The examples that these rows make.
  std::vector<std::size_t> of_rows(std::span<const std::size_t> rows) const;

  // It refers to this object.
  AscentProblem problem(std::span<const std::size_t> rows, LabelGraph graph) const;

  // One fit for each list of rows. It refers to this object.
  LogisticRegression logistic(std::vector<std::vector<std::size_t>> fits, const ParallelFor& parallel) const;

  // The labels of some examples, blank where they are given.
  LabelMatrix asked(std::span<const std::size_t> examples) const;

  // Takes the weights of the given labels out of those learned.
  std::optional<GivenWeights> take_given_weights(LinearWeights& learned) const;

 private:
  const LabelMatrix& labels() const { return given_.rows > 0 ? repeated_labels_ : labels_; }

  const FeatureMatrix& features_;
  const LabelMatrix& labels_;
  std::span<const Target> targets_;
  LabelNoise noise_;
  std::size_t masks_ = 1;
  LabelMatrix repeated_labels_;
  LabelMatrix given_;
  std::vector<float> shares_;
  float scale_ = 0;
  std::optional<FeatureMatrix> with_given_;
};

// A logistic regression has no edges, so given labels can reach it only as features.
MultiLabelSettings for_logistic(MultiLabelSettings settings, const Dataset& data);

// Adds what a row's given labels say of the others to their unary terms.
void add_given_terms(const GivenWeights& weights, std::span<const Label> given, std::span<double> unary);

}  // namespace arcut
