#include "arcut/limits.hpp"
#include "reading.hpp"

namespace arcut::reading {
namespace {

std::string with_labels(const Names& cells) {
  std::string text = "x,y\n";
  for (std::size_t i = 0; i < cells.size(); ++i) text += std::to_string(i % 7) + ",\"" + cells[i] + "\"\n";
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
  EXPECT_THAT(refusal(text), AllOf(StartsWith("t:3: "), HasSubstr(option("missing"))));
  EXPECT_EQ(trained(text, {{"y"}}, {.missing = {"-"}}).y, (Labelling{0, -1, 1, -1, -1}));
}

TEST(Labels, MeasurementsAreRefused) {
  Names cells;
  for (int i = 0; i < 30; ++i) cells.push_back(std::to_string(i) + ".5");
  EXPECT_THAT(refusal(with_labels(cells)), HasSubstr("not classes"));
  EXPECT_THAT(refusal(with_labels({"", "?"})), HasSubstr("no values"));
}

TEST(ClassData, NumbersAnyClassesAndMarksBlanks) {
  Notes notes;
  const ClassData data = class_data(
      read_table("x,kind,ok\n1,cat,yes\n2,,N\n3,ant,Y\n4,bee,\n5,Cat,yes\n", "t"), {{"kind,ok"}}, notes);
  EXPECT_EQ(dense(data.features), (Numbers{1, 2, 3, 4, 5}));
  EXPECT_EQ(data.targets.at(0).target.classes, (Names{"ant", "bee", "cat"}));
  EXPECT_EQ(classes_of(data.schema.targets, data.labels).at(0), (std::vector{2, -1, 0, 1, 2}));
  EXPECT_EQ(data.targets.at(1).column, 2);
  EXPECT_EQ(data.targets.at(1).blank_rows, std::vector<std::size_t>{3});
  EXPECT_EQ(data.targets.at(1).target.classes, (Names{"N", "yes"}));
  EXPECT_EQ(classes_of(data.schema.targets, data.labels).at(1), (std::vector{1, 0, 1, -1, 1}));
}

Target target_in(const std::string& text, const ColumnChoice& choice = {{"y"}},
                 const ReadOptions& options = {}) {
  return trained(text, choice, options).schema.targets.at(0);
}

TEST(Labels, ClassNamesAreNeitherSplitNorMerged) {
  const std::vector<Names> columns = {{"bad", "good", "very bad", "very good"},
                                      {"agree", "disagree", "neither agree nor disagree", "strongly agree"},
                                      {"Lyon, France", "Paris, France", "Singapore"},
                                      {"(0,10]", "(10,20]", "[-5,0]"},
                                      {"[0, 10)", "[10, 20)", "[20, 30)"},
                                      {"AABB", "AaBb", "aabb"},
                                      {"absent", "no", "yes"},
                                      {"F", "N", "T"},
                                      {"01", "1", "2"}};
  for (const Names& classes : columns) {
    Names cells;
    for (int copy = 0; copy < 4; ++copy) cells.insert(cells.end(), classes.begin(), classes.end());
    const Target target = target_in(with_labels(cells));
    EXPECT_EQ(target.kind, TargetKind::kClasses) << classes[0];
    EXPECT_EQ(target.classes, classes);
  }
  EXPECT_EQ(target_in(with_labels({"AABB", "aabb"})).classes, (Names{"AABB", "aabb"}));
  EXPECT_THAT(refusal(with_labels({"cat", "cat"})), HasSubstr("only one class"));
}

TEST(Labels, ListsAreReadAsProgramsWriteThem) {
  const std::vector<Names> forms = {{"('p', 'q')", "('q',)", "()"},
                                    {"['p' 'q']", "['q']", "[]"},
                                    {"{'p', 'q'}", "{'q'}", "set()"},
                                    {R"(c(""p"", ""q""))", "q", "character(0)"},
                                    {R"([""p"",""q""])", R"([""q""])", "[]"}};
  for (const Names& cells : forms) {
    const Read read = trained(with_labels(cells));
    EXPECT_EQ(read.label_names(), (Names{"p", "q"})) << cells[0];
    EXPECT_EQ(read.y, (Labelling{1, 1, 0, 1, 0, 0})) << cells[0];
  }
  EXPECT_EQ(target_in(with_labels({"['a, b', 'c']", "['c']"})).classes, (Names{"a, b", "c"}));
  for (const Names& flags : {Names{"[0, 1, 0]", "[1, 0, 0]"}, Names{"[0. 1. 0.]", "[1. 0. 0.]"}})
    EXPECT_THAT(refusal(with_labels(flags)), AllOf(StartsWith("t:2: "), HasSubstr("flags")));
}

TEST(Labels, TheUserMaySayWhetherCellsAreLists) {
  EXPECT_EQ(target_in(with_labels({"red wine", "red"}), {.labels = {"y"}, .tags = {"y"}}).classes,
            (Names{"red", "wine"}));
  EXPECT_EQ(target_in(with_labels({"a;b", "a", "b"}), {.labels = {"y"}, .categories = {"y"}}).kind,
            TargetKind::kClasses);
}

TEST(Labels, NaIsAClassBesideBlanksInQuotesOrOnRequest) {
  const Names regions = {"APAC", "EU", "NA"};
  EXPECT_EQ(target_in("x,y\n1,EU\n2,NA\n3,APAC\n4,\n").classes, regions);
  const Read from_r = trained("x,y\n1,\"EU\"\n2,\"NA\"\n3,NA\n");
  EXPECT_EQ(from_r.y, (Labelling{0, 1, kUnknown}));

  const std::string unclear = "x,y\n1,EU\n2,NA\n3,APAC\n";
  EXPECT_EQ(trained(unclear).y, (Labelling{1, kUnknown, 0}));
  EXPECT_THAT(trained(unclear).warnings, HasSubstr(option("literal") + " set to NA"));
  const Read told = trained(unclear, {{"y"}}, {.literal = {"NA"}});
  EXPECT_EQ(told.schema.targets[0].classes, regions);
  EXPECT_EQ(matched("x,y\n1,NA\n", told.schema).y, (Labelling{0, 0, 1}));
  EXPECT_EQ(trained("x,y\n1,0\n2,NA\n3,\n4,1\n").y, (Labelling{0, kUnknown, kUnknown, 1}));
}

TEST(Labels, ThePositiveClassIsNamedAndCanBeChosen) {
  const std::string text = with_labels({"alive", "died", "alive"});
  EXPECT_THAT(trained(text).notes, HasSubstr("y=died"));
  EXPECT_EQ(trained(text, {.labels = {"y"}, .positive = {"alive"}}).y, (Labelling{1, 0, 1}));
  EXPECT_THAT(refusal(text, {.labels = {"y"}, .positive = {"well"}}), HasSubstr("\"alive\" and \"died\""));
  const Read quoted = trained(with_labels({"'1'", "'-1'", "'-1'"}));
  EXPECT_EQ(quoted.y, (Labelling{1, 0, 0}));
  EXPECT_EQ(quoted.schema.targets[0].classes, (Names{"-1", "1"}));
}

TEST(Labels, TooManyClassesAreRefused) {
  Names cells;
  for (std::size_t i = 0; i < 3 * (kMaxCategories + 1); ++i) cells.push_back("c" + std::to_string(i / 3));
  EXPECT_THAT(refusal(with_labels(cells)), HasSubstr("the limit is 10000"));
}

TEST(ClassData, AsksAboutEachTagAndWarnsOfNothingToFill) {
  Notes notes;
  const ClassData data = class_data(read_table(with_labels({"a;b", "", "b"}), "t"), {{"y"}}, notes);
  EXPECT_EQ(classes_of(data.schema.targets, data.labels).at(0), (std::vector{1, -1, 0}));
  EXPECT_EQ(classes_of(data.schema.targets, data.labels).at(1), (std::vector{1, -1, 1}));
  class_data(read_table(with_labels({"0", "-1", "1", "-1", "-1", "0", "1"}), "t"), {{"y"}}, notes);
  EXPECT_TRUE(notes.back().warning);
  EXPECT_THAT(notes.back(), HasSubstr(option("missing") + " set to -1"));
}

}  // namespace
}  // namespace arcut::reading
