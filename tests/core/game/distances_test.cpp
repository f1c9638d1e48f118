// Alpha-expansion with a table of distances. --gtest_random_seed=N draws other games.
#include <gmock/gmock.h>

#include "arcut/data/graph_files.hpp"
#include "arcut/error.hpp"
#include "arcut/flow/max_flow.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "arcut/learn/game_loss.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// The distances between random points of a line, truncated. Two classes may share a point.
Matrix<double> random_metric(Random& random, std::size_t classes) {
  std::vector<double> points(classes);
  for (double& point : points) point = static_cast<double>(random.below(8));
  const auto longest = static_cast<double>(1 + random.below(6));
  Matrix<double> table(classes, classes);
  for (std::size_t a = 0; a < classes; ++a) {
    for (std::size_t b = 0; b < classes; ++b)
      table(a, b) = std::min(std::abs(points[a] - points[b]), longest);
  }
  return table;
}

// Edges join nodes that are near in number, so that most moves reach only a part of the graph.
PottsGame random_game(Random& random) {
  const std::size_t nodes = 2 + random.below(300);
  const std::size_t classes = 2 + random.below(7);
  PottsGame game{Matrix<double>(nodes, classes), {}, ClassLabelling(nodes, kUnknown)};
  if (random.chance(0.8)) game.pairwise = random_metric(random, classes);
  const std::size_t strength = 2 + random.below(60);
  for (double& unary : game.unary.values) unary = static_cast<double>(random.below(strength));
  for (std::size_t edge = 0; edge < 2 * nodes; ++edge) {
    const std::size_t a = random.below(nodes);
    const std::size_t b = (a + 1 + random.below(5)) % nodes;
    if (a != b) game.edges.push_back({static_cast<int>(a), static_cast<int>(b), 1.0 * random.below(6)});
  }
  for (int& known : game.known)
    known = random.chance(0.03) ? static_cast<int>(random.below(classes)) : kUnknown;
  return game;
}

// The best move to α, by Kolmogorov and Zabih's graph of one-way edges, built afresh.
ClassLabelling best_move(const PottsGame& game, ClassLabelling labels, int alpha) {
  const auto distance = [&](int a, int b) { return game.pairwise.rows > 0 ? game.pairwise(a, b) : a != b; };
  MaxFlow flow(static_cast<int>(game.nodes()));
  const auto gain = [&](int node, double amount) {
    flow.add_terminal(node, std::max(amount, 0.0), std::max(-amount, 0.0));
  };
  for (int node = 0; node < std::ssize(labels); ++node)
    gain(node, game.is_free(node) ? game.unary(node, alpha) - game.unary(node, labels[node]) : -1e9);
  for (const auto& [a, b, weight] : game.edges) {
    const double now = weight * distance(labels[a], labels[b]);
    const double if_a_moves = weight * distance(alpha, labels[b]);
    const double if_b_moves = weight * distance(labels[a], alpha);
    gain(a, now - if_a_moves);
    gain(b, if_a_moves);
    flow.add_edge(b, a, if_a_moves + if_b_moves - now);
  }
  flow.solve();
  for (int node = 0; node < std::ssize(labels); ++node)
    labels[node] = flow.on_source_side(node) ? alpha : labels[node];
  return labels;
}

TEST(Distances, EachMoveIsTheBestOfItsClass) {
  Random random(1 + GTEST_FLAG_GET(random_seed));
  AlphaExpansion expansion;
  for (int trial = 0; trial < 300; ++trial) {
    const PottsGame game = random_game(random);
    for (expansion.start(game, {.settle = trial % 2 == 0}); !expansion.done();) {
      const ClassLabelling before = expansion.labels();
      ExpansionMove move;
      expansion.step(&move);
      ASSERT_EQ(move.labels, best_move(game, before, move.alpha)) << trial;
      ASSERT_EQ(move.cut, best_labelling(move.game)) << trial;
    }
    ASSERT_TRUE(expansion.converged());
  }
}

