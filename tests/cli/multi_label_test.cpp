#include "shell.hpp"

namespace arcut {
namespace {

using MultiLabel = Shell;
using testing::ElementsAre;

const std::string kTrainAll = "arcut train songs.csv --labels 5-last -o model.json" + kQuick;

TEST_F(MultiLabel, TunesItselfAndSaysWhatItChose) {
  put("songs.csv", songs(60));
  put("more.csv", songs(80, 2));
  const std::string train = "arcut train songs.csv --labels happy,calm --ignore 7-8 -o model.json";
  EXPECT_THAT(ok(train),
              testing::ContainsRegex("Settings +--features (linear|kernel) --scaling [a-z-]+ --lambda "));
  const Json trained = json(train);
  EXPECT_EQ(trained["converged"], true);
  EXPECT_LE(trained["gap"], 1e-3);
  EXPECT_GT(trained["objective"], 0);
  EXPECT_GT(trained["lambda"], 0);
  EXPECT_EQ(json("arcut inspect model.json")["lambda"], trained["lambda"]);

  const Json scores = json("arcut eval model.json more.csv");
  EXPECT_EQ(scores["examples"], 80);
  EXPECT_LT(scores["hamming"], 0.12);
  EXPECT_GT(scores["constant_hamming"], 0.35);
  EXPECT_LE(scores["expected_hamming"].get<double>(), scores["bound"].get<double>() + 1e-9);
}

TEST_F(MultiLabel, TakesEachChoiceByHand) {
  put("songs.csv", songs(60));
  const Json trained = json(
      "arcut train songs.csv --labels 5-8 -o m.json --loss hinge --features kernel --scaling range "
      "--lambda 0.01 --gamma 0.5 --mu 0.25 --max-rank 20 --miss-cost 2 --given 0.25 --partners 2");
  const Json expected = {{"loss", "hinge"}, {"features", "kernel"}, {"scaling", "range"}, {"lambda", 0.01},
                         {"gamma", 0.5},    {"mu", 0.25},           {"miss_cost", 2},     {"given", 0.25}};
  for (const auto& entry : expected.items()) EXPECT_EQ(trained[entry.key()], entry.value()) << entry.key();
  EXPECT_LE(trained["rank"], 20);
}

TEST_F(MultiLabel, PredictsByColumnName) {
  train_on_songs();
  put("new.csv", "length,key,loudness,tempo\n0,0,-3,3\n0,0,3,3\n0,0,3,-3\n");
  ok("arcut predict model.json new.csv -o out.csv");
  EXPECT_THAT(lines_of(get("out.csv")), ElementsAre("happy,calm", "1,1", "1,0", "0,0"));
  EXPECT_EQ(ok("cat new.csv | arcut predict model.json -"), get("out.csv"));
  EXPECT_THAT(ok("arcut predict model.json more.csv --scores"), HasSubstr("0."));
  put("narrow.csv", "length,key,tempo\n0,0,3\n");
  refused("arcut predict model.json narrow.csv", 1, "loudness");
}

TEST_F(MultiLabel, ResultsDoNotDependOnThreads) {
  put("songs.csv", songs(60));
  ok("for n in 1 3; do arcut train songs.csv --labels 5-8 --threads $n -o $n.json; done");
  EXPECT_EQ(get("1.json"), get("3.json"));
}

TEST_F(MultiLabel, WarnsWhenTrainingHasNotConverged) {
  put("songs.csv", songs(60));
  const Outcome outcome = run(kTrainAll + " --max-passes 1 --quiet --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning: training has not converged"));
  EXPECT_EQ(Json::parse(outcome.out)["converged"], false);
  EXPECT_EQ(run(kTrainAll).err, "");
}

TEST_F(MultiLabel, ReadsAnswersOnlyWhenAskedToComplete) {
  put("songs.csv", songs(200));
  put("more.csv", songs(100, 2));
  ok(kTrainAll + " --given 0.5");
  EXPECT_EQ(ok("arcut predict model.json more.csv"),
            ok("cut -d, -f1-4 more.csv | arcut predict model.json -"));
  EXPECT_GT(json("arcut eval model.json more.csv")["labels"][3]["hamming"], 0.3);
  EXPECT_EQ(json("arcut eval model.json more.csv --given 0.5")["scored"], 200);
  const Json completed = json("arcut eval model.json more.csv --given-labels cheery");
  EXPECT_EQ(completed["labels"][2]["scored"], 0);
  EXPECT_LT(completed["labels"][3]["hamming"], 0.05);

  put("half.csv", "tempo,loudness,key,length,happy,calm,cheery,merry\n3,3,0,0,,1,1,\n3,3,0,0,,1,0,\n");
  EXPECT_THAT(lines_of(ok("arcut predict model.json half.csv --complete")),
              ElementsAre("happy,calm,cheery,merry", "1,1,1,1", "1,1,0,0"));
  EXPECT_EQ(lines_of(ok("arcut predict model.json half.csv --given-labels cheery"))[1], "1,0,1,1");
  refused("arcut eval model.json more.csv --given-labels sad", 1,
          "no label \"sad\"; its labels are happy, calm");
  refused("arcut eval model.json more.csv --given-labels happy,calm,cheery,merry", 1, "nothing to score");
  refused("cut -d, -f1-4 more.csv | arcut eval model.json -", 1, "none of the model's labels");

  const Json edge = json("arcut inspect model.json")["strongest_edges"][0];
  EXPECT_EQ(edge["a"], "cheery");
  EXPECT_EQ(edge["b"], "merry");
}

TEST_F(MultiLabel, NamesLabelsThatAreNeverPredictedAndMissCostFindsThem) {
  std::string csv = "x,rare\n";
  for (int r = 0; r < 80; ++r) csv += std::to_string(r % 2) + (r % 8 == 1 ? ",1\n" : ",0\n");
  put("rare.csv", csv);
  const std::string train = "arcut train rare.csv --labels rare -o m.json" + kQuick;
  ok(train);
  EXPECT_THAT(ok("arcut eval m.json rare.csv"), HasSubstr("Never predicted: rare."));
  ok(train + " --miss-cost 6");
  const Json scores = json("arcut eval m.json rare.csv");
  EXPECT_EQ(scores["never_predicted"], Json::array());
  EXPECT_EQ(scores["labels"][0]["recall"], 1);
}

TEST_F(MultiLabel, InspectNamesTheFeaturesThatMatter) {
  train_on_songs();
  const Json labels = json("arcut inspect model.json --top 1")["labels"];
  EXPECT_EQ(labels[0]["features"][0]["name"], "tempo");
  EXPECT_GT(labels[0]["features"][0]["weight"], 0);
  EXPECT_EQ(labels[1]["features"][0]["name"], "loudness");
  EXPECT_LT(labels[1]["features"][0]["weight"], 0);
  EXPECT_THAT(ok("arcut inspect model.json"), testing::ContainsRegex("calm +-[0-9.]+  loudness"));
}

TEST_F(MultiLabel, UsesLabelVectorsAndNamesLabelsWithout) {
  put("songs.csv", songs(60));
  put("glove.txt", "happy 1 0\ncheery 0.5 0.5\nmerry 0.5 0.6\n");
  const Outcome outcome = run(kTrainAll + " --label-vectors glove.txt --json");
  EXPECT_THAT(outcome.err, HasSubstr("glove.txt has no vector for 1 label: calm"));
  EXPECT_EQ(Json::parse(outcome.out)["edges"], "vectors");
}

TEST_F(MultiLabel, CrossValidatesEveryRowOnce) {
  put("songs.csv", songs(90));
  const std::string cv = "arcut cv songs.csv --labels 5,6 --ignore 7,8 --folds 3" + kQuick;
  const Json scores = json(cv);
  EXPECT_EQ(scores["examples"], 90);
  EXPECT_EQ(scores["folds"].size(), 3U);
  EXPECT_LT(scores["hamming"], 0.12);
  EXPECT_GT(scores["constant_hamming"], 0.35);
  EXPECT_THAT(ok(cv), HasSubstr("constant predictor"));
  refused("arcut cv songs.csv --labels 5,6 --folds 91", 1, "91");
}

TEST_F(MultiLabel, FindsMulanXmlBesideTheData) {
  const auto xml = [](const std::string& label) {
    return "<labels><label name=\"" + label + "\"/></labels>";
  };
  std::filesystem::create_directory("data");
  put("data/owl-train.arff",
      "@relation r\n@attribute x numeric\n@attribute a {0,1}\n@attribute b {0,1}\n@data\n1,1,0\n2,0,1\n");
  const auto label = [](const std::string& options) {
    ok("arcut train data/owl-train.arff -o m.json" + kQuick + options);
    return json("arcut inspect m.json")["labels"][0]["name"];
  };
  put("data/ow.xml", xml("b"));
  refused("arcut train data/owl-train.arff -o m.json", 1, "name the label columns with --labels");
  put("data/owl.xml", xml("a"));
  EXPECT_EQ(label(""), "a");
  EXPECT_EQ(label(" --labels data/ow.xml"), "b");
  refused("arcut train data/owl-train.arff -o data/owl.xml", 1, "would overwrite the input");
  put("data/owl-train.xml", xml("b"));
  EXPECT_EQ(label(""), "b");
}

TEST_F(MultiLabel, ReadsOtherEncodingsWhenTheyAreNamed) {
  put("utf8.csv", "größe;schön\n1,5;1\n-2,5;0\n3,5;1\n");
  const std::string options = " --labels schön" + kQuick;
  ok("arcut train utf8.csv -o utf8.json" + options);
  for (const std::string encoding : {"windows-1252", "UTF-16"}) {
    ok("iconv -f UTF-8 -t " + encoding + " utf8.csv > other.csv");
    refused("arcut train other.csv -o other.json" + options, 1, "--encoding");
    ok("arcut train other.csv -o other.json --encoding " + encoding + options);
    EXPECT_EQ(get("other.json"), get("utf8.json"));
  }
}

TEST_F(MultiLabel, PassesOnTheOptionsForReading) {
  put("clean.csv", "1.5,7,1\n,8,0\n-2.5,9,0\n3.5,7,1\n");
  put("odd.txt", "made on Monday\n1,5|7|1\nnone given|8|0\n-2,5|9|0\n3,5|7|1\n");
  const std::string options = " --labels last --categories 2 -o m.json" + kQuick;
  const Json clean = json("arcut train clean.csv" + options);
  EXPECT_EQ(clean["feature_count"], 4);
  EXPECT_EQ(json("arcut train odd.txt --format csv --skip 1 --separator '|' --decimal , --header no "
                 "--missing 'none given'" +
                 options),
            clean);
}

}  // namespace
}  // namespace arcut
