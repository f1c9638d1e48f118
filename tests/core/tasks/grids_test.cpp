#include "arcut/tasks/grids.hpp"

#include <gmock/gmock.h>

#include "arcut/error.hpp"
#include "arcut/synthetic/denoising.hpp"

namespace arcut {
namespace {

// The guide is the clean picture, so its contrast marks the true outlines.
std::vector<GridExample> guided_grids(std::size_t colours, std::uint64_t seed) {
  std::vector<GridExample> grids;
  for (std::uint64_t k = 0; k < 4; ++k) {
    const GraphExample drawn = colour_example({20, 12, 0.8}, colours, seed + k);
    const std::vector<float>& channels = drawn.node_features.values;
    const Labelling& labels = drawn.labels;
    grids.push_back({{12, 20},
                     {channels.begin(), channels.end()},
                     {labels.begin(), labels.end()},
                     {labels.begin(), labels.end()}});
  }
  return grids;
}

int wrong_cells(const GridClassifier& classifier, std::span<const GridExample> grids) {
  int wrong = 0;
  for (const GridExample& grid : grids) {
    const Labelling said = classifier.predict(grid);
    for (std::size_t cell = 0; cell < said.size(); ++cell) wrong += said[cell] != grid.labels[cell] ? 1 : 0;
  }
  return wrong;
}

TEST(GridClassifier, AGuideHelpsAndIsNeededAgainAfterSaving) {
  for (const std::size_t colours : {2, 4}) {
    auto grids = guided_grids(colours, 1);
    auto unseen = guided_grids(colours, 50);
    const GridClassifier loaded{
        .model = std::get<GraphModel>(read_model(write_model(GridClassifier().fit(grids).model)))};
    const int guided = wrong_cells(loaded, unseen);
    for (GridExample& grid : grids) grid.guide.clear();
    for (GridExample& grid : unseen) grid.guide.clear();
    EXPECT_LT(guided, wrong_cells(GridClassifier().fit(grids), unseen));
    EXPECT_THAT([&] { loaded.predict(unseen[0]); },
                ::testing::ThrowsMessage<Error>(::testing::HasSubstr("trained with guides")));
  }
}

TEST(GridClassifier, TheGridSolverLearnsWhatTheListOfEdgesDoes) {
  auto grids = guided_grids(2, 1);
  for (GridExample& grid : grids) {
    grid.shape = {3, 4, 20};
    std::fill_n(grid.labels.begin(), 50, kUnknown);
  }
  std::vector<GraphExample> graphs = graphs_of(grids);
  const GraphOptions options{.miss_cost = 2, .label_noise = LabelNoise(), .gap = 1e-6};
  const GraphModel model = train(graphs, options);
  const Labelling said = predict_labels(model, graphs[0]);
  GraphExample shuffled = graphs[0];
  std::swap(shuffled.edges[0], shuffled.edges[1]);
  EXPECT_THROW(predict_labels(model, shuffled), Error);
  for (GraphExample& graph : graphs) graph.shape.clear();
  EXPECT_NEAR(train(graphs, options).convergence.objective, model.convergence.objective, 1e-6);
  EXPECT_EQ(predict_labels(model, graphs[0]), said);
}

TEST(GridClassifier, ChannelsShareAWeightOnlyIfTheyScoreTheirOwnClasses) {
  auto grids = guided_grids(3, 1);
  EXPECT_EQ(graphs_of(grids)[0].feature_classes, 3U);
  for (GridExample& grid : grids) {
    for (int& label : grid.labels) label = (label + 1) % 3;
  }
  EXPECT_EQ(graphs_of(grids)[0].feature_classes, 0U);
}

}  // namespace
}  // namespace arcut
