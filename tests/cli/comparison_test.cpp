#include <cmath>

#include "shell.hpp"

namespace arcut {
namespace {

using Comparison = Shell;

std::string as_arff(const std::string& csv) {
  return "@relation songs\n@attribute tempo real\n@attribute loudness real\n@attribute key real\n@attribute "
         "length real\n"
         "@attribute happy {0,1}\n@attribute calm {0,1}\n@attribute cheery {0,1}\n@attribute merry "
         "{0,1}\n@data" +
         csv.substr(csv.find('\n'));
}

TEST_F(Comparison, Table2RunsTheSetsThatArePresent) {
  put("flags-train.arff", as_arff(songs(70)));
  put("flags-test.arff", as_arff(songs(30, 2)));
  put("flags.xml", R"(<labels><label name="happy"/><label name="calm"/></labels>)");
  const Json sets = json("arcut table2 . --folds 2")["sets"];
  ASSERT_EQ(sets.size(), 9U);
  for (const Json& set : sets) EXPECT_EQ(set["run"], set["name"] == "flags");

  const Json& flags = sets[5];
  EXPECT_EQ(flags["examples"], 100);
  EXPECT_EQ(flags["methods"].size(), 7U);
  EXPECT_EQ(flags["methods"]["arc"]["paper"], 0.212);
  for (const char* method :
       {"binary-relevance", "ml-knn", "rank-svm", "structured-svm", "arc-no-edges", "arc"}) {
    EXPECT_LT(flags["methods"][method]["hamming"], flags["methods"]["constant"]["hamming"]) << method;
  }
  EXPECT_GE(flags["double_oracle"]["cuts"], 1);
  EXPECT_EQ(flags["double_oracle"]["games"], 100);
  EXPECT_THAT(ok("arcut table2 . --methods constant"), HasSubstr("bookmarks: not run"));
  refused("arcut table2 . --sets flag", 2, "--sets takes one of bibtex");
}

TEST_F(Comparison, AgreesWithEvalOnATestFile) {
  put("songs.csv", songs(50));
  put("more.csv", songs(40, 2));
  ok("arcut train songs.csv --labels 5-8 -o model.json");
  const Json scores = json("arcut eval model.json more.csv");
  const Json methods =
      json("arcut compare songs.csv --labels 5-8 --test more.csv --methods constant,arc")["methods"];
  EXPECT_NEAR(methods["arc"]["hamming"], scores["hamming"], 1e-12);
  EXPECT_NEAR(methods["constant"]["hamming"], scores["constant_hamming"], 1e-12);
}

TEST_F(Comparison, AgreesWithEvalOnGivenLabels) {
  put("songs.csv", songs(50));
  put("more.csv", songs(40, 2));
  ok("arcut train songs.csv --labels 5-8 --given 0.5 -o model.json");
  const Json scores = json("arcut eval model.json more.csv --given 0.5");
  const Json methods = json(
      "arcut compare songs.csv --labels 5-8 --test more.csv --given 0.5 --methods constant,arc")["methods"];
  EXPECT_NEAR(methods["arc"]["hamming"], scores["hamming"], 1e-12);
  EXPECT_NEAR(methods["constant"]["hamming"], scores["constant_hamming"], 1e-12);
}

std::string sizes(int rows) {
  const std::array<std::string, 4> names{"small", "medium", "large", "large"};
  std::string csv = "length,size\n";
  for (int row = 0; row < rows; ++row)
    csv += std::to_string(std::min(row % 4, 2) + 0.001 * row) + "," + names.at(row % 4) + "\n";
  return csv;
}

TEST_F(Comparison, ScoresAClassColumnByItsWrongAnswers) {
  put("sizes.csv", sizes(80));
  put("more.csv", sizes(20));
  const Json methods = json("arcut compare sizes.csv --labels size --test more.csv")["methods"];
  for (const char* method : {"ml-knn", "arc"}) EXPECT_EQ(methods[method]["error"], 0) << method;
  for (const Json& method : methods) EXPECT_NEAR(method["hamming"], method["error"], 1e-12);

  // Ten differences are 1 and ten are 0.
  EXPECT_EQ(methods["constant"]["error"], 0.5);
  EXPECT_EQ(methods["constant"]["difference"], 0.5);
  EXPECT_NEAR(methods["constant"]["standard_error"], 0.5 / std::sqrt(19), 1e-12);
  EXPECT_THAT(ok("arcut compare sizes.csv --labels size --test more.csv --methods constant,arc"),
              HasSubstr("+0.5000 ± 0.1147"));

  const Json flipped = json("arcut compare sizes.csv --labels size --test more.csv --flip 0.2")["methods"];
  EXPECT_EQ(flipped.size(), methods.size() + 1);
  EXPECT_EQ(flipped["constant"]["error"], 0.5);
}

TEST_F(Comparison, ShowsWhereTheLossMattersOnGraphs) {
  put("train.json", noisy_graphs(24));
  put("test.json", noisy_graphs(12, 2));
  ok("arcut train train.json -o model.json");
  const Json scores = json("arcut eval model.json test.json");
  const Json clean = json("arcut compare train.json --test test.json")["methods"];
  EXPECT_EQ(clean.size(), 4U);
  EXPECT_NEAR(clean["arc"]["hamming"], scores["hamming"], 1e-12);
  EXPECT_NEAR(clean["constant"]["hamming"], scores["constant_hamming"], 1e-12);

  const Json flipped = json("arcut compare train.json --test test.json --flip 0.2")["methods"];
  EXPECT_NEAR(flipped["arc"]["label_noise"], 0.2, 0.03);
  for (const char* method : {"structured-svm", "arc-plain"})
    EXPECT_GT(flipped[method]["difference"], 3 * flipped[method]["standard_error"].get<double>()) << method;

  const Json given = json("arcut compare train.json --test test.json --given 0.8 --methods arc")["methods"];
  EXPECT_LT(given["arc"]["hamming"], clean["arc"]["hamming"]);
  EXPECT_EQ(json("arcut compare train.json --folds 3 --methods arc")["methods"]["arc"]["folds"].size(), 3U);
  refused("arcut compare train.json --methods ml-knn", 2, "ml-knn applies to tables");
  refused("arcut compare train.json --flip 0.5", 2, "--flip");
}

TEST_F(Comparison, RefusesBlankLabels) {
  put("songs.csv", songs(20) + "1,1,1,1,,0,0,0\n");
  refused("arcut compare songs.csv --labels 5-8", 1, "need every label");
}

}  // namespace
}  // namespace arcut