TEST(Distances, MakeAStaircaseCheaperThanAStep) {
  const std::string chain =
      R"({"unary": [[9, 0, 0], [0, 0.5, 0], [0, 0, 9]], "edges": [[0, 1, 1], [1, 2, 1]])";
  const auto potts = std::get<PottsGame>(read_game_file(chain + "}", "game").game);
  const std::string table = R"(, "pairwise": [[0, 1, 2], [1, 0, 1], [2, 1, 0]]})";
  const auto linear = std::get<PottsGame>(read_game_file(chain + table, "game").game);
  EXPECT_EQ(potential(potts, best_labelling(potts)), 17);
  EXPECT_EQ(best_labelling(linear), (ClassLabelling{0, 1, 2}));
  EXPECT_EQ(potential(linear, ClassLabelling{0, 1, 2}), 16.5);
  EXPECT_EQ(potential(linear, ClassLabelling{0, 0, 2}), 16);
}

PottsGame pair_with(std::size_t classes, std::vector<double> table) {
  PottsGame game{
      Matrix<double>(2, classes), {{0, 1, 1}}, {}, Matrix<double>(classes, table.size() / classes)};
  game.pairwise.values = std::move(table);
  return game;
}

TEST(Distances, ScaleTheEdgesOfTwoClassesAndYieldToInfinity) {
  PottsGame game = pair_with(2, {0, 3, 3, 0});
  game.unary.values = {5, 0, 0, 2};
  EXPECT_EQ(best_labelling(game), (ClassLabelling{0, 0}));
  game = pair_with(3, {0, 900, 900, 900, 0, 900, 900, 900, 0});
  game.unary.values = {0, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL, 0};
  EXPECT_EQ(best_labelling(game), (ClassLabelling{0, 2}));
  EXPECT_EQ(potential(game, ClassLabelling{0, 2}), -900);
}

TEST(Distances, MustBeAMetric) {
  const auto refuses = [](const PottsGame& game, const char* cause) {
    EXPECT_THAT([&] { best_labelling(game); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refuses(pair_with(3, {0, 1, 4, 1, 0, 1, 4, 1, 0}),
          "class 0 to class 2 is longer than the way through class 1");
  refuses(pair_with(2, {0, 1, 2, 0}), "class 0 to class 1 differs from the distance back");
  refuses(pair_with(2, {0, 1, 1, 1}), "class 1 to class 1 must be 0");
  refuses(pair_with(2, {0, -1, -1, 0}), "must be from 0 to 1e100");
  refuses(pair_with(2, {0, NAN, NAN, 0}), "must be from 0 to 1e100");
  refuses(pair_with(2, {0, 1, 1, 0, 1, 1}), "a row and a column for each of the 2 classes");
  EXPECT_THROW(read_game_file(R"({"unary": [1, 2], "pairwise": [[0, 1], [1, 0]]})", "game"), Error);
  EXPECT_NO_THROW(best_labelling(pair_with(3, {0, 0.1, 0.8, 0.1, 0, 0.7, 0.8, 0.7, 0})));  // 0.1 + 0.7 < 0.8
}

TEST(Distances, AreRefusedByGamesAndLosses) {
  for (const PottsGame& game : {pair_with(2, {0, 2, 2, 0}), pair_with(3, {0, 1, 2, 1, 0, 1, 2, 1, 0})}) {
    const auto only_labellings = ThrowsMessage<Error>(HasSubstr("only for best labellings"));
    EXPECT_THAT([&] { solve_by_relaxation(game); }, only_labellings);
    EXPECT_THAT([&] { solve_by_double_oracle(game); }, only_labellings);
    EXPECT_THAT([&] { potential_bound(game); }, only_labellings);
    EXPECT_THAT([&] { loss(game, ClassLabelling{0, 1}); }, only_labellings);
  }
}

}  // namespace
}  // namespace arcut
