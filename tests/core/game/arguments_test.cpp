#include <gtest/gtest.h>

#include <cmath>

#include "arcut/error.hpp"
#include "arcut/flow/max_flow.hpp"
#include "arcut/game/potts.hpp"

namespace arcut {
namespace {

TEST(Arguments, EveryQuestionChecksItsGame) {
  const Labelling labels = {1, 0};
  for (const Game& game : {Game{{1, 2}, {{0, 7, 1}}}, Game{{1, 2}, {}, {1}}}) {
    EXPECT_THROW(potential(game, labels), Error);
    EXPECT_THROW(payoff(game, labels, labels), Error);
    EXPECT_THROW(predictor_reply(game, std::vector{0.5, 0.5}, 0), Error);
  }
  EXPECT_THROW(potential(Game{{1, 2}}, Labelling{1, kUnknown}), Error);
  EXPECT_THROW(error_cost(Game{{1, 2}}, Labelling{1}, labels), Error);
  EXPECT_THROW(potential(PottsGame{{2, 3}, {{0, 7, 1}}}, ClassLabelling{0, 2}), Error);
}

TEST(Arguments, AFlowChecksItsNodesAndEdges) {
  MaxFlow flow(2);
  flow.add_edge(0, 1, 1);
  flow.solve();
  for (int outside : {-1, 2}) {
    EXPECT_THROW(flow.flow(outside), Error);
    EXPECT_THROW(flow.excess(outside), Error);
    EXPECT_THROW(flow.on_source_side(outside), Error);
  }
}

TEST(Arguments, InfiniteEvidenceOutweighsAnyEdge) {
  EXPECT_EQ(best_labelling(Game{{HUGE_VAL, 0, -HUGE_VAL}, {{0, 1, 1e6}, {1, 2, 1e6}}}), (Labelling{1, 0, 0}));
  PottsGame game{{2, 3}, {{0, 1, 1e6}}};
  game.unary.values = {0, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -0.7, -0.6};
  EXPECT_EQ(best_labelling(game), (ClassLabelling{0, 2}));
}

}  // namespace
}  // namespace arcut
