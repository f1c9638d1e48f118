#include "game/two_cuts.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "arcut/error.hpp"
#include "arcut/game/matrix_game.hpp"
#include "random_games.hpp"

namespace arcut::testing {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

template <class Check>
void for_small_games(const Check& check) {
  Random random(1);
  for (int trial = 0; trial < 600 && !::testing::Test::HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Game game = random_game(random, 6);
    check(game, solve_by_two_cuts(game));
  }
}

TEST(TwoCuts, SolvesTheChain) {
  const Game game{{2, 0.5, -1, -3}, {{0, 1, 0.25}, {1, 2, 1}, {2, 3, 0.25}}};
  const GameSolution solution = solve_by_two_cuts(game);
  EXPECT_DOUBLE_EQ(solution.value, 2.5);
  EXPECT_THAT(levels(game), ElementsAre(DoubleEq(1.75), DoubleEq(-0.25), DoubleEq(-0.25), DoubleEq(-2.75)));
  EXPECT_THAT(solution.predictor, ElementsAre(1, DoubleEq(0.375), DoubleEq(0.375), 0));
  EXPECT_THAT(solution.adversary, ElementsAre(1, 0.5, 0.5, 0));
  EXPECT_THAT(solution.prediction, ElementsAre(1, 0, 0, 0));
}

TEST(TwoCuts, HasTheValueOfTheWholeMatrix) {
  for_small_games([](const Game& game, const GameSolution& solution) {
    const std::vector<Labelling> all = all_labellings(game);
    std::vector<std::vector<double>> payoffs(all.size());
    for (std::size_t row = 0; row < all.size(); ++row) {
      for (const Labelling& truth : all) payoffs[row].push_back(payoff(game, all[row], truth));
    }
    EXPECT_NEAR(solution.value, solve_matrix_game(payoffs).value, 1e-9);
  });
}

TEST(TwoCuts, MixesTheTwoShiftedMaximisers) {
  for_small_games([](const Game& game, const GameSolution& solution) {
    const auto [a, b] = game.costs;
    const Reply wide = enumerate_best(shifted(game, a));
    const Reply narrow = enumerate_best(shifted(game, -b));
    EXPECT_NEAR(solution.value, (b * wide.payoff + a * narrow.payoff) / (a + b), 1e-11);
    EXPECT_EQ(solution.adversary_plays.at(0).labels, wide.labels);
    EXPECT_EQ(solution.adversary_plays.at(1).labels, narrow.labels);
    for (std::size_t node = 0; node < game.unary.size(); ++node) {
      EXPECT_GE(wide.labels[node], narrow.labels[node]);
      EXPECT_NEAR(solution.adversary[node], (b * wide.labels[node] + a * narrow.labels[node]) / (a + b),
                  1e-15);
    }
  });
}

TEST(TwoCuts, GivesTheSameValueAndAdversaryWithoutThePredictor) {
  TwoCutSolver solver;
  std::vector<double> adversary;
  for_small_games([&](const Game& game, const GameSolution& solution) {
    EXPECT_NEAR(solver.value(game, adversary), solution.value, 1e-12);
    EXPECT_EQ(adversary, solution.adversary);
  });
  EXPECT_THROW(solver.value({{1}, {{0, 1, 1}}}, adversary), Error);
}

TEST(TwoCuts, NeitherPlayerCanDoBetter) {
  for_small_games([](const Game& game, const GameSolution& solution) {
    for (const Labelling& labels : all_labellings(game)) {
      EXPECT_LE(expected_cost(game, solution.predictor, labels) + potential(game, labels),
                solution.value + 1e-11);
      double against_adversary = 0;
      for (const Play& play : solution.adversary_plays) {
        against_adversary += play.probability * payoff(game, labels, play.labels);
      }
      EXPECT_GE(against_adversary, solution.value - 1e-11);
    }
    EXPECT_NEAR(adversary_reply(game, solution.predictor).payoff, solution.value, 1e-11);
  });
}

TEST(TwoCuts, PredictsThePlainCutWithTiesToZero) {
  for_small_games([](const Game& game, const GameSolution& solution) {
    EXPECT_EQ(best_labelling(game), enumerate_best(game).labels);
    EXPECT_EQ(solution.prediction, enumerate_best(shifted(game, -game.costs.threshold())).labels);
    for (std::size_t node = 0; node < game.unary.size(); ++node) {
      EXPECT_EQ(solution.prediction[node] == 1, solution.predictor[node] > 0.5);
    }
  });
}

TEST(TwoCuts, ATieInDecimalsGoesToZero) {
  const Game game{{-0.3, 5, 5}, {{0, 1, 0.1}, {0, 2, 0.2}}};
  EXPECT_THAT(solve_by_two_cuts(game).prediction, ElementsAre(0, 1, 1));
  EXPECT_THAT(best_labelling(game), ElementsAre(0, 1, 1));
}

// In decimals a node that only just outweighs its edges may really tie with them.
TEST(TwoCuts, SolvesDecimalsAsItSolvesWholeNumbers) {
  Random random(11);
  const auto whole = [&](int least, int most) {
    return least + static_cast<double>(random.below(most - least + 1));
  };
  LevelSolver solver;
  for (int trial = 0; trial < 3000; ++trial) {
    Game exact = testing::random_game(random, 12);
    exact.costs = {10, 10};
    for (double& unary : exact.unary) unary = whole(-25, 25);
    for (Edge& edge : exact.edges) edge.weight = whole(1, 7);
    Game tenths = exact;
    tenths.costs = {1, 1};
    for (double& unary : tenths.unary) unary /= 10;
    for (Edge& edge : tenths.edges) edge.weight /= 10;

    ASSERT_NEAR(solve_by_two_cuts(tenths).value, solve_by_two_cuts(exact).value / 10, 1e-12);
    Labelling labels;
    cut_at(solver, tenths, 0, labels);
    ASSERT_EQ(labels, best_labelling(exact));
  }
}

TEST(TwoCuts, ANodeStrongerThanItsEdgesIsSettled) {
  for_small_games([](const Game& game, const GameSolution& solution) {
    std::vector<double> reach(game.unary.size(), std::max(game.costs.miss, game.costs.false_alarm));
    for (const auto& [a, b, weight] : game.edges) {
      reach[a] += weight;
      reach[b] += weight;
    }
    for (std::size_t node = 0; node < reach.size(); ++node) {
      if (!game.is_free(node) || std::abs(game.unary[node]) <= reach[node]) continue;
      EXPECT_EQ(solution.adversary[node], game.unary[node] > 0 ? 1 : 0);
    }
  });
}

TEST(Levels, CutAtEveryThresholdAndGiveThePredictor) {
  for_small_games([](const Game& game, const GameSolution& solution) {
    const std::vector<double> r = levels(game);
    const auto [a, b] = game.costs;
    for (std::size_t node = 0; node < r.size(); ++node) {
      EXPECT_NEAR(solution.predictor[node], std::clamp((r[node] + a) / (a + b), 0.0, 1.0), 1e-12);
      if (!game.is_free(node)) continue;
      EXPECT_EQ(enumerate_best(shifted(game, -r[node] + 1e-8)).labels[node], 1);
      EXPECT_EQ(enumerate_best(shifted(game, -r[node] - 1e-8)).labels[node], 0);
    }
  });
}

TEST(Levels, MinimiseTheTotalVariationProblem) {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    Game game = random_game(random, 200);
    game.known.clear();
    const auto objective = [&](const std::vector<double>& r) {
      double sum = 0;
      for (std::size_t node = 0; node < r.size(); ++node) sum += std::pow(r[node] - game.unary[node], 2) / 2;
      for (const auto& [a, b, weight] : game.edges) sum += weight * std::abs(r[a] - r[b]);
      return sum;
    };
    const std::vector<double> r = levels(game);
    for (int probe = 0; probe < 20; ++probe) {
      const double plateau = r[random.below(r.size())];
      const double nudge = random.uniform(-1e-3, 1e-3);
      const double share = probe % 2 == 0 ? 1 : 0.5;
      std::vector<double> moved = r;
      for (double& level : moved) level += level == plateau && random.chance(share) ? nudge : 0;
      EXPECT_GE(objective(moved), objective(r) - 1e-11);
    }
  }
}

