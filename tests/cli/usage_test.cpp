#include "shell.hpp"

namespace arcut {
namespace {

using Usage = Shell;

TEST_F(Usage, BadUsageEndsWithStatusTwo) {
  put("songs.csv", songs(20));
  const std::string train = "arcut train songs.csv --labels 5-8 -o m.json ";
  refused("arcut", 2, "start with a command: train, predict");
  refused("arcut trian songs.csv", 2, "start with a command");
  refused("arcut train songs.csv", 2, "--output is required; see arcut train --help");
  refused(train + "--colour red", 2, "--colour");
  refused(train + "--loss square", 2, "--loss takes one of arc, hinge, not \"square\"");
  for (const std::string wrong : {"0", "-1", "nan", "inf", "0,5", "1x"}) {
    refused(train + "--lambda " + wrong, 2, "--lambda takes a number from 1e-12 to 1e+12, not \"" + wrong);
  }
  refused(train + "--given 1", 2, "from 0 to below 1");
  refused("arcut train songs.csv --labels 5 -o --json", 2, "--output needs a value before --json");
  refused(train + "--threads 0", 2, "--threads takes a whole number from 1 to 1024");
  refused(train + "--seed -1", 2, "--seed takes a whole number");
  refused(train + "--lambda 1 --lambda 2", 2, "--lambda");
  refused(train + "--encoding klingon", 2, "\"klingon\" is not known");
  refused(train + "--features linear --gamma 1", 2, "--gamma needs kernel features");
  refused(train + "--edges vectors", 2, "needs --label-vectors");
  refused("arcut predict - -  <<< '{}' --complete --given-labels a", 2, "exclude each other");
  EXPECT_THAT(listing(), testing::ElementsAre("songs.csv"));
}

TEST_F(Usage, BadInputEndsWithStatusOneAndNoOutput) {
  put("ragged.csv", "x,y\n1,0\n2,1\n3,1,7,8\n4,0\n");
  put("damaged.json", "{\"format\": ");
  refused("arcut train absent.csv -o m.json", 1, "absent.csv: cannot read: No such file");
  refused("arcut train ragged.csv --labels y -o m.json", 1, "ragged.csv:4:");
  refused("arcut predict ragged.csv damaged.json", 1, "ragged.csv is not a model; name the model first");
  refused("arcut predict damaged.json ragged.csv -o out.csv", 1, "damaged.json:1:");
  EXPECT_THAT(listing(), testing::ElementsAre("damaged.json", "ragged.csv"));
}

TEST_F(Usage, PrintsItsVersion) {
  EXPECT_THAT(ok("arcut --version"), testing::MatchesRegex("arcut [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Usage, TheExamplesInHelpWork) {
  for (const char* name : {"songs.csv", "new-songs.csv", "more-songs.csv", "half-tagged.csv"})
    put(name, songs(30));
  put("graphs.json", noisy_graphs(2));
  put("chain.json", R"({"unary": [2, -1], "edges": [[0, 1, 1]]})");
  put("network.max", "p max 2 1\nn 1 s\nn 2 t\na 1 2 3\n");
  std::filesystem::create_directory("mulan");
  for (const std::string name :
       {"train", "predict", "eval", "cv", "inspect", "game", "cut", "maxflow", "compare", "table2", ""}) {
    const std::string help = ok("arcut " + name + " --help");
    const std::string heading = "Examples:\n";
    ASSERT_THAT(help, HasSubstr(heading)) << name;
    EXPECT_NE(ok(help.substr(help.find(heading) + heading.size())), "") << name;
  }
}

}  // namespace
}  // namespace arcut
