#include "reading.hpp"

namespace arcut::reading {
namespace {

TEST(ColumnChoice, TakesNamesNumbersAndRanges) {
  const std::string text = "x,Größe,ЦВЕТ,\"a,b\",is sick\n1,0,1,0,1\n2,1,0,1,0\n";
  const auto labels = [&](const Names& entries) { return trained(text, {entries}).label_names(); };
  EXPECT_EQ(labels({"IS_SICK, gro\u0308ße,цвет"}), (Names{"is sick", "Größe", "ЦВЕТ"}));
  EXPECT_EQ(labels({"a,b", "2"}), (Names{"a,b", "Größe"}));
  EXPECT_EQ(labels({"4-last,5"}), (Names{"a,b", "is sick"}));
  EXPECT_EQ(trained(text, {{"5"}, {"2-4"}}).schema.feature_names(), Names{"x"});
  EXPECT_THAT(refusal(text, {{"well"}}), AllOf(HasSubstr("\"well\""), HasSubstr("\"Größe\"")));
  EXPECT_THAT(refusal(text, {}), HasSubstr(option("labels")));
  EXPECT_THAT(refusal(text, {{"1-5"}}), HasSubstr("no column is left"));
}

TEST(Features, WordsAreCategoriesAndTwoMakeOneFeature) {
  const Read read =
      trained("city,member,y\nOslo,true,0\nCafé,false,1\noslo ,TRUE,1\nRome,false,1\nCafe\u0301,true,0\n");
  EXPECT_EQ(read.schema.feature_names(), (Names{"city=Café", "city=Oslo", "city=Rome", "member=true"}));
  EXPECT_EQ(read.x, (Numbers{0, 1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1}));
  EXPECT_THAT(read.warnings, HasSubstr("\"oslo\""));
}

TEST(ColumnChoice, KnowsTheCaseOfAnyLetter) {
  const std::string text = "x,Τύπος,Țară\n1,0,1\n2,1,0\n";
  EXPECT_EQ(trained(text, {{"ΤΎΠΟΣ,țară"}}).label_names(), (Names{"Τύπος", "Țară"}));
}

TEST(Features, AMissingCategoryIsOneOfItsOwn) {
  EXPECT_EQ(trained("region,y\nEU,0\nNA,1\nAS,0\nEU,0\n").x, (Numbers{0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1}));
  EXPECT_EQ(trained("smoker,y\nyes,1\n,0\nyes,1\n").x, (Numbers{1, 0, 1}));
  EXPECT_EQ(trained("state,y\nN,0\nF,1\nT,0\nN,1\n").schema.width(), 3);
}

TEST(Features, ARowCounterUnderAnyNameIsAnId) {
  std::string text = "nr,shuffled,gaps,price,y\n";
  for (int i = 0; i < 40; ++i) {
    for (const int value : {i + 1, i * 7 % 40, 500 + i * 3 / 2, i * i}) text += std::to_string(value) + ",";
    text += i < 20 ? "0\n" : "1\n";
  }
  EXPECT_EQ(trained(text).schema.feature_names(), Names{"price"});
  EXPECT_EQ(trained(text, {.labels = {"y"}, .numbers = {"nr"}}).schema.feature_names(),
            (Names{"nr", "price"}));
}

TEST(Features, ALargeOffsetCostsNoPrecision) {
  for (const char* text : {"t,y\n1700000001,0\n1700000004,1\n", "0 1:1700000001\n1 1:1700000004\n"}) {
    const Read read = trained(text, {{text[0] == 't' ? "y" : "labels"}});
    EXPECT_EQ(read.schema.origins, std::vector{1700000002.5});
    EXPECT_EQ(read.x, (Numbers{-1.5, 1.5}));
  }
}

TEST(Features, AnOriginComesFromTheWholeColumn) {
  const Read small = trained("x,y\n" + repeated("99999999,0\n", 40) + "0.25,0\n0.5,1\n0.75,1\n");
  EXPECT_EQ(small.x.back(), 0.75);
  const std::string times = "1700000001,0\n1700000002,1\n1700000003,1\n";
  const Read large = trained("x,y\n" + repeated("0,0\n", 40) + times);
  EXPECT_EQ(large.schema.origins.at(0) + large.x.back(), 1700000003);
  const Read sparse = trained("0 2:1\n0 1:1700000001\n1 1:1700000002\n1 1:1700000003\n", {{"labels"}});
  EXPECT_EQ(sparse.schema.origins.at(0) + sparse.x[6], 1700000003);
}

TEST(Features, RareCategoriesArePooledAndUnnamed) {
  const std::string rows = repeated("north,0\nsouth,1\n", 4) + "Ann,1\nBob,0\nBob,1\n";
  for (const std::string header :
       {"team,y\n", "@relation r\n@attribute team {Ann,Bob,north,south}\n@attribute y {0,1}\n@data\n"}) {
    const Read read = trained(header + rows);
    EXPECT_EQ(read.schema.features[0].categories, (Names{"north", "south", "(rare values)"}));
    EXPECT_EQ(Numbers(read.x.end() - 3, read.x.end()), (Numbers{0, 0, 1}));
    EXPECT_THAT(read.warnings, HasSubstr("\"Ann\" and \"Bob\""));
    EXPECT_EQ(matched("team\nAnn\nEve\n", read.schema).x, (Numbers{0, 0, 1, 0, 0, 1}));
    EXPECT_THAT(error_of([&] { matched("team\n" + repeated("N\nS\n", 3), read.schema); }),
                HasSubstr("no value"));
  }
}

TEST(Features, FullWidthLettersAreTheSameLetters) {
  const Read read = trained("city,y\nOslo,A\nＯｓｌｏ,Ａ\nOslo,A\nRome,B\nRome,Ｂ\nRome,B\n", {{"ｙ"}});
  EXPECT_EQ(read.x, (Numbers{0, 0, 0, 1, 1, 1}));
  EXPECT_EQ(read.y, (Labelling{0, 0, 0, 1, 1, 1}));
}

TEST(Features, OneColumnHasOneUnit) {
  EXPECT_THAT(refusal("a,y\n50%,0\n40,1\n"), AllOf(StartsWith("t:3: "), HasSubstr("\"%\"")));
  EXPECT_THAT(refusal("a,y\n$5,0\n4 €,1\n"), StartsWith("t:3: "));
}

TEST(Features, ShortCodesKeepTheirCase) {
  EXPECT_EQ(trained("g,y\nAA,0\nAa,1\naa,1\nAA,0\n").schema.width(), 3);
}

TEST(Features, AScaleOfNumbersAndWordsIsCategories) {
  EXPECT_EQ(trained("doors,y\n" + repeated("2,0\n4,1\nmore,1\n", 3)).schema.feature_names(),
            (Names{"doors=2", "doors=4", "doors=more"}));
}

std::string customers(int rows) {
  std::string text = "customer_id,code,joined,remark,nothing,age,y\n";
  for (int i = 0; i < rows; ++i) {
    const std::string n = std::to_string(i);
    text += n + ",K" + n + ",2024-01-0" + std::to_string(1 + i % 9) + ",call about " + n + ",," +
            std::to_string(i % 70) + "," + std::to_string(i % 2) + "\n";
  }
  return text;
}

TEST(Features, IdsDatesAndFreeTextAreLeftOutAndNamed) {
  for (const int rows : {8, 2000}) {
    const Read read = trained(customers(rows));
    EXPECT_EQ(read.schema.feature_names(), Names{"age"});
    for (const char* line : {"ids.*\"customer_id\" and \"code\"", "dates.*\"joined\"", "text.*\"remark\"",
                             "no values: \"nothing\""})
      EXPECT_THAT(read.warnings, testing::ContainsRegex(line));
  }
}

TEST(Features, ADateIsKnownInItsUsualForms) {
  for (const std::string date :
       {"31/01/202", "1/31/202", "31.01.202", "31 Jan 202", "2024-01-31T10:00:0", "4535"}) {
    EXPECT_EQ(read_table("start date,y\n" + date + "1,0\n" + date + "2,0\n" + date + "3,1\n", "t")
                  .columns()[0]
                  .kind,
              ColumnKind::kDate)
        << date;
  }
}

TEST(Features, ManyCategoriesOnRequestAreStoredSparse) {
  const std::string text = customers(600);
  const Read read = trained(text + repeated(text.substr(text.find('\n') + 1), 2),
                            {.labels = {"y"}, .categories = {"code"}});
  EXPECT_EQ(read.schema.width(), 601);
  EXPECT_TRUE(read.sparse);
}

TEST(Table, DescribesItsColumns) {
  const Table table = read_table(customers(8), "t");
  Names kinds;
  for (const Column& column : table.columns()) kinds.emplace_back(name_of(column.kind));
  EXPECT_EQ(kinds, (Names{"id", "id", "date", "text", "empty", "number", "number"}));
  EXPECT_FALSE(table.columns()[5].two_valued);
  EXPECT_TRUE(table.columns()[6].two_valued);
  EXPECT_EQ(table.columns()[4].missing, 8);
  EXPECT_EQ(table.preview(2, 2), (std::vector<Names>{{"0", "K0"}, {"1", "K1"}}));
}

TEST(Columns, ASparseRowCounterMayStartAtZero) {
  std::string text = "@attribute n real\n@attribute x real\n@attribute y {0,1}\n@data\n{1 2}\n";
  for (int n = 1; n < 40; ++n) text += "{0 " + std::to_string(n) + ",1 3,2 1}\n";
  EXPECT_EQ(trained(text).schema.feature_names(), Names{"x"});
}

}  // namespace
}  // namespace arcut::reading
