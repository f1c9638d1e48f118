#include "shell.hpp"

namespace arcut {
namespace {

using Fill = Shell;

// Three kinds of fruit by weight, and ripeness by hue. Every third row lacks its labels.
std::string fruit(bool whole) {
  std::string csv = "id;weight;hue;fruit;ripe\r\n";
  for (int row = 0; row < 60; ++row) {
    const int kind = row / 3 % 3;
    const int ripe = row / 9 % 2;
    csv += "\"n" + std::to_string(row) + "\";" + std::to_string(100 * kind + row % 7) + ",50;" +
           std::to_string(40 * ripe + row % 5) + ";";
    const std::string labels =
        std::array{"plum", "pêche", "melon"}[kind] + std::string(ripe == 1 ? ";yes" : ";no");
    csv += (whole || row % 3 != 0 ? labels : ";") + "\r\n";
  }
  return csv;
}

TEST_F(Fill, ChangesOnlyTheBlankCells) {
  put("fruit.csv", fruit(false));
  const Json report = json("arcut fill fruit.csv --labels fruit,ripe --ignore id -o filled.csv");
  EXPECT_EQ(get("filled.csv"), fruit(true));
  EXPECT_EQ(report["filled"], 40);
  EXPECT_EQ(report["columns"][0]["validation_error"], 0);
  EXPECT_GT(report["columns"][0]["constant_error"], 0.5);
  EXPECT_EQ(ok("arcut fill fruit.csv --labels fruit,ripe --graph complete --threads 1"), fruit(true));

  const auto lines = lines_of(ok("arcut fill fruit.csv --labels fruit --ignore ripe --scores"));
  EXPECT_THAT(lines[0], HasSubstr("ripe;fruit_score;fruit_filled"));
  EXPECT_THAT(lines[1], testing::ContainsRegex("plum;;(1|0,[0-9]+);1"));
  EXPECT_THAT(lines[2], HasSubstr("plum;no;;0"));
}

TEST_F(Fill, SavesAModelForNewRows) {
  put("fruit.csv", fruit(false));
  put("whole.csv", fruit(true));
  put("new.csv", "hue,weight\n41,203\n2,4\n");
  ok("arcut fill fruit.csv --labels fruit,ripe -o filled.csv --save-model m.json");
  EXPECT_EQ(ok("arcut predict m.json new.csv"), "fruit,ripe\nmelon,yes\nplum,no\n");
  const Json scored = json("arcut eval m.json whole.csv");
  EXPECT_EQ(scored["scored"], 120);
  EXPECT_EQ(scored["hamming"], 0);
  EXPECT_GT(scored["constant_hamming"], 0.5);
  EXPECT_EQ(Json::parse(get("m.json"))["kind"], "multi-label");
  refused("arcut eval m.json new.csv", 1, "none of the model's labels");
}

TEST_F(Fill, AppendsProbabilitiesUnderNamesThatAreFree) {
  put("fruit.csv", fruit(false));
  const auto lines =
      lines_of(ok("sed '1s/id/ripe=yes/' fruit.csv | arcut fill - --labels 4,5 --probabilities"));
  EXPECT_THAT(lines[0], HasSubstr(";ripe;fruit=melon;fruit=plum;fruit=pêche;ripe=yes_probability"));
  EXPECT_THAT(lines[1], testing::ContainsRegex("plum;no;0,0[0-9]*;0,9[0-9]*;0,0[0-9]*;0,0"));
  EXPECT_THAT(lines[2], HasSubstr("plum;no;0;1;0;0"));
}

TEST_F(Fill, FollowsLinksHoweverTheyAreWritten) {
  put("people.csv", "id,side\n1,red\n2,\n3,\n4,blue\n01,\n");
  const std::string command = "arcut fill people.csv --labels side --id id --links links.csv";
  const std::string filled = "id,side\n1,red\n2,red\n3,blue\n4,blue\n01,blue\n";
  for (const char* links :
       {"1,2\n3,4\n01,4\n", "from\tto\n1\t2\n3\t4\n4\t3\n01\t4\n2\t2\n", "1 2\n3 4\n01 4\n",
        "1,,2,\n3,,4,\n01,,4,\n", "a;b;weight\n1;2;2,5\n2;4;0,1\n3;4;1\n01;4;1\n"}) {
    put("links.csv", links);
    EXPECT_EQ(ok(command), filled) << links;
  }
  put("links.csv", "1,2\n3,4\n01,4\n3,9\n");
  EXPECT_THAT(run(command).err, HasSubstr("Left out 1 link with an id that is not in column \"id\""));
  put("links.csv", "1,2,1\n3,4,-1\n");
  refused(command, 1, "0 or more, not \"-1\"");
  put("links.csv", "a,b\nc,d\n");
  refused(command, 1, "no link joins");
  put("people.csv", "id,side\n1,red\n1,blue\n");
  refused(command, 1, "an earlier row has the id");
  refused("arcut fill people.csv --labels side --links links.csv", 2, "--id");
}

TEST_F(Fill, WritesTagsAsTheColumnListsThem) {
  const auto table = [](bool whole) {
    std::string csv = "x,tags\n";
    for (int row = 0; row < 36; ++row) {
      const std::string tags = std::array{"['all']", "\"['all', 'b']\"", "\"['all', 'b', 'c']\""}[row % 3];
      csv += std::to_string(100 * (row % 3) + row % 5) + "," + (whole || row % 2 == 0 ? tags : "") + "\n";
    }
    return csv;
  };
  put("tags.csv", table(false));
  EXPECT_EQ(ok("arcut fill tags.csv --labels tags --save-model m.json"), table(true));
  EXPECT_EQ(ok("printf 'x\\n101\\n' | arcut predict m.json -"), "all,b,c\n1,1,0\n");
}

TEST_F(Fill, WarnsOrRefusesWhenLabelsAreTooFew) {
  put("few.csv", "x,y\n1,a\n2,\n8,\n9,b\n");
  put("one.csv", "x,y\n1,a\n2,\n8,\n9,a\n");
  const Outcome outcome = run("arcut fill few.csv --labels y");
  EXPECT_EQ(outcome.out, "x,y\n1,a\n2,a\n8,b\n9,b\n");
  EXPECT_THAT(outcome.err, HasSubstr("too few labels"));
  refused("arcut fill one.csv --labels y", 1, "class");
  refused("arcut fill few.csv", 2, "--labels");
  EXPECT_NE(run("arcut fill few.csv --labels y -o few.csv").status, 0);
  EXPECT_EQ(get("few.csv"), "x,y\n1,a\n2,\n8,\n9,b\n");
}

TEST_F(Fill, TableOneBeatsTheConstantPredictor) {
  ok("head -101 " ARCUT_SOURCE_FOLDER "/datasets/bundled/wisconsin.csv > wisconsin.csv");
  const Json sets = json("arcut table1 . --splits 2")["sets"];
  EXPECT_EQ(sets[0]["run"], false);
  const Json& wisconsin = sets[1];
  EXPECT_EQ(wisconsin["train"], 73);
  EXPECT_EQ(wisconsin["arc_hamming"]["paper"], 0.1);
  for (const char* key : {"arc_hamming", "ssvm_hamming", "fill_hamming", "mincut_hamming"}) {
    EXPECT_LT(wisconsin[key]["mean"], wisconsin["constant_hamming"]["mean"]) << key;
  }
  EXPECT_LT(wisconsin["arc_train_value"]["mean"], wisconsin["ssvm_train_hinge"]["mean"]);
}

}  // namespace
}  // namespace arcut
