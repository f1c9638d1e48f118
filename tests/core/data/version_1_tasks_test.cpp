// Fill and segmentation models as format version 1 saved them. Their weights belong to features that the code
// makes, so these also hold those features still. Never edit them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "arcut/error.hpp"
#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/segment.hpp"

namespace arcut {
namespace {

constexpr const char* kFill = R"({
  "format": "arcut-model", "version": 1, "kind": "fill", "loss": "arc", "neighbours": 2,
  "schema": {"features":["x","z"],"labels":[]},
  "rows": {"columns":2,"indices":[],"row_starts":[],"rows":6,"values":[1,5,2,0,3,4,8,1,9,2,5,9]},
  "missing": [3],
  "columns": [{
    "name":"y", "column":2, "classes":["a","b"], "of_row":[0,null,null,null,1,1], "graph":"neighbours",
    "weights":{"edge":[0.5,0.01,0.02],"node":[0.2,0.1,0.5,0,-0.1]},
    "classifiers":[{
      "kind":"multi-label", "loss":"arc", "costs":{"false_alarm":1,"miss":1},
      "convergence":{"bound":0.1,"converged":true,"dual":0.66,"gap":0.01,"iterations":4,"objective":0.67},
      "schema":{"features":["x1","x2"],"labels":["y1"]},
      "settings":{"edges":"none","features":"linear","gamma":0,"given":0,"lambda":0.2,"mu":20},
      "scaling":{"centre":[0,0.25],"factor":[1,1],"fill":[0,0.25],"kind":"none",
                 "quantiles":{"columns":0,"rows":0,"values":[]},"sparse":false},
      "landmarks":{"columns":0,"indices":[],"row_starts":[],"rows":0,"values":[]},
      "weights":{"columns":1,"rows":2,"values":[0.75,0.25]}, "intercepts":[0.125], "edges":[], "majority":[1]}]}]
})";

constexpr const char* kSegment = R"({
  "format": "arcut-model", "version": 1, "kind": "segment", "loss": "arc", "settings": {"lambda":0.0001},
  "convergence": {"bound":0.03,"converged":true,"dual":0.0311,"gap":0.01,"iterations":20,"objective":0.0314},
  "passes": [
    {"edge":[0.01,0.9,1.2,0.02,0.9],
     "node":[-0.6,0.3,0.6,0,-0.4,-0.8,0.7,-0.3,-0.02,0.8,-0.1,-0.1,0.5,0.03,-0.3,1.3,0.8,-0.01,0.01]},
    {"edge":[0.01,0.5,0.6,0.01,0.6],
     "node":[0.1,0.05,-0.1,1.8,-0.2,-0.2,0.1,-0.3,0.2,0.2,-0.1,-0.02,0.2,0.2,-0.2,0.2,0.3,-0.03,-0.9]},
    {"edge":[0.01,0.04,1],"node":[1.1,-0.3,1.3,-0.02]}]
})";

TEST(Version1, FillModel) {
  const FilledColumn column = predict(std::get<FillModel>(read_model(kFill)), {2, 2, {2.5, 4, 6, 6}}).at(0);
  EXPECT_EQ(column.of_row, (std::vector{0, 1}));
  EXPECT_THAT(column.scores, ::testing::Pointwise(::testing::DoubleNear(1e-4), {0.857234, 0.742022}));
}

TEST(Version1, FillModelOfThreeClasses) {
  auto model = std::get<FillModel>(read_model(R"({
    "format": "arcut-model", "version": 1, "kind": "fill", "loss": "arc", "missing": [], "neighbours": 2,
    "schema": {"features":["x"],"labels":[]},
    "rows": {"columns":1,"indices":[],"row_starts":[],"rows":6,"values":[1,2,4,5,7,8]},
    "columns": [{"classes":["a","b","c"],"classifiers":[],"column":1,"graph":"neighbours","name":"y",
                 "of_row":[0,null,1,null,2,null],"weights":{"edge":[0.5,0],"node":[0.4,3,0.5,0.4,0]}}]
  })"));
  const FeatureMatrix rows{3, 1, {2.9F, 5.6F, 6.3F}};
  const FilledColumn column = predict(model, rows).at(0);
  EXPECT_EQ(column.of_row, (std::vector{0, 1, 2}));
  EXPECT_THAT(column.scores, ::testing::Pointwise(::testing::DoubleNear(1e-4), {0.879065, 1.0, 1.0}));

  model.columns[0].weights.edge[0] = -1;
  EXPECT_THROW(predict(model, rows), Error);
}

// Dark on the left and light on the right, with a hazy border that the weights must place.
TEST(Version1, SegmentModel) {
  ColourPicture photo(180, 240 * kPixelBytes, 255);
  for (std::size_t y = 0; y < 180; ++y) {
    for (std::size_t x = 0; x < 240; ++x) {
      const std::size_t grey = std::clamp<std::size_t>(2 * x + y / 2, 200, 320) - 150 + (x * 7 + y * y) % 23;
      std::fill_n(&photo(y, x * kPixelBytes), 3, static_cast<std::uint8_t>(grey));
    }
  }
  LabelMatrix strokes(180, 240, kUnknown);
  strokes(90, 60) = 0;
  strokes(90, 160) = 1;
  const LabelMatrix cut = Segmenter(photo, std::get<SegmentModel>(read_model(kSegment))).cut(strokes);
  EXPECT_NEAR(static_cast<double>(std::count(cut.values.begin(), cut.values.end(), 1)), 20343, 10);
}

}  // namespace
}  // namespace arcut
