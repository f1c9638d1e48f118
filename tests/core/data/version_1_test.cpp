// Models as format version 1 saved them. They must load, and predict the same, for ever: never edit them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "arcut/data/encode.hpp"
#include "arcut/data/write_csv.hpp"
#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pointwise;

constexpr const char* kHeading = R"({
  "format": "arcut-model",
  "version": 1,
  "convergence": {"bound":0.25,"converged":true,"dual":0.4999,"gap":0.0002,"iterations":8,"objective":0.5},
  "costs": {"false_alarm":1.0,"miss":1.0},
  "loss": "arc",)";

constexpr const char* kLinear = R"(
  "kind": "multi-label",
  "edges": [[0,1,0.25]],
  "intercepts": [0.5,-0.5],
  "landmarks": {"columns":0,"indices":[],"row_starts":[],"rows":0,"values":[]},
  "majority": [1,0],
  "scaling": {"centre":[0.5],"factor":[2],"fill":[15],"kind":"quantile",
              "quantiles":{"columns":3,"rows":1,"values":[0,10,30]},"sparse":false},
  "schema": {"features":["depth"],"labels":["sea",{"name":"ship","classes":["no","yes"]}]},
  "settings": {"edges":"pairs","features":"linear","gamma":0.0,"given":0.5,"lambda":0.1,"mu":0.4},
  "weights": {"columns":2,"rows":1,"values":[1,-0.5]}
})";

constexpr const char* kSparseKernel = R"(
  "kind": "multi-label",
  "edges": [],
  "intercepts": [-0.5],
  "landmarks": {"columns":2,"indices":[0,1],"row_starts":[0,1,2],"rows":2,"values":[1,1]},
  "majority": [0],
  "scaling": {"centre":[0,0],"factor":[1,1],"fill":[0,0],"kind":"unit-rows",
              "quantiles":{"columns":0,"rows":0,"values":[]},"sparse":true},
  "schema": {"features":["sail","road"],"labels":["sea"]},
  "settings": {"edges":"none","features":"kernel","gamma":0.5,"given":0.0,"lambda":0.1,"mu":10.0},
  "weights": {"columns":1,"rows":2,"values":[1,-0.25]}
})";

constexpr const char* kClasses = R"(
  "kind": "multi-label",
  "edges": [],
  "intercepts": [-2,-1.5,-2],
  "landmarks": {"columns":0,"indices":[],"row_starts":[],"rows":0,"values":[]},
  "majority": [0,0,0],
  "scaling": {"centre":[0],"factor":[1],"fill":[0],"kind":"none",
              "quantiles":{"columns":0,"rows":0,"values":[]},"sparse":false},
  "schema": {"features":["size"],"labels":[{"name":"ant","tag":"ant","tag_column":"pet","tag_style":"class"},
                                           {"name":"cat","tag":"cat","tag_column":"pet","tag_style":"class"},
                                           {"name":"cow","tag":"cow","tag_column":"pet","tag_style":"class"}]},
  "settings": {"edges":"none","features":"linear","gamma":0.0,"given":0.0,"lambda":0.1,"mu":10.0},
  "weights": {"columns":3,"rows":1,"values":[-1,0,1]}
})";

constexpr const char* kGraph = R"(
  "kind": "graph",
  "edge_weights": [0.25],
  "intercept": -1,
  "majority": 0,
  "node_weights": [0.5],
  "settings": {"lambda":0.0001,"mu":0.0001}
})";

template <class Kind>
Kind load(const char* body) {
  return std::get<Kind>(read_model(std::string(kHeading) + body));
}

TEST(Version1, LinearModel) {
  const auto model = load<MultiLabelModel>(kLinear);
  EXPECT_EQ(model.schema.targets.at(1).classes[1], "yes");
  const MultiLabelPrediction predicted = predict(model, {3, 1, {0, 20, NAN}});
  EXPECT_THAT(predicted.scores.values, ElementsAre(0.375, 0.375, 0.875, 0.25, 0.75, 0.3125));
  EXPECT_THAT(predicted.labels.values, ElementsAre(0, 0, 1, 0, 1, 0));
}

TEST(Version1, SparseKernelModel) {
  const MultiLabelPrediction predicted = predict(load<MultiLabelModel>(kSparseKernel), {2, 2, {7, 0, 0, 3}});
  const double far = std::exp(-1);
  EXPECT_THAT(predicted.scores.values, Pointwise(DoubleNear(1e-6), {(1.5 - far / 4) / 2, (0.25 + far) / 2}));
}

TEST(Version1, AClassColumnNamesItsBestClass) {
  const auto model = std::get<MultiLabelModel>(read_model(write_model(load<MultiLabelModel>(kClasses))));
  Notes notes;
  const Table table =
      read_table("size,pet\n-1 kg,ant\n0 kg,cow\n5 kg,cow\n", "t", as_trained({}, model.schema));
  const Dataset data = matching_data(table, model.schema, notes);
  EXPECT_EQ(write_predictions(model.schema, predict(model, data.features).labels), "pet\nant\ncat\ncow\n");
  EXPECT_DOUBLE_EQ(evaluate(model, data).constant_error.value_or(0), 1.0 / 3);
}

TEST(Version1, GraphModel) {
  GraphExample chain{{4, 1}, {{0, 1}, {1, 2}, {2, 3}}, {3, 1}};
  chain.node_features.values = {6, 3, 0, -4};
  chain.edge_features.values = {1, 4, 1};
  EXPECT_THAT(predict(load<GraphModel>(kGraph), chain).scores, ElementsAre(1, 0.375, 0.375, 0));
}

}  // namespace
}  // namespace arcut
