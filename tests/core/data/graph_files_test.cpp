#include "arcut/data/graph_files.hpp"

#include <limits>

#include "reading.hpp"

namespace arcut::reading {
namespace {

TEST(Dimacs, ReadsRealAndInfiniteCapacities) {
  const Network network =
      read_dimacs("c hello\r\n\r\np  max 3 2\r\nn 3 t\r\nn 1\ts\r\na 1 2 inf\r\na 2 3 2.5e-1", "t");
  EXPECT_EQ(network.nodes, 3);
  EXPECT_EQ(network.arcs.at(0).capacity, std::numeric_limits<double>::infinity());
  EXPECT_EQ(minimum_cut(network).flow, 0.25);
}

TEST(Dimacs, FaultsNameTheLineAndTheCause) {
  const std::string top = "p max 2 1\nn 1 s\nn 2 t\n";
  expect_faults({{"p max 2000000000 1\n", "t:1: ", "too many nodes"},
                 {"p max 2 99999999999999999999\n", "t:1: ", "too many arcs"},
                 {"p min 2 1\n", "t:1: ", "p max"},
                 {"a 1 2 3\n", "t:1: ", "must come first"},
                 {"p max 2 0\nn 1 s\n", "t: ", "sink"},
                 {"p max 2 0\nn 1 s\nn 1 t\n", "t:3: ", "same node"},
                 {top, "t: ", "ends after 0 of its 1 arc"},
                 {top + "a 1 3 1\n", "t:4: ", "a node from 1 to 2"},
                 {top + "a 1 2", "t:4: ", "the line ends"},
                 {top + "a 1 2 -1\n", "t:4: ", "0 or more"},
                 {top + "a 1 2 nan\n", "t:4: ", "0 or more"},
                 {top + "a 1 2 1e999\n", "t:4: ", "too large"},
                 {top + "a 1 2 1\na 1 2 1\n", "t:5: ", "only 1 arc"}},
                [](const std::string& text) { read_dimacs(text, "t"); });
}

TEST(GameFile, ReadsEveryPart) {
  const Game game = read_game(
      "\uFEFF"
      R"({"unary": [2, 0.5], "edges": [[0, 1.0, 0.25]], "known": [true, null], "costs": {"miss": 3}})",
      "t");
  EXPECT_EQ(game.unary, (std::vector{2.0, 0.5}));
  EXPECT_EQ(game.edges, (std::vector<Edge>{{0, 1, 0.25}}));
  EXPECT_EQ(game.known, (Labelling{1, kUnknown}));
  EXPECT_EQ(game.costs.miss, 3);
  EXPECT_EQ(game.costs.false_alarm, 1);
}

TEST(GameFile, HoldsNamesAndPositionsForAnyNumberOfClasses) {
  for (const std::string unary : {"[2, 0.5]", "[[1, 0, 0], [0, 0, 1]]"}) {
    const GameFile file = read_game_file(
        R"({"names": ["Tromsø", 1984], "positions": [[0, -1.5], [30, 2]], "unary": )" + unary + "}", "t");
    EXPECT_EQ(std::holds_alternative<PottsGame>(file.game), unary.starts_with("[["));
    EXPECT_EQ(file.names, (std::vector<std::string>{"Tromsø", "1984"}));
    EXPECT_EQ(file.positions, (std::vector<std::array<double, 2>>{{0, -1.5}, {30, 2}}));
  }
  EXPECT_EQ(read_game(R"({"unary": [2], "names": ["sky"]})", "t").unary, std::vector{2.0});
}

TEST(GameFile, NeedsANameAndAPositionOfItsOwnForEachNode) {
  expect_faults({{R"({"unary": [1, 2], "names": ["sky"]})", "t:1: names: ", "2 nodes"},
                 {R"({"unary": [1], "names": [["sky"]]})", "t:1: names[0]: ", "expected text"},
                 {R"({"unary": [1], "positions": [[1]]})", "t:1: positions[0]: ", "[x, y]"},
                 {R"({"unary": [1, 2], "positions": [[1, 0], [1, 0]]})", "t:1: positions[1]: ", "earlier"},
                 {R"({"unary": [1], "costs": {"falseAlarm": 2}})", "t:1: costs: ", "false_alarm"}},
                [](const std::string& text) { read_game_file(text, "t"); });
}

TEST(GameFile, FaultsNameTheLineThePathAndTheCause) {
  expect_faults(
      {{"{\"unary\": [1,\n2,\n]}", "t:3: ", "not valid JSON"},
       {"{\"unary\": [1,\n2", "t:2: ", "end of input"},
       {"{\"unary\": [1e999]}", "t:1: ", "overflow"},
       {"{\"unary\": [1,\n\"2\"\n]}", "t:2: unary[1]: ", "expected a number"},
       {"{\"unary\": [1, 2], \"edges\": [\n[0, 1, 1],\n[0, 2\n, 1]]}", "t:3: edges[1][1]: ", "below 2"},
       {R"({"unary": [1, 2], "edges": [[0, 1, -1]]})", "t:1: edges[0][2]: ", "negative"},
       {R"({"unary": [1, 2], "known": [1]})", "t:1: known: ", "2 nodes"},
       {R"({"unary": [1], "known": [-1]})", "t:1: known[0]: ", "null"},
       {R"({"unary": [1], "egdes": []})", "t:1: ", "\"egdes\" is unknown"},
       {R"({"unary": [1], "unary": [2]})", "t:1: ", "twice"},
       {"// mine\n{}", "t:1: ", "comments"},
       {"{}", "t:1: ", "\"unary\" is missing"},
       {"", "t:1: ", "not valid JSON"},
       {repeated("[", 100'000), "t:1: ", "nesting"}},
      [](const std::string& text) { read_game(text, "t"); });
}

TEST(GraphFile, TakesShortForms) {
  const std::string one = R"({"node_features": [0.5, -1], "edges": [[0, 1]], "labels": [1, null]})";
  for (const std::string& text : {one, " [" + one + "]", "{\"examples\": [" + one + "]}"}) {
    EXPECT_TRUE(holds_graph_examples(text));
    const GraphExample example = read_graph_examples(text, "t").at(0);
    EXPECT_EQ(example.node_features.values, (Numbers{0.5, -1}));
    EXPECT_EQ(example.edge_features, Matrix<float>(1, 1, 1));
    EXPECT_EQ(example.labels, (Labelling{1, kUnknown}));
  }
  EXPECT_TRUE(holds_graph_examples("// mine\n" + one));
  EXPECT_FALSE(holds_graph_examples("[kg],y\n1,0\n"));
}

TEST(GraphFile, FaultsNameTheLineThePathAndTheCause) {
  expect_faults(
      {{"[{\"node_features\": [1, 2], \"edges\": [[0, 1]],\n\"edge_features\": [[1, -1]]}]",
        "t:2: [0].edge_features[0][1]: ", "minimum cut"},
       {R"({"node_features": [[1, 2], [3]]})", "t:1: node_features[1]: ", "the first has 2"},
       {R"({"node_features": [1e39]})", "t:1: node_features[0]: ", "3.4e38"},
       {R"({"node_features": [1], "edges": [[0, 0]]})", "t:1: edges[0]: ", "itself"},
       {R"({"node_features": [1], "labels": [0], "known": [1]})", "t:1: ", "contradicts"},
       {"[{\"node_features\": [1]},\n{\"node_features\": [[1, 2]]}]", "t:2: [1]: ", "2 node features"},
       {R"({"examples": []})", "t:1: ", "no examples"}},
      [](const std::string& text) { read_graph_examples(text, "t"); });
}

TEST(GraphExample, ValidateNamesWhatIsAtFault) {
  const GraphExample sound{Matrix<float>(2, 1), {{0, 1}}, Matrix<float>(1, 1)};
  const auto fault = [&](const auto& damage) {
    GraphExample example = sound;
    damage(example);
    return error_of([&] { example.validate(); });
  };
  EXPECT_NO_THROW(sound.validate());
  EXPECT_THAT(fault([](auto& e) { e.edge_features(0, 0) = -1; }),
              StartsWith("edge 0: an edge feature cannot be negative"));
  EXPECT_THAT(fault([](auto& e) { e.edges[0][1] = 2; }), StartsWith("edge 0: there is no node 2"));
  EXPECT_THAT(fault([](auto& e) { e.node_features(1, 0) = std::nanf(""); }), StartsWith("node 1: "));
  EXPECT_THAT(fault([](auto& e) { e.node_features.values.pop_back(); }), HasSubstr("do not fit"));
  EXPECT_THAT(fault([](auto& e) { e.known = {0, 100}; }), StartsWith("node 1: "));
  EXPECT_THAT(fault([](auto& e) { e.labels = {0}; }), HasSubstr("1 label"));
}

}  // namespace
}  // namespace arcut::reading
