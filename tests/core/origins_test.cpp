#include "arcut/origins.hpp"

#include <gtest/gtest.h>

#include "arcut/data/graph_files.hpp"
#include "arcut/tasks/graphs.hpp"

namespace arcut {
namespace {

TEST(Origins, SparseRowsKeepTheirPrecisionAndTheirZeros) {
  // Column 0 has an offset and one 0. Column 1 is mostly 0.
  const std::vector<double> values = {1.7e9 + 1, 1.7e9 + 2, 1.7e9 + 3, 4e9};
  const FeatureMatrix features = to_features({4, 2, {}, {0, 0, 0, 1}, {0, 1, 2, 3, 4}}, values);
  EXPECT_EQ(features.origins, (std::vector{1.7e9 + 1.5, 0.0}));
  EXPECT_EQ(features.values, (std::vector{-0.5F, 0.5F, 1.5F, -1.7e9F, 4e9F}));
  const FeatureMatrix moved = with_origins(features, {1.7e9, 0});
  EXPECT_EQ(moved.indices, features.indices);
  EXPECT_EQ(moved.values[2], 3);
}

TEST(Origins, GraphsLearnFromFeaturesWithAnOffset) {
  // Each example gets an origin of its own.
  const std::vector<GraphExample> examples = read_graph_examples(
      R"([{"node_features": [1700000001, 1700000002, 1700000007], "labels": [0, 0, 1]},
          {"node_features": [1700000003, 1700000008, 1700000009], "labels": [0, 1, 1]}])",
      "g.json");
  const GraphModel model = train(examples, {.lambda = 1e-3});
  for (const GraphExample& example : read_graph_examples(write_graph_examples(examples), "g.json"))
    EXPECT_EQ(predict_labels(model, example), example.labels);
}

TEST(Origins, GraphsTakeAnOffsetInFeaturesForEachClass) {
  for (
      const char* text :
      {R"({"node_features": [[[1700000009], [1700000001]], [[1700000002], [1700000004]]], "labels": [0, 1]})",
       R"({"node_features": [[[1700000009], [1700000001], [1700000003]], [[1700000002], [1700000008], [1700000004]],
                              [[1700000001], [1700000002], [1700000006]]], "labels": [0, 1, 2]})"}) {
    const std::vector<GraphExample> examples = read_graph_examples(text, "g.json");
    EXPECT_EQ(predict_labels(train(examples, {.lambda = 1e-3}), examples[0]), examples[0].labels);
  }
}

}  // namespace
}  // namespace arcut
