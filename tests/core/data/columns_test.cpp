#include "reading.hpp"

namespace arcut::reading {
namespace {

std::string with_labels(const Names& cells) {
  std::string text = "x,y\n";
  for (std::size_t i = 0; i < cells.size(); ++i) text += std::to_string(i) + ",\"" + cells[i] + "\"\n";
  return text;
}

TEST(Labels, TheYesOfAnyTwoNamesIsOne) {
  const std::vector<Names> pairs = {
      {"0", "1"}, {"-1", "+1"}, {"0.0", "1.000e+00"},    {"no", "yes"},   {"FALSE", "True"},
      {"N", "Y"}, {"2", "4"},   {"benign", "malignant"}, {"no", "maybe"}, {"9", "10"},
      {"-", "+"}};
  for (const Names& pair : pairs) {
    EXPECT_EQ(trained(with_labels({pair[1], pair[0], "", pair[1], "?"})).y,
              (Labelling{1, 0, kUnknown, 1, kUnknown}))
        << pair[1];
  }
}

TEST(Labels, SpellingsMayBeMixed) {
  EXPECT_EQ(trained(with_labels({"yes", "Y", "1", "no", "NO", "false"})).y, (Labelling{1, 1, 1, 0, 0, 0}));
  EXPECT_EQ(trained(with_labels({"Cat", "dog", "cat", "DOG"})).y, (Labelling{0, 1, 0, 1}));
}

TEST(Labels, AConstantKeepsItsValue) {
  EXPECT_EQ(trained(with_labels({"0", "0"})).y, (Labelling{0, 0}));
  EXPECT_EQ(trained(with_labels({"yes", "yes"})).y, (Labelling{1, 1}));
}

TEST(Labels, TicksHaveBlanksForNo) {
  EXPECT_EQ(trained(with_labels({"x", "", "x"})).y, (Labelling{1, 0, 1}));
  EXPECT_THAT(refusal(with_labels({"1", "", "1"})), HasSubstr("write 0 where the answer is no"));
}

TEST(Labels, OneColumnMayListTags) {
  const std::vector<Names> forms = {{"a,b", "b", "", "c, a", "?"},
                                    {"a;b", "b", "", "c;a", "?"},
                                    {"a|b", "b", "", "c|a", "?"},
                                    {"['a', 'b']", "['b']", "[]", "['c', 'a']", "?"}};
  for (const Names& cells : forms) {
    const Read read = trained(with_labels(cells));
    EXPECT_EQ(read.label_names(), (Names{"a", "b", "c"})) << cells[0];
    EXPECT_EQ(read.y, (Labelling{1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, -1, -1, -1})) << cells[0];
  }
  EXPECT_EQ(trained(with_labels({"sun sea", "sun", "sea"})).y, (Labelling{1, 1, 0, 1, 1, 0}));
  EXPECT_EQ(trained(with_labels({"1,2", "1", "2"})).y, (Labelling{1, 1, 1, 0, 0, 1}));
  EXPECT_EQ(trained(with_labels({"a;b", "b", "b"})).label_names(), (Names{"a", "b"}));
}

TEST(Labels, ManyClassesGiveALabelEach) {
  const Read read = trained(with_labels({"New York", "Oslo", "", "Rome"}));
  EXPECT_EQ(read.label_names(), (Names{"New York", "Oslo", "Rome"}));
  EXPECT_EQ(read.y, (Labelling{1, 0, 0, 0, 1, 0, -1, -1, -1, 0, 0, 1}));
}

TEST(Labels, ASlipDoesNotMakeAThirdClass) {
  EXPECT_THAT(refusal(with_labels({"yes", "no", "yes", "yse", "no"})),
              AllOf(StartsWith("t:5: "), HasSubstr("\"yse\"")));
}

TEST(Labels, ADashAmongClassesIsUnclear) {
  const std::string text = with_labels({"cat", "-", "dog", "-", "-"});
  EXPECT_THAT(refusal(text), AllOf(StartsWith("t:3: "), HasSubstr("--missing")));
  EXPECT_EQ(trained(text, {{"y"}}, {.missing = {"-"}}).y, (Labelling{0, -1, 1, -1, -1}));
}

TEST(Labels, MeasurementsAreRefused) {
  Names cells;
  for (int i = 0; i < 30; ++i) cells.push_back(std::to_string(i) + ".5");
  EXPECT_THAT(refusal(with_labels(cells)), HasSubstr("not classes"));
  EXPECT_THAT(refusal(with_labels({"", "?"})), HasSubstr("no values"));
}

TEST(ColumnChoice, TakesNamesNumbersAndRanges) {
  const std::string text = "x,Größe,ЦВЕТ,\"a,b\",is sick\n1,0,1,0,1\n2,1,0,1,0\n";
  const auto labels = [&](const Names& entries) { return trained(text, {entries}).label_names(); };
  EXPECT_EQ(labels({"IS_SICK, gro\u0308ße,цвет"}), (Names{"is sick", "Größe", "ЦВЕТ"}));
  EXPECT_EQ(labels({"a,b", "2"}), (Names{"a,b", "Größe"}));
  EXPECT_EQ(labels({"4-last,5"}), (Names{"a,b", "is sick"}));
  EXPECT_EQ(trained(text, {{"5"}, {"2-4"}}).schema.feature_names(), Names{"x"});
  EXPECT_THAT(refusal(text, {{"well"}}), AllOf(HasSubstr("\"well\""), HasSubstr("\"Größe\"")));
  EXPECT_THAT(refusal(text, {}), HasSubstr("--labels"));
  EXPECT_THAT(refusal(text, {{"1-5"}}), HasSubstr("no column is left"));
}

TEST(Features, WordsAreCategoriesAndTwoMakeOneFeature) {
  const Read read = trained(
      "city,member,y\nOslo,true,0\nCafé,false,1\n,?,0\noslo ,TRUE,1\nRome,false,1\nCafe\u0301,true,0\n");
  EXPECT_EQ(read.schema.feature_names(), (Names{"city=Café", "city=Oslo", "city=Rome", "member=true"}));
  EXPECT_EQ(read.x, (Numbers{0, 1, 0, 1, 1, 0, 0, 0, 0, 0, 0, kGap, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1}));
  EXPECT_THAT(read.notes, HasSubstr("\"oslo\""));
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
    text += n + ",K" + n + ",2024-01-0" + std::to_string(1 + i % 9) + ",call about " + n + ",," + n + "," +
            std::to_string(i % 2) + "\n";
  }
  return text;
}

TEST(Features, IdsDatesAndFreeTextAreLeftOutAndNamed) {
  for (const int rows : {8, 2000}) {
    const Read read = trained(customers(rows));
    EXPECT_EQ(read.schema.feature_names(), Names{"age"});
    EXPECT_THAT(read.notes,
                AllOf(HasSubstr("ids: \"customer_id\" and \"code\""), HasSubstr("dates: \"joined\""),
                      HasSubstr("free text: \"remark\""), HasSubstr("no values: \"nothing\"")));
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
  const Read read = trained(customers(600), {.labels = {"y"}, .categories = {"code"}});
  EXPECT_EQ(read.schema.width(), 601);
  EXPECT_TRUE(read.sparse);
}

TEST(Table, DescribesItsColumns) {
  const Table table = read_table(customers(8), "t");
  Names kinds;
  for (const Column& column : table.columns()) kinds.emplace_back(kind_name(column.kind));
  EXPECT_EQ(kinds, (Names{"id", "id", "date", "text", "empty", "number", "number"}));
  EXPECT_FALSE(table.columns()[5].two_valued);
  EXPECT_TRUE(table.columns()[6].two_valued);
  EXPECT_EQ(table.columns()[4].missing, 8);
  EXPECT_EQ(table.preview(2, 2), (std::vector<Names>{{"0", "K0"}, {"1", "K1"}}));
}

TEST(ClassData, NumbersAnyClassesAndMarksBlanks) {
  Notes notes;
  const ClassData data = class_data(
      read_table("x,kind,ok\n1,cat,yes\n2,,N\n3,ant,Y\n4,bee,\n5,Cat,yes\n", "t"), {{"kind,ok"}}, notes);
  EXPECT_EQ(dense(data.features), (Numbers{1, 2, 3, 4, 5}));
  EXPECT_EQ(data.targets.at(0).classes, (Names{"ant", "bee", "cat"}));
  EXPECT_EQ(data.targets.at(0).of_row, (std::vector{2, -1, 0, 1, 2}));
  EXPECT_EQ(data.targets.at(1).column, 2);
  EXPECT_EQ(data.targets.at(1).classes, (Names{"N", "yes"}));
  EXPECT_EQ(data.targets.at(1).of_row, (std::vector{1, 0, 1, -1, 1}));
}

}  // namespace
}  // namespace arcut::reading
