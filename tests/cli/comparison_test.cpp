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

TEST_F(Comparison, RefusesBlankLabels) {
  put("songs.csv", songs(20) + "1,1,1,1,,0,0,0\n");
  refused("arcut compare songs.csv --labels 5-8", 1, "need every label");
}

}  // namespace
}  // namespace arcut
