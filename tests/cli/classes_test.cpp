#include "shell.hpp"

namespace arcut {
namespace {

using Classes = Shell;

std::string patients() {
  std::string csv = "id,dose,ward,survived\n";
  for (int row = 0; row < 90; ++row) {
    const int ward = row % 3;
    csv += "p" + std::to_string(row) + "," + std::to_string(10 * ward + row % 4) + "," +
           std::array{"north", "NA", "south"}[ward] + (ward == 2 ? ",died\n" : ",alive\n");
  }
  return csv;
}

// The outcome is a coin toss for each patient, which only the patient's own other visits give away.
TEST_F(Classes, TheRowsOfAGroupShareAFold) {
  std::string csv = "patient,dose,outcome\n";
  for (int row = 0; row < 160; ++row) {
    const int patient = row % 40;
    csv += (row < 80 ? "Pat" : "pat") + std::to_string(patient) + "," +
           std::to_string(patient + 0.001 * row) + (patient * patient % 7 % 2 == 0 ? ",ill\n" : ",well\n");
  }
  put("visits.csv", csv);
  const std::string options = " visits.csv --labels outcome --scaling range --gamma 256 --lambda 1e-5";
  EXPECT_LT(json("arcut cv" + options + " --ignore patient")["error"], 0.15);
  EXPECT_GT(json("arcut cv" + options + " --groups patient")["error"], 0.3);
  EXPECT_EQ(json("arcut train" + options + " --groups patient -o m.json")["feature_count"], 1);
  refused("arcut cv visits.csv --labels outcome --groups outcome", 1, "a label column");
  refused("arcut cv visits.csv --labels outcome --groups patient,dose", 1, "takes one column");
}

TEST_F(Classes, ThePrintedSettingsTrainTheSameModel) {
  put("p.csv", patients());
  const std::string train = "arcut train p.csv --labels survived --ignore ward ";
  const std::string report = ok(train + "-o tuned.json");
  const std::size_t start = report.find("--features");
  ok(train + report.substr(start, report.find('\n', start) - start) + " -o again.json");
  EXPECT_EQ(ok("cat again.json"), ok("cat tuned.json"));
}

TEST_F(Classes, EachRowGetsOneClassByName) {
  put("p.csv", patients());
  put("new.csv", "id,dose\n=7,21\nb,11\n");
  ok("arcut train p.csv --labels ward --ignore survived --literal NA -o m.json");
  EXPECT_EQ(ok("arcut predict m.json new.csv --keep id"), "id,ward\n'=7,south\nb,NA\n");
  EXPECT_THAT(ok("arcut eval m.json p.csv"),
              testing::AllOf(
                  testing::StartsWith("ward: wrong on 0.0000 of 90; the commonest class is wrong on 0.6667"),
                  testing::ContainsRegex("north +0 +30 +0")));
  const Json validated = json("arcut cv p.csv --labels ward --ignore survived --literal NA");
  EXPECT_EQ(validated["error"], 0);
  EXPECT_GT(validated["constant_error"], 0.6);
  EXPECT_EQ(validated["targets"][0]["confusion"][2], Json({0, 0, 30}));
}

TEST_F(Classes, ProbabilitiesHaveAColumnForEachClass) {
  put("p.csv", patients());
  put("new.csv", "dose\n21\n");
  ok("arcut train p.csv --labels ward,survived --literal NA -o m.json");
  const std::vector<std::string> lines = lines_of(ok("arcut predict m.json new.csv --probabilities"));
  EXPECT_EQ(lines.at(0), "ward=NA,ward=north,ward=south,survived");
  EXPECT_THAT(lines.at(1), testing::ContainsRegex(",0\\.9[0-9]*,0\\.9[0-9]*$"));
  EXPECT_LT(json("arcut eval m.json p.csv")["brier"], 0.02);
  refused("arcut predict m.json new.csv --probabilities --scores", 2, "exclude each other");
  ok("arcut train p.csv --labels survived --probabilities no -o fixed.json" + kQuick);
  refused("arcut predict fixed.json p.csv --probabilities", 1, "without probabilities");
}

TEST_F(Classes, DoubtsNameTheRowWithTheWrongLabel) {
  put("p.csv", patients() + "p90,21,north,died\n");
  const Json doubts = json("arcut train p.csv --labels ward --literal NA --doubts 5 -o m.json")["doubts"];
  ASSERT_EQ(doubts.size(), 1);
  EXPECT_EQ(doubts[0]["row"], 91);
  EXPECT_THAT(ok("arcut eval m.json p.csv --doubts 5"), testing::ContainsRegex("91 +ward +north +south"));
}

TEST_F(Classes, DoubtsNameAGraphsExampleAndNode) {
  put("g.json", R"([{"node_features": [[1], [2], [-1], [-2]], "labels": [1, 1, 0, 0]}])");
  put("check.json",
      R"([{"node_features": [[2]], "labels": [1]}, {"node_features": [[1], [-2]], "labels": [1, 1]}])");
  ok("arcut train g.json -o m.json");
  const Json doubts = json("arcut eval m.json check.json --doubts 3")["doubts"];
  ASSERT_EQ(doubts.size(), 1);
  EXPECT_EQ(doubts[0]["example"], 1);
  EXPECT_EQ(doubts[0]["node"], 1);
}

TEST_F(Classes, ReportsNameThePositiveClass) {
  put("p.csv", patients());
  ok("arcut train p.csv --labels survived --positive alive -o m.json" + kQuick);
  EXPECT_EQ(lines_of(ok("arcut predict m.json p.csv")).at(3), "died");
  EXPECT_EQ(json("arcut eval m.json p.csv")["labels"][0]["positives"], 60);
  EXPECT_THAT(ok("arcut eval m.json p.csv"), HasSubstr("survived=alive"));
  EXPECT_THAT(ok("arcut inspect m.json"), HasSubstr("survived=alive"));
}

TEST_F(Classes, QuietHidesNoWarningAndOptionsAreSpelledAsFlags) {
  put("p.csv", patients());
  const std::string said = run("arcut train p.csv --labels ward -q -o m.json" + kQuick).err;
  EXPECT_THAT(said, testing::AllOf(HasSubstr("--literal NA makes it a class"), HasSubstr("30 rows"),
                                   Not(HasSubstr("note"))));
}

TEST_F(Classes, LabelXmlOverrulesMekaAndTakesTheEncoding) {
  put("d.arff", "@relation 'r: -C 1'\n@attribute a {0,1}\n@attribute caf\xE9 {0,1}\n@data\n0,1\n1,0\n");
  for (const char* name : {"caf\xE9", "café"}) {
    put("d.xml", std::string("<labels><label name='") + name + "'/></labels>");
    const Json trained = json("arcut train d.arff --encoding windows-1252 -o m.json");
    EXPECT_EQ(trained["targets"][0]["name"], "café");
    EXPECT_EQ(trained["feature_count"], 1);
  }
}

}  // namespace
}  // namespace arcut
