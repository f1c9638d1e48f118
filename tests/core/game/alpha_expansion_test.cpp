#include <gmock/gmock.h>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "random_potts.hpp"

namespace arcut {
namespace {

using ::testing::HasSubstr;
using testing::random_potts;
using ::testing::ThrowsMessage;

bool is_expansion(const ClassLabelling& from, const ClassLabelling& to, int alpha) {
  for (std::size_t node = 0; node < from.size(); ++node) {
    if (to[node] != from[node] && to[node] != alpha) return false;
  }
  return true;
}

TEST(AlphaExpansion, NoMoveImprovesTheAnswer) {
  Random random(1);
  AlphaExpansion expansion;
  for (int trial = 0; trial < 400; ++trial) {
    const PottsGame game = random_potts(random, 1 + trial % 6, 2 + random.below(3));
    const ClassLabelling answer = expansion.solve(game, {.settle = random.chance(0.5)});
    ASSERT_TRUE(expansion.converged());
    const auto all = testing::all_labellings(game);
    ASSERT_THAT(all, ::testing::Contains(answer));
    for (const ClassLabelling& other : all) {
      for (int alpha = 0; alpha < static_cast<int>(game.classes()); ++alpha) {
        if (!is_expansion(answer, other, alpha)) continue;
        ASSERT_LE(potential(game, other), potential(game, answer) + 1e-9) << trial;
      }
    }
  }
}

TEST(AlphaExpansion, SettledNodesAndKeptFlowsHideNoGain) {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const PottsGame game = random_potts(random, 200, 6);
    const ClassLabelling answer = best_labelling(game);
    EXPECT_EQ(AlphaExpansion().solve(game, {.settle = false, .max_sweeps = 1}, answer), answer);
  }
}

TEST(AlphaExpansion, TwoClassesAreExact) {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    const PottsGame game = random_potts(random, 1 + trial % 8, 2);
    const double best = testing::best_potential(game);
    EXPECT_NEAR(potential(game, best_labelling(game)), best, 1e-9);
    EXPECT_NEAR(potential(game, AlphaExpansion().solve(game)), best, 1e-9);
  }
}

TEST(AlphaExpansion, SettlesWhatACutOfEachClassAgainstTheRestDoes) {
  Random random(4);
  int settled = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const PottsGame game = random_potts(random, 30, 2 + random.below(10));
    // Settling shows in the nodes that leave a start which no move has touched.
    const ClassLabelling start(game.nodes(), 0);
    AlphaExpansion expansion;
    expansion.start(game, {}, start);
    for (int alpha = 1; alpha < static_cast<int>(game.classes()); ++alpha) {
      Game against{{}, game.edges};
      for (std::size_t node = 0; node < game.nodes(); ++node) {
        std::vector<double> rest(game.unary.row(node).begin(), game.unary.row(node).end());
        rest.erase(rest.begin() + alpha);
        against.unary.push_back(game.unary(node, alpha) - *std::max_element(rest.begin(), rest.end()));
        against.known.push_back(game.is_free(node) ? kUnknown
                                                   : static_cast<Label>(game.known[node] == alpha));
      }
      const Labelling cut = best_labelling(against);
      for (std::size_t node = 0; node < game.nodes(); ++node) {
        ASSERT_EQ(expansion.labels()[node] == alpha, cut[node] == 1) << trial;
        settled += game.is_free(node) ? cut[node] : 0;
      }
    }
  }
  EXPECT_GT(settled, 300);
}

TEST(AlphaExpansion, EachMoveGainsWhatItsTwoClassGameDoes) {
  Random random(5);
  for (int trial = 0; trial < 100; ++trial) {
    const PottsGame game = random_potts(random, 30, 4);
    AlphaExpansion expansion;
    expansion.start(game, {.settle = trial % 2 == 0});
    double before = potential(game, expansion.labels());
    for (ExpansionMove move; !expansion.done(); before = move.potential) {
      expansion.step(&move);
      ASSERT_EQ(move.labels, expansion.labels());
      ASSERT_GE(move.potential, before - 1e-9);
      ASSERT_NEAR(move.potential - before, potential(move.game, best_labelling(move.game)), 1e-9);
    }
  }
}

TEST(AlphaExpansion, SaysWhenTheSweepsRanOut) {
  // Node 1 moves to class 2 in the last move of the sweep, so the other classes have yet to answer.
  PottsGame game{Matrix<double>(2, 3), {{0, 1, 1}}, {2, kUnknown}};
  AlphaExpansion expansion;
  EXPECT_THAT(expansion.solve(game, {.settle = false, .max_sweeps = 1}, std::vector{2, 0}),
              ::testing::ElementsAre(2, 2));
  EXPECT_FALSE(expansion.converged());
}

TEST(PottsGame, RefusesWhatIsOutOfRange) {
  const auto refuses = [](const PottsGame& game, const char* cause) {
    EXPECT_THAT([&] { best_labelling(game); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refuses({Matrix<double>(2, 1), {}, {}}, "from 2 to 1000 classes, not 1");
  refuses({Matrix<double>(1, kMaxClasses + 1), {}, {}}, "not 1001");
  refuses({Matrix<double>(2, 3), {}, {0, 3}}, "node 1 must be a class from 0 to 2");
  refuses({Matrix<double>(2, 3), {{0, 1, -1}}, {}}, "negative weight");
  refuses({Matrix<double>(2, 3, std::nan("")), {}, {}}, "node 0 needs a unary term");
}

}  // namespace
}  // namespace arcut
