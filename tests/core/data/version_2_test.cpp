// A model as format version 2 saved it. It must load, and predict the same, for ever: never edit it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "arcut/tasks/multi_label.hpp"

namespace arcut {
namespace {

constexpr const char* kCalibratedLevels = R"({
  "format": "arcut-model",
  "version": 2,
  "kind": "multi-label",
  "schema": {"features":[{"name":"size"}],
    "targets":[{"name":"kind","kind":"two-valued","classes":["big","small"],"marks":{"between":";"}}],
    "unnamed_columns":0,"notation":{"decimal":".","units_row":false}},
  "loss": "arc",
  "costs": {"miss":1,"false_alarm":1},
  "settings": {"features":"linear","scaling":"standard","edges":"pairs","lambda":0.03461537485433575,
    "mu":3.4615374854335754,"gamma":0,"given":0,"label_noise":[0,0],"corrected":false},
  "convergence": {"iterations":6,"objective":0.21549461362446817,"dual":0.21549145303482342,
    "gap":1.4666675846754791e-05,"bound":0.18056060870488486,"converged":true},
  "scaling": {"kind":"standard","fill":[7],"centre":[7],"factor":[0.28968272],
    "quantiles":{"rows":0,"columns":0},"sparse":false},
  "landmarks": {"rows":0,"columns":0},
  "weights": {"rows":1,"columns":1,"values":[-1.150632]},
  "intercepts": [-0.16665995],
  "majority": [0],
  "calibration": {"slopes":[1.1419077],"offsets":[-0.045150544]},
  "class_games": true
})";

TEST(Version2, ATableModelKeepsItsAnswersAndProbabilities) {
  const FeatureMatrix rows{2, 1, {2, 11}};
  for (const std::string& json :
       {std::string(kCalibratedLevels), write_model(read_model(kCalibratedLevels))}) {
    const auto model = std::get<MultiLabelModel>(read_model(json));
    EXPECT_THAT(predict(model, rows).labels.values, testing::ElementsAre(1, 0));
    EXPECT_THAT(predict_probabilities(model, rows).values,
                testing::Pointwise(testing::DoubleNear(1e-6), {0.8412599, 0.14704911}));
  }
}

}  // namespace
}  // namespace arcut
