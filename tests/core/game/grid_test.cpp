// --gtest_random_seed=N draws other grids.
#include "arcut/game/grid.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/flow/max_flow.hpp"
#include "arcut/game/edge_arrays.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Shape = std::vector<std::size_t>;

// A grid that owns its arrays, beside the same edges as a list.
template <class Value>
struct Example {
  Shape shape;
  bool diagonals = false;
  std::vector<Value> unary;
  std::vector<std::vector<Value>> weights;
  std::vector<int> known;
  std::vector<Value> pairwise;

  Grid<Value> grid() const {
    return {shape, unary, {weights.begin(), weights.end()}, diagonals, known, pairwise};
  }

  std::vector<Edge> edges() const {
    const std::vector<int> still(shape.size());
    std::vector<std::vector<int>> steps(shape.size(), still);
    for (std::size_t axis = 0; axis < shape.size(); ++axis) steps[axis][axis] = 1;
    if (diagonals && shape.size() == 2) steps.insert(steps.end(), {{1, 1}, {1, -1}});
    if (diagonals && shape.size() == 3) {
      steps.insert(steps.end(), {{0, 1, 1}, {0, 1, -1}, {1, 0, 1}, {1, 0, -1}, {1, 1, 0}, {1, -1, 0}});
      steps.insert(steps.end(), {{1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}});
    }
    std::vector<Edge> all;
    for (int cell = 0; cell < cells(); ++cell) {
      for (std::size_t direction = 0; direction < steps.size(); ++direction) {
        const std::vector<Value>& own = weights[direction % weights.size()];
        const int other = neighbour(cell, steps[direction]);
        if (other >= 0) all.push_back({cell, other, static_cast<double>(own[cell % own.size()])});
      }
    }
    return all;
  }

  int cells() const {
    int count = 1;
    for (const std::size_t size : shape) count *= static_cast<int>(size);
    return count;
  }

  int neighbour(int cell, const std::vector<int>& step) const {
    int other = 0;
    int stride = 1;
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      const auto size = static_cast<int>(shape[axis]);
      const int position = cell / stride % size + step[axis];
      if (position < 0 || position >= size) return -1;
      other += position * stride;
      stride *= size;
    }
    return other;
  }

  Game game() const { return {{unary.begin(), unary.end()}, edges(), {known.begin(), known.end()}}; }

  Example<double> in_tenths() const {
    const auto tenths = [](const std::vector<Value>& numbers) {
      std::vector<double> result(numbers.begin(), numbers.end());
      for (double& number : result) number /= 10;
      return result;
    };
    Example<double> result{shape, diagonals, tenths(unary), {}, known, {pairwise.begin(), pairwise.end()}};
    for (const auto& own : weights) result.weights.push_back(tenths(own));
    return result;
  }
};

Shape random_shape(Random& random) {
  Shape shape(1 + random.below(3));
  for (std::size_t& size : shape) size = 1 + random.below(shape.size() == 3 ? 7 : 18);
  return shape;
}

// Small whole numbers, so that ties are common. The evidence may be scarce, as that of strokes is.
Example<int> random_example(Random& random, const Shape& shape, int classes = 1) {
  Example<int> example{shape, shape.size() > 1 && random.chance(0.5)};
  const double share = random.chance(0.5) ? 1 : random.uniform(0.01, 0.3);
  const std::size_t strength = 1 + random.below(40);
  for (int k = 0; k < example.cells() * classes; ++k) {
    const auto evidence = static_cast<int>(random.below(2 * strength + 1)) - static_cast<int>(strength);
    example.unary.push_back(random.chance(share) ? evidence : 0);
  }
  const std::size_t with_diagonals = shape.size() == 2 ? 4 : 13;
  const std::size_t directions = example.diagonals ? with_diagonals : shape.size();
  example.weights.resize(random.chance(0.3) ? 1 : directions);
  for (std::vector<int>& weights : example.weights) {
    weights.resize(random.chance(0.3) ? 1 : example.cells());
    for (int& weight : weights) weight = static_cast<int>(random.below(8));
  }
  return example;
}

void make_some_known(Random& random, Example<int>& example, std::size_t classes) {
  example.known.resize(example.cells());
  for (int& label : example.known)
    label = random.chance(0.1) ? static_cast<int>(random.below(classes)) : kUnknown;
}