TEST(Levels, AgreeWithPlainCutsOnLongStrongLadders) {
  Random random(3);
  for (int trial = 0; trial < 8; ++trial) {
    Game game;
    for (int node = 0; node < 2000; ++node) {
      game.unary.push_back(random.chance(0.005) ? 30 * random.normal() : 0.1 * random.normal());
      if (node % 2 == 1) game.edges.push_back({node - 1, node, random.uniform()});
      if (node >= 2 && random.chance(0.998)) game.edges.push_back({node - 2, node, random.uniform(5, 9)});
    }
    const std::vector<double> r = levels(game);
    for (int probe = 0; probe < 10; ++probe) {
      const double threshold = r[random.below(r.size())] + (probe % 2 == 0 ? 1e-8 : -1e-8);
      Labelling above;
      for (const double level : r) above.push_back(static_cast<Label>(level > threshold));
      FlowTrace trace;
      ASSERT_EQ(best_labelling(shifted(game, -threshold), &trace), above);
    }
  }
}

TEST(Loss, LiesBetweenTheExpectedErrorsAndTheHinge) {
  for_small_games([](const Game& game, const GameSolution& solution) {
    const std::vector<Labelling> all = all_labellings(game);
    for (const Labelling& truth : all) {
      const double loss = solution.value - potential(game, truth);
      double hinge = 0;
      for (const Labelling& other : all)
        hinge = std::max(hinge, payoff(game, truth, other) - potential(game, truth));
      const double expected = expected_cost(game, solution.predictor, truth);
      EXPECT_LE(expected, loss + 1e-11);
      EXPECT_LE(error_cost(game, solution.prediction, truth), 2 * expected + 1e-11);
      if (game.costs.miss == game.costs.false_alarm) {
        EXPECT_LE(loss, hinge + 1e-11);
      }
    }
  });
}

TEST(Game, NamesTheEdgeAtFault) {
  const auto refusal = [](const Game& game) { return [game] { solve_by_two_cuts(game); }; };
  EXPECT_THAT(refusal({{0, 0}, {{0, 1, 1}, {0, 1, -1}}}),
              ThrowsMessage<Error>(HasSubstr("edge 1 has a negative")));
  EXPECT_THAT(refusal({{0, 0}, {{0, 2, 1}}}), ThrowsMessage<Error>(HasSubstr("names node 2")));
  EXPECT_THAT(refusal({{std::nan("")}, {}}), ThrowsMessage<Error>(HasSubstr("node 0")));
}

}  // namespace
}  // namespace arcut::testing
