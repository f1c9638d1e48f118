#include "arcut/data/graph_files.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "paper/weak_replies.hpp"
#include "shell.hpp"

namespace arcut {
namespace {

using ManyClasses = Shell;

const std::string kChain =
    R"({"unary": [[1, 0.6, 0], [0, 0.5, 0.2], [0, 0, 1.5]], "edges": [[0, 1, 0.5], [1, 2, 0.25]]})";

// Each node shuns one class. A labelling must cut two edges, where the relaxation pays for one and a half.
const std::string kTriangle =
    R"({"unary": [[-9, 0, 0], [0, -9, 0], [0, 0, -9]], "edges": [[0, 1, 1], [1, 2, 1], [0, 2, 1]]})";

TEST_F(ManyClasses, BoundsAGameBothWays) {
  put("chain.json", kChain);
  for (const std::string solver : {"", " --solver relaxed", " --solver double-oracle", " --trace"}) {
    const Json solution = json("arcut game chain.json" + solver);
    EXPECT_NEAR(solution["lower"], 103.0 / 30, 1e-8);
    EXPECT_NEAR(solution["upper"], 103.0 / 30, 1e-8);
    EXPECT_EQ(solution["converged"], true);
    EXPECT_EQ(solution["predictor"][2].size(), 3U);
    EXPECT_NEAR(solution["adversary"][2][2], 1, 1e-6);
  }
  EXPECT_THAT(ok("arcut game chain.json --trace"), HasSubstr("The last payoff matrix"));
  EXPECT_THAT(run("arcut game chain.json --max-rounds 1").err, HasSubstr("limit of 1 round"));
}

TEST_F(ManyClasses, NeverCallsAGapExact) {
  put("triangle.json", kTriangle);
  EXPECT_EQ(json("arcut game triangle.json")["converged"], false);
  EXPECT_THAT(ok("arcut game triangle.json"), HasSubstr("between"));
  const Json cut = json("arcut cut triangle.json --bound");
  EXPECT_EQ(cut["potential"], -2);
  EXPECT_NEAR(cut["upper"], -1.5, 1e-8);
  EXPECT_EQ(cut["exact"], false);
}

TEST_F(ManyClasses, CutsGamesOfTwoClassesOrMore) {
  put("chain.json", kChain);
  const Json traced = json("arcut cut chain.json --trace");
  EXPECT_EQ(traced["labels"], Json({1, 1, 2}));
  EXPECT_NEAR(traced["moves"].back()["potential"], 2.35, 1e-12);
  EXPECT_EQ(json(R"(echo '{"unary": [2, -0.5], "edges": [[0, 1, 1]]}' | arcut cut -)"),
            Json::parse(R"({"labels": [1, 1], "potential": 1.5, "exact": true})"));
  EXPECT_EQ(json(R"(echo '{"unary": [[1, 3], [0, 5]], "known": [null, 0]}' | arcut cut -)"),
            Json::parse(R"({"labels": [1, 0], "potential": 3, "exact": true})"));
}

TEST_F(ManyClasses, CutsWithDistancesBetweenClasses) {
  // Between the known ends, two steps of 1 cost no more than one jump of 2, so the middle node takes its
  // favourite. In the Potts model that would cut a second edge.
  const std::string chain =
      R"("unary": [[0, 0, 0], [0, 0.5, 0], [0, 0, 0]], "edges": [[0, 1, 1], [1, 2, 1]], "known": [0, null, 2])";
  put("potts.json", "{" + chain + "}");
  put("linear.json", "{" + chain + R"(, "pairwise": [[0, 1, 2], [1, 0, 1], [2, 1, 0]]})");
  put("squared.json", "{" + chain + R"(, "pairwise": [[0, 1, 4], [1, 0, 1], [4, 1, 0]]})");
  EXPECT_NE(json("arcut cut potts.json")["labels"][1], 1);
  const Json cut = json("arcut cut linear.json");
  EXPECT_EQ(cut["labels"], Json({0, 1, 2}));
  EXPECT_EQ(cut["potential"], -1.5);
  refused("arcut cut squared.json", 1, "metric");
  refused("arcut cut linear.json --bound", 1, "pairwise");
  refused("arcut game linear.json", 1, "pairwise");
}

TEST_F(ManyClasses, NamesWhatIsWrongWithAGame) {
  refused(R"(echo '{"unary": [[1, 2, 3], [1, 2]]}' | arcut cut -)", 1,
          "unary[1]: expected a row of 3 numbers");
  refused(R"(echo '{"unary": [[1]]}' | arcut cut -)", 1, "from 2 to 1000 classes");
  refused(R"(echo '{"unary": [[1, 2, 3]], "known": [3]}' | arcut game -)", 1, "a class from 0 to 2");
  refused(R"(echo '{"unary": [[1, 2, 3]], "costs": {}}' | arcut game -)", 1, "every error costs 1");
  refused(R"(echo '{"unary": [[1, 2, 3]]}' | arcut game - --solver two-cut)", 2, "takes two classes");
}

TEST_F(ManyClasses, TrainsPredictsAndScoresGraphs) {
  put("graph.json", write_graph_examples(std::vector{colour_example({16, 16}, 3, 2)}));
  EXPECT_EQ(json("arcut train graph.json -o model.json")["classes"], 3);
  const Json model = json("arcut inspect model.json");
  EXPECT_EQ(model["intercept"].size(), 3U);
  EXPECT_GT(model["node_weights"][1][1], model["node_weights"][1][0]);
  EXPECT_THAT(ok("arcut inspect model.json"), HasSubstr("Class 2"));

  const Json scores = json("arcut eval model.json graph.json");
  EXPECT_LT(3 * scores["error"].get<double>(), scores["constant_error"]);
  EXPECT_EQ(json("arcut cv graph.json --folds 2 --lambda 0.01")["scored"], 256);

  EXPECT_EQ(lines_of(ok("arcut predict model.json graph.json")).size(), 257U);
  const auto rows = lines_of(ok("arcut predict model.json graph.json --scores"));
  EXPECT_EQ(rows.size(), 257U);
  EXPECT_EQ(rows[0], "example,node,score=0,score=1,score=2");
}

TEST(WeakReplies, GreedyMovesStopWhereExpansionGoesOn) {
  PottsGame game{Matrix<double>(3, 3), {{0, 1, 5}, {1, 2, 1}}, {}};
  game.unary.values = {0.1, 0, 0, 0.1, 0, 0, 0, 0, 9};
  EXPECT_EQ(paper::label_with(paper::Labeller::kGreedy, game), (ClassLabelling{0, 0, 2}));
  EXPECT_EQ(paper::label_with(paper::Labeller::kOneSweep, game), (ClassLabelling{2, 2, 2}));
}

TEST_F(ManyClasses, TheConjectureTrainsEachLossWithEachReply) {
  const Json rows =
      json("arcut conjecture --repeats 2 --side 3 --pictures 10 --colours 3 --noise 0.3")["rows"];
  ASSERT_EQ(rows.size(), 6U);
  for (const Json& row : rows) EXPECT_LT(row["error"]["mean"], 0.2);
  EXPECT_NEAR(rows[5]["harm"]["mean"],
              rows[5]["error"]["mean"].get<double>() - rows[3]["error"]["mean"].get<double>(), 1e-12);
}

}  // namespace
}  // namespace arcut