// Random weights, and certain evidence in the first and last cell of each row alone.
Example<int> random_seam(Random& random, const Shape& shape) {
  Example<int> example = random_example(random, shape);
  const std::size_t widest = random.chance(0.5) ? 6 : 1000;
  for (std::vector<int>& weights : example.weights) {
    weights.resize(example.cells());
    for (int& weight : weights) weight = static_cast<int>(random.below(widest));
  }
  for (std::size_t cell = 0; int& unary : example.unary) {
    const std::size_t column = cell++ % shape.back();
    unary = column == 0 ? 10'000 : column + 1 == shape.back() ? -10'000 : 0;
  }
  return example;
}

// Of a game in whole numbers, given as EdgeArrays.
template <class Index>
Labelling labels_from_arrays(const Game& game) {
  const std::vector<std::int32_t> unary(game.unary.begin(), game.unary.end());
  std::vector<Index> ends;
  std::vector<std::int32_t> weights;
  for (const auto& [a, b, weight] : game.edges) {
    ends.insert(ends.end(), {a, b});
    weights.push_back(static_cast<std::int32_t>(weight));
  }
  return best_labelling(EdgeArrays<Index>{unary, ends, weights, game.known});
}

// By a flow that is conserved, which shares no short cut with a grid's.
Labelling expected_labels(const Game& game) {
  MaxFlow flow(static_cast<int>(game.unary.size()));
  for (int node = 0; const double unary : game.unary)
    flow.add_terminal(node++, std::max(unary, 0.0), std::max(-unary, 0.0));
  for (const auto& [a, b, weight] : game.edges) flow.add_edge(a, b, weight, weight);
  flow.solve();
  Labelling labels(game.unary.size());
  for (int node = 0; Label & label : labels) label = static_cast<Label>(flow.on_source_side(node++));
  return labels;
}

TEST(Grid, CutsAsItsListOfEdgesDoesTiesAndAll) {
  Random random(1 + GTEST_FLAG_GET(random_seed));
  for (int trial = 0; trial < 1500; ++trial) {
    const Example<int> example = random_example(random, random_shape(random));
    const Labelling expected = expected_labels(example.game());
    ASSERT_EQ(best_labelling(example.grid()), expected) << trial;
    ASSERT_EQ(best_labelling(example.in_tenths().grid()), expected) << trial;
    ASSERT_EQ(labels_from_arrays<std::int32_t>(example.game()), expected) << trial;
  }
}

TEST(Grid, CutsSeamsWhoseFlowTravelsFar) {
  Random random(7 + GTEST_FLAG_GET(random_seed));
  for (int trial = 0; trial < 150; ++trial) {
    Shape shape = random_shape(random);
    shape.back() = 50 + random.below(50);
    Example<int> example = random_seam(random, shape);
    const Example<double> tenths = example.in_tenths();
    GridCut whole(example.grid());
    GridCut real(tenths.grid());
    for (int stroke = 0; stroke < 2; ++stroke) {
      const Labelling expected = expected_labels(example.game());
      ASSERT_EQ(whole.labels(), expected) << trial;
      ASSERT_EQ(real.labels(), expected) << trial;
      ASSERT_EQ(labels_from_arrays<std::int64_t>(example.game()), expected) << trial;
      const std::size_t cell = random.below(example.cells());
      example.unary[cell] += 5000;
      whole.add_evidence(cell, 5000);
      real.add_evidence(cell, 500);
      whole.solve();
      real.solve();
    }
  }
}

// Gathering often fills the cut between such halves, so that the two trees grow deep and never meet.
TEST(Grid, CutsBetweenFlatHalvesOnlyIfThatPays) {
  constexpr int kLong = 200;
  constexpr int kShort = 30;
  for (const bool is_tall : {false, true}) {
    for (const int weight : {20, 60, 99, 100, 150}) {
      Example<int> example{.shape = is_tall ? Shape{kLong, kShort} : Shape{kShort, kLong}};
      example.weights = {{weight}};
      Labelling expected;
      for (int cell = 0; cell < example.cells(); ++cell) {
        const bool in_first_half = (is_tall ? cell / kShort : cell % kLong) < kLong / 2;
        example.unary.push_back(in_first_half ? 1 : -1);
        expected.push_back(static_cast<Label>(in_first_half && weight < kLong / 2));
      }
      EXPECT_EQ(best_labelling(example.grid()), expected) << weight;
      EXPECT_EQ(labels_from_arrays<std::int32_t>(example.game()), expected) << weight;
    }
  }
}

