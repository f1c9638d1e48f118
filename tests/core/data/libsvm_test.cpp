#include "reading.hpp"

namespace arcut::reading {
namespace {

TEST(Libsvm, EveryWayOfWritingATableReadsTheSame) {
  const Names forms = {"1,2 1:0.5 3:2\n 2:1\n2\n", "0,1 0:0.5 2:2\n1:1\n1 \n",
                       "3 3 2\n0,1 0:0.5 2:2\n 1:1\n1\n", "3 3 2\n1,2 1:0.5 3:2\n 2:1\n2\n",
                       "# made by hand\r\n10, 9\t3:2 1:0.5 # one\r\n\r\n 2:1\r\n10"};
  for (const std::string& text : forms) {
    const Read read = trained(text, {});
    EXPECT_TRUE(read.sparse);
    EXPECT_EQ(read.x, (Numbers{0.5, 0, 2, 0, 1, 0, 0, 0, 0})) << text;
    EXPECT_EQ(read.y, (Labelling{1, 1, 0, 0, 0, 1})) << text;
  }
}

TEST(Libsvm, TheCountsKeepUnusedLabelsFeaturesAndEmptyRows) {
  const Read read = trained("2 4 3\n \n1 1:1\n", {});
  EXPECT_EQ(read.label_names(), (Names{"0", "1", "2"}));
  EXPECT_EQ(read.x, (Numbers{0, 0, 0, 0, 0, 1, 0, 0}));
}

TEST(Libsvm, PlusAndMinusOneAreOneLabel) {
  EXPECT_EQ(trained("+1 1:1\n-1 2:1\n", {}).y, (Labelling{1, 0}));
}

TEST(Libsvm, ANarrowerOrWiderTestFileDoesNotShiftColumns) {
  const Schema schema = trained("0,1 0:1 3:1\n2 1:1\n", {}).schema;
  const Read narrow = matched("0 2:7\n", schema);
  EXPECT_EQ(narrow.x, (Numbers{0, 0, 7, 0}));
  EXPECT_EQ(narrow.y, (Labelling{1, 0, 0}));
  const Read wide = matched("1 1:5 4:9\n", schema);
  EXPECT_EQ(wide.x, (Numbers{0, 5, 0, 0}));
  EXPECT_THAT(wide.warnings, HasSubstr("never saw"));
  EXPECT_THAT(error_of([] { matched("1 1:5\n", trained("a,y\n1,0\n2,1\n").schema); }),
              HasSubstr("lacks: \"a\""));
}

TEST(Libsvm, OneLabelARowIsAClass) {
  EXPECT_EQ(trained("1 1:1\n2 2:1\n3 1:2\n", {}).schema.targets.at(0).kind, TargetKind::kClasses);
}

TEST(Libsvm, KeepsRowsOfZerosAndSkipsQueries) {
  EXPECT_EQ(trained("0,1 1:1\n \n1 1:2\n", {}).y, (Labelling{1, 1, 0, 0, 0, 1}));
  EXPECT_EQ(trained("0 qid:7 1:3\n1 qid:7 1:4\n", {}).x, (Numbers{3, 4}));
}

TEST(Libsvm, HashedIndicesCostOnlyWhatIsStored) {
  const Read read = trained("0 1:3 1999999:4\n1 500:5\n", {});
  EXPECT_EQ(read.schema.feature_names(), (Names{"x1", "x500", "x1999999"}));
  EXPECT_EQ(matched("0 1:7 1999999:8\n", read.schema).x, (Numbers{7, 0, 8}));
}

TEST(Libsvm, TimesOfDayDoNotMakeACsvFileLibsvm) {
  EXPECT_EQ(read_table("1,2024-01-01 12:30\n2,2024-01-02 13:30\n", "t").format(), TableFormat::kCsv);
}

TEST(Libsvm, FaultsNameTheLineAndTheCause) {
  expect_faults({{"1 1:1\n2 1:1 3:", "t:2: ", "index:value"},
                 {"1 1:1\n2 -1:1\n", "t:2: ", "index:value"},
                 {"1 1:1\n2 1:inf\n", "t:2: ", "not a finite number"},
                 {"1 1:1\n2 1:1 1:2\n", "t:2: ", "twice"},
                 {"1 1:1\n0.5 1:1\n", "t:2: ", "whole numbers"},
                 {"1 99999999999999999999:1\n", "t:1: ", "too many columns"},
                 {"2000000000 5 5\n1 1:1\n", "t:1: ", "too many rows"},
                 {"1 5 2000000000\n1 1:1\n", "t:1: ", "too many labels"},
                 {"3 5 5\n1 1:1\n", "t: ", "declares 3 rows"},
                 {"1 5 5\n1 6:1\n", "t:2: ", "out of the range"},
                 {"1 5 5\n6 1:1\n", "t:2: ", "out of the range"}},
                [](const std::string& text) { trained(text, {}); });
}

}  // namespace
}  // namespace arcut::reading
