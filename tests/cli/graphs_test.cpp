#include "shell.hpp"

namespace arcut {
namespace {

using Graphs = Shell;

const std::string kChain = R"({"unary": [2, 0.5, -1, -3], "edges": [[0, 1, 0.25], [1, 2, 1], [2, 3, 0.25]]})";

TEST_F(Graphs, TrainsPredictsAndScores) {
  put("train.json", noisy_graphs(6));
  put("test.json", noisy_graphs(3, 2));
  EXPECT_EQ(json("arcut train train.json -o model.json")["converged"], true);
  ok("arcut train train.json --edges none -o plain.json");
  const double with_edges = json("arcut eval model.json test.json")["hamming"];
  EXPECT_LT(1.5 * with_edges, json("arcut eval plain.json test.json")["hamming"]);
  EXPECT_GT(json("arcut inspect model.json")["node_weights"][0], 0);
  EXPECT_EQ(json("arcut cv train.json --folds 3")["scored"], 6 * 256);

  const auto rows = lines_of(ok("arcut predict model.json test.json"));
  ASSERT_EQ(rows.size(), 1U + 3 * 256);
  EXPECT_EQ(rows[0], "example,node,label");
  const Json examples = Json::parse(get("test.json"))["examples"];
  double wrong = 0;
  for (std::size_t k = 0; k + 1 < rows.size(); ++k) {
    const std::string right = std::to_string(k / 256) + "," + std::to_string(k % 256) + "," +
                              examples[k / 256]["labels"][k % 256].dump();
    wrong += rows[k + 1] == right ? 0 : 1;
  }
  EXPECT_NEAR(wrong / (3 * 256), with_edges, 1e-12);
}

TEST_F(Graphs, SaysWhichRateOfWrongLabelsItUsed) {
  put("train.json", noisy_graphs(6));
  EXPECT_LT(json("arcut train train.json -o model.json")["label_noise"], 0.03);
  EXPECT_EQ(json("arcut train train.json --label-noise 0 -o model.json")["mended"], false);
  const Outcome lowered = run("arcut train train.json --label-noise 0.3 -o model.json");
  EXPECT_EQ(lowered.status, 0);
  EXPECT_THAT(lowered.err, HasSubstr("--label-noise 0.3 is more than these labels allow"));
  EXPECT_EQ(json("arcut train train.json --label-noise 0.002,0.001 -o model.json")["label_noise"],
            Json({0.002, 0.001}));
  refused("arcut train train.json --loss hinge --label-noise 0.1 -o model.json", 1, "no correction");
}

TEST_F(Graphs, KeepsTablesAndGraphsApart) {
  train_on_songs();
  put("graphs.json", noisy_graphs(2));
  ok("arcut train graphs.json -o graph-model.json");
  refused("arcut eval model.json graphs.json", 1, "is JSON, but a table is needed");
  refused("arcut predict graph-model.json songs.csv", 1, "the model was trained on graphs");
  refused("arcut train graphs.json --labels a -o m.json", 2, "--labels applies to tables");
  refused("arcut eval graph-model.json graphs.json --given 0.5", 2, "--given applies to tables");
}

TEST_F(Graphs, SolvesAGameBothWays) {
  put("chain.json", kChain);
  const Json exact = json("arcut game chain.json");
  EXPECT_EQ(exact["value"], 2.5);
  EXPECT_EQ(exact["predictor"], Json({1, 0.375, 0.375, 0}));
  EXPECT_EQ(exact["adversary"], Json({1, 0.5, 0.5, 0}));
  EXPECT_EQ(exact["prediction"], Json({1, 0, 0, 0}));
  EXPECT_EQ(exact["cuts"], 2);
  EXPECT_THAT(ok("arcut game chain.json"), HasSubstr("1110 with probability 0.5"));

  const Json oracle = json("arcut game chain.json --solver double-oracle");
  EXPECT_NEAR(oracle["value"], 2.5, 1e-9);
  EXPECT_EQ(oracle["prediction"], exact["prediction"]);
}

TEST_F(Graphs, TracesDoubleOracleAndWarnsAtItsLimit) {
  put("chain.json", kChain);
  const Json traced = json("arcut game chain.json --trace");
  EXPECT_LT(traced["rounds"].front()["lower"], traced["rounds"].front()["upper"]);
  EXPECT_NEAR(traced["rounds"].back()["lower"], 2.5, 1e-9);
  EXPECT_EQ(traced["matrix"]["payoffs"].size(), traced["rounds"].back()["rows"]);
  EXPECT_THAT(ok("arcut game chain.json --trace"), HasSubstr("The last payoff matrix"));

  const Outcome stopped = run("arcut game chain.json --solver double-oracle --max-rounds 1");
  EXPECT_EQ(stopped.status, 0);
  EXPECT_THAT(stopped.err, HasSubstr("warning: double oracle met its limit of 1 round"));
  EXPECT_THAT(stopped.out, HasSubstr("between"));
  refused("arcut game chain.json --solver two-cut --trace", 2, "--trace needs --solver double-oracle");
}

TEST_F(Graphs, FindsTheMaximumFlowInTheFilesOwnIds) {
  put("net.max", "p max 5 5\nn 1 s\nn 3 t\na 1 2 5\na 2 3 1.5\na 1 5 9\na 5 4 2\na 4 3 2\n");
  EXPECT_EQ(json("arcut maxflow net.max"), Json({{"flow", 3.5}, {"source_side", {1, 2, 5}}}));
  EXPECT_EQ(ok("arcut maxflow net.max"), "Flow         3.5\nSource side  1-2 5\n");
  refused("echo 'p max 2 1\nn 1 s\nn 2 t\na 1 7 1' | arcut maxflow -", 1, "standard input:4:");
}

}  // namespace
}  // namespace arcut