TEST(Grid, CutsAtAnyScale) {
  Random random(2 + GTEST_FLAG_GET(random_seed));
  for (int trial = 0; trial < 500; ++trial) {
    Example<double> example = random_example(random, random_shape(random)).in_tenths();
    const auto spread = [&](std::vector<double>& numbers) {
      for (double& number : numbers) number *= std::pow(10, random.uniform(-30, 30));
    };
    spread(example.unary);
    for (std::vector<double>& weights : example.weights) spread(weights);
    const Game game = example.game();
    const auto cut_capacity = [&](const Labelling& labels) {
      double sum = 0;
      for (std::size_t node = 0; node < labels.size(); ++node)
        sum += std::max(game.unary[node] * (1 - 2 * labels[node]), 0.0);
      for (const auto& [a, b, weight] : game.edges) sum += labels[a] != labels[b] ? weight : 0;
      return sum;
    };
    const double least = cut_capacity(expected_labels(game));
    ASSERT_NEAR(cut_capacity(best_labelling(example.grid())), least, 1e-10 * least) << trial;
  }
}

TEST(Grid, TakesTheWholeRangeOf32Bits) {
  constexpr int kMost = std::numeric_limits<int>::max();
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    Example<int> example = random_example(random, random_shape(random));
    for (int& unary : example.unary) unary = unary > 0 ? kMost - unary : unary < 0 ? -kMost - (2 + unary) : 0;
    for (std::vector<int>& weights : example.weights) {
      for (int& weight : weights) weight *= kMost / 7;
    }
    const Labelling expected = expected_labels(example.game());
    ASSERT_EQ(best_labelling(example.grid()), expected) << trial;
    ASSERT_EQ(labels_from_arrays<std::int32_t>(example.game()), expected) << trial;
  }
}

TEST(Grid, KeepsToInfiniteEvidence) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const Example<double> line{{4}, false, {kInfinity, 0, 0, -kInfinity}, {{5, 1e-30, 5, 0}}};
  GridCut cut(line.grid());
  EXPECT_THAT(cut.labels(), ElementsAre(1, 1, 0, 0));
  cut.add_evidence(1, -kInfinity);
  cut.solve();
  EXPECT_THAT(cut.labels(), ElementsAre(1, 0, 0, 0));
  EXPECT_THROW(cut.add_evidence(0, NAN), Error);
}

TEST(Grid, ContinuesToTheLabelsOfAFreshCut) {
  Random random(4 + GTEST_FLAG_GET(random_seed));
  for (int trial = 0; trial < 150; ++trial) {
    Example<int> example = random_example(random, random_shape(random));
    const Example<double> tenths = example.in_tenths();
    GridCut whole(example.grid());
    GridCut real(tenths.grid());
    for (int round = 0; round < 30; ++round) {
      for (std::size_t change = random.below(8); change > 0; --change) {
        const std::size_t cell = random.below(example.cells());
        const int evidence = static_cast<int>(random.below(81)) - 40;
        example.unary[cell] += evidence;
        whole.add_evidence(cell, evidence);
        real.add_evidence(cell, evidence / 10.0);
      }
      whole.solve();
      real.solve();
      ASSERT_EQ(whole.labels(), best_labelling(example.grid())) << trial;
      ASSERT_EQ(real.labels(), whole.labels()) << trial;
    }
  }
}

TEST(Grid, KeepsToKnownLabelsAndToTheLastInfiniteEvidence) {
  Random random(10 + GTEST_FLAG_GET(random_seed));
  for (int trial = 0; trial < 150; ++trial) {
    Example<int> example = random_example(random, random_shape(random));
    make_some_known(random, example, 2);
    const Example<double> tenths = example.in_tenths();
    GridCut whole(example.grid());
    GridCut real(tenths.grid());
    for (int round = 0; round < 10; ++round) {
      const Labelling labels = best_labelling(example.game());
      ASSERT_EQ(whole.labels(), labels) << trial;
      ASSERT_EQ(real.labels(), labels) << trial;
      ASSERT_EQ(potential(example.grid(), ClassLabelling(labels.begin(), labels.end())),
                potential(example.game(), labels));
      const std::size_t cell = random.below(example.cells());
      example.known[cell] = 1 - labels[cell];
      whole.add_evidence(cell, labels[cell] == 1 ? -HUGE_VAL : HUGE_VAL);
      real.add_evidence(cell, labels[cell] == 1 ? -HUGE_VAL : HUGE_VAL);
      whole.solve();
      real.solve();
    }
    EXPECT_THROW(whole.add_evidence(0, 0.5), Error);
  }
}

TEST(Grid, SlabsChangeNoLabel) {
  Random random(5 + GTEST_FLAG_GET(random_seed));
  for (const Shape& shape : {Shape{140'000}, Shape{701, 190}, Shape{700, 380}, Shape{150, 31, 29}}) {
    Example<int> example = random_example(random, shape);
    for (int cell = 0; cell < example.cells() / 2; ++cell)  // enough strong evidence to be worth slabs
      example.unary[cell] += random.chance(0.5) ? 60 : -60;
    std::size_t slabs = 0;
    GridCut cut(example.grid(), [&](std::size_t count, const auto& job) {
      slabs = count;
      serial_for(count, job);
    });
    EXPECT_GT(slabs, 1);
    ASSERT_TRUE(cut.labels() == best_labelling(example.grid()));
    for (int cell = 0; cell < example.cells(); cell += 97) {
      example.unary[cell] += 20;
      cut.add_evidence(cell, 20);
    }
    cut.solve();
    ASSERT_TRUE(cut.labels() == best_labelling(example.grid()));
  }
}

TEST(Grid, UsesNoSlabsWhereEvidenceIsScarce) {
  Random random(8 + GTEST_FLAG_GET(random_seed));
  const Example<int> example = random_seam(random, {2000, 70});
  const auto unwanted = [](std::size_t, const auto&) { FAIL() << "the grid was cut in slabs"; };
  EXPECT_TRUE(best_labelling(example.grid(), unwanted) == best_labelling(example.grid()));

  Example<int> faint{{400, 400}, false, std::vector(400 * 400, 1), {{400}}};
  std::fill(faint.unary.begin() + faint.cells() / 2, faint.unary.end(), -1);
  EXPECT_TRUE(best_labelling(faint.grid(), unwanted) == best_labelling(faint.grid()));
}

TEST(Grid, ExpandsAsItsListOfEdgesDoes) {
  Random random(6 + GTEST_FLAG_GET(random_seed));
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t classes = 2 + random.below(5);
    Example<int> example = random_example(random, random_shape(random), static_cast<int>(classes));
    if (trial % 3 == 0) make_some_known(random, example, classes);
    PottsGame game{Matrix<double>(example.cells(), classes), example.edges(), example.known};
    if (trial % 2 == 0) {
      game.pairwise = Matrix<double>(classes, classes);
      for (int k = 0, size = static_cast<int>(classes); k < size * size; ++k)
        example.pairwise.push_back(std::min(std::abs(k / size - k % size), 3));
      game.pairwise.values.assign(example.pairwise.begin(), example.pairwise.end());
    }
    game.unary.values.assign(example.unary.begin(), example.unary.end());
    const ClassLabelling expected = AlphaExpansion().solve(game);
    ASSERT_EQ(best_classes(example.grid()), expected) << trial;
    ASSERT_EQ(potential(example.grid(), expected), potential(game, expected)) << trial;
    ASSERT_EQ(best_classes(example.in_tenths().grid()), expected) << trial;
    for (double& evidence : game.unary.values) evidence /= 10;
    for (Edge& edge : game.edges) edge.weight /= 10;
    ASSERT_EQ(AlphaExpansion().solve(game), expected) << trial;
  }
}

TEST(Grid, IgnoresWeightsThatLeadOutside) {
  const Example<double> picture{{1, 2}, true, {3, -1}, {{NAN, NAN}, {2, -1}, {NAN}, {-1}}};
  EXPECT_THAT(best_labelling(picture.grid()), ElementsAre(1, 1));
}

TEST(Grid, RefusesWhatDoesNotFit) {
  const auto refuses = [](const Example<double>& example, const char* cause) {
    EXPECT_THAT([&] { best_labelling(example.grid()); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refuses({{1, 1, 1, 1}, false, {0}, {{1}}}, "one to three axes");
  refuses({{1}, true, {0}, {{1}}}, "no diagonal");
  refuses({{2}, false, {0, 0}, {{1}}, {0, 2}}, "known label of node 1");
  refuses({{2}, false, {0, 0}, {{1}}, {0}}, "2 nodes but 1 entries");
  refuses({{2}, false, {0, 0}, {{1}}, {}, {0, 1, 1, 0}}, "needs a unary for each class");
  refuses({{0, 3}, false, {}, {{1}}}, "from 1 to");
  refuses({{1U << 16U, 1U << 16U}, false, {}, {{1}}}, "from 1 to");
  refuses({{2, 2}, false, {0, 0, 0}, {{1}}}, "4 nodes but 3 unary terms");
  refuses({{2, 2}, false, {0, 0, 0, 0}, {{1}, {1}, {1}}}, "2 directions, but weights for 3");
  refuses({{2, 2}, false, {0, 0, 0, 0}, {{1, 1}}}, "4 nodes but 2 weights");
  refuses({{2, 2}, false, {0, 0, 0, 0}, {{1}, {1, 1, -1, 1}}},
          "cell 2 needs a weight from 0 to 1e100 in direction 1");
  refuses({{2, 2}, false, {0, NAN, 0, 0}, {{1}}}, "cell 1 is not a number");
  EXPECT_THROW(best_classes(Example<int>{{2}, false, {0, 0, 0, 0, 0}, {{1}}}.grid()), Error);
  EXPECT_THROW(best_classes(Example<int>{{2}, false, {0, 0, 0, 0}, {{-1}}}.grid()), Error);
  EXPECT_THROW(best_classes(Example<double>{{1}, false, {0, NAN}, {{1}}}.grid()), Error);
}

TEST(Grid, ClassesTakeHugeWeightsAndInfiniteEvidence) {
  EXPECT_EQ(best_classes(Example<int>{{2}, false, {5, 0, 0, 0, 9, 0}, {{1 << 30}}}.grid()),
            (ClassLabelling{1, 1}));
  const std::vector far{0, 1 << 20, 1 << 20, 1 << 20, 0, 1 << 20, 1 << 20, 1 << 20, 0};
  EXPECT_EQ(best_classes(Example<int>{{2}, false, {5, 0, 0, 0, 9, 0}, {{1 << 20}}, {}, far}.grid()),
            (ClassLabelling{1, 1}));
  const Example<double> forbidding{{2}, false, {0, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -0.7, -0.6}, {{1e6}}};
  EXPECT_EQ(best_classes(forbidding.grid()), (ClassLabelling{0, 2}));
}

TEST(EdgeArrays, KeepToKnownLabelsOnAnyGraph) {
  Random random(9 + GTEST_FLAG_GET(random_seed));
  for (int trial = 0; trial < 500; ++trial) {
    const std::size_t nodes = 2 + random.below(60);
    const double unit = trial % 2 == 0 ? 1 : 1 << 28;
    Game game;
    for (std::size_t node = 0; node < nodes; ++node) {
      game.unary.push_back(unit * (static_cast<double>(random.below(15)) - 7));
      game.known.push_back(random.chance(0.2) ? static_cast<Label>(random.below(2)) : kUnknown);
    }
    for (std::size_t edge = random.below(3 * nodes); edge > 0; --edge) {
      const auto a = static_cast<int>(random.chance(0.3) ? 0 : random.below(nodes));  // node 0 is a hub
      const auto b = static_cast<int>(random.below(nodes));
      if (a != b) game.edges.push_back({a, b, unit * static_cast<double>(random.below(5))});
    }
    ASSERT_EQ(labels_from_arrays<std::int32_t>(game), best_labelling(game)) << trial;
  }
}

TEST(EdgeArrays, TakeOneWeightForAllAndRefuseWhatDoesNotFit) {
  const auto cut = [](const std::vector<std::int64_t>& ends, const std::vector<std::int32_t>& weights,
                      const Labelling& known = {}) {
    const std::vector<std::int32_t> unary{5, -1, -3};
    return best_labelling(EdgeArrays<std::int64_t>{unary, ends, weights, known});
  };
  const auto says = [](const char* cause) { return ThrowsMessage<Error>(HasSubstr(cause)); };
  EXPECT_THAT(cut({0, 1, 0, 2}, {2}), ElementsAre(1, 1, 0));
  EXPECT_THAT([&] { cut({0, 1, 2}, {2}); }, says("two nodes"));
  EXPECT_THAT([&] { cut({0, 1}, {2, 2}); }, says("one for each of the 1 edges"));
  EXPECT_THAT([&] { cut({0, 1, 0, std::int64_t{1} << 32U}, {2}); }, says("edge 1 names node 4294967296"));
  EXPECT_THAT([&] { cut({-1, 1}, {2}); }, says("edge 0 names node -1"));
  EXPECT_THAT([&] { cut({1, 1}, {2}); }, says("to itself"));
  EXPECT_THAT([&] { cut({0, 1}, {-2}); }, says("negative weight"));
  EXPECT_THAT([&] { cut({0, 1}, {2}, {0, 2, 0}); }, says("node 1 must be 0 or 1"));
}

}  // namespace
}  // namespace arcut
