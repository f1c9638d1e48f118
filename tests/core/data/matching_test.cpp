#include "data/record_json.hpp"
#include "reading.hpp"

namespace arcut::reading {
namespace {

Schema schema_from(const std::string& text) {
  const JsonFile file(text, "t");
  Schema schema;
  RecordReader(file, /*older=*/false).read(file.root(), schema);
  file.validate(file.root(), schema);
  return schema;
}

Schema through_json(const Schema& schema) {
  std::string text;
  append_json(text, schema);
  return schema_from(text);
}

Schema shop() {
  return trained("size,city,ok\n1,Oslo,no\n2,Rome,yes\n3,Bern,no\n4,Oslo,no\n").schema;
}

TEST(Matching, ColumnsGoByNameInAnyOrder) {
  const Read read = matched("OK;extra;City ;SIZE\n1;9;rome;2,5\n0;8;Bern;7\n", shop());
  EXPECT_EQ(read.x, (Numbers{2.5, 0, 0, 1, 7, 1, 0, 0}));
  EXPECT_EQ(read.y, (Labelling{1, 0}));
}

TEST(Matching, LabelsMayBeAbsent) {
  EXPECT_EQ(matched("size,city\n1,Oslo\n", shop()).y, Labelling{kUnknown});
}

TEST(Matching, AnUnseenCategoryIsReported) {
  const Read read = matched("size,city\n1,Lima\n", shop());
  EXPECT_EQ(read.x, (Numbers{1, 0, 0, 0}));
  EXPECT_THAT(read.warnings, AllOf(HasSubstr("\"city\""), HasSubstr("\"Lima\"")));
}

TEST(Matching, AColumnWithNoKnownValueIsRefused) {
  const Schema schema = trained("s,y\nmale,0\nfemale,1\nmale,1\n").schema;
  EXPECT_THAT(error_of([&] { matched("s\nM\nF\n", schema); }),
              HasSubstr("no value of column \"s\" is known"));
}

TEST(Matching, UnitsAndTheDecimalMarkAreRemembered) {
  const auto saved = [](const std::string& text) { return through_json(trained(text).schema); };
  const Schema kilograms = saved("w,y\n6.5 kg,0\n57 kg,1\n");
  EXPECT_EQ(matched("w\n7kg\n8\n", kilograms).x, (Numbers{7, 8}));
  EXPECT_THAT(error_of([&] { matched("w\n6491 g\n", kilograms); }), HasSubstr("\"kg\""));
  EXPECT_THAT(error_of([&] { matched("w\n57.7\n", saved("w,y\n6.5%,0\n57%,1\n")); }), HasSubstr("\"%\""));
  EXPECT_THAT(error_of([&] { matched("w\n57.7%\n", saved("w,y\n6.5,0\n57,1\n")); }), HasSubstr("no unit"));
  EXPECT_EQ(matched("w\ty\n7.500\t1\n", saved("w\ty\n1,5\t0\n5.767\t1\n")).x, Numbers{7500});
  EXPECT_EQ(matched("w;y\n7,500;1\n", saved("w;y\n1,5;0\n5;1\n")).x, Numbers{7.5});
}

TEST(Matching, ATableWithNoHeaderNeverGrowsOne) {
  EXPECT_EQ(matched("red,big\n", trained("red,big,a\nred,small,b\nblue,big,a\n").schema).x, (Numbers{1, 0}));
}

TEST(Matching, KeptColumnsAreText) {
  const auto kept = text_columns(read_table("id,x\n007,1\n\"a,b\",2\n", "t"), {"id"});
  EXPECT_EQ(kept.at(0).cells, (Names{"007", "a,b"}));
}

TEST(Matching, FaultsAreNamed) {
  expect_faults({{"city,ok\nOslo,no\n", "t: ", "lacks: \"size\""},
                 {"size,city,ok\n1,Oslo,perhaps\n", "t:2: ", "\"perhaps\""},
                 {"1,Oslo\n2,Oslo\n", "t: ", "its header has \"1\""},
                 {"Size,SIZE,city\n1,2,Oslo\n", "t: ", "several columns"}},
                [](const std::string& text) { matched(text, shop()); });
}

TEST(Matching, PredictionDoesNotReadTheLabels) {
  Notes notes;
  EXPECT_EQ(dense(matching_features(read_table("size,city,ok\n1,Oslo,perhaps\n", "t"), shop(), notes)),
            (Numbers{1, 0, 1, 0}));
}

TEST(Matching, TheWordsForMissingAreRemembered) {
  const Schema schema = trained("a,y\n-999,0\n2,1\n", {{"y"}}, {.missing = {"-999", "lost"}}).schema;
  const Read read = matched("a,y\n-999.0,lost\n3,1\n", through_json(schema));
  EXPECT_EQ(read.x, (Numbers{kGap, 3}));
  EXPECT_EQ(read.y, (Labelling{kUnknown, 1}));
}

TEST(Matching, CategoriesThatLookLikeNumbersStayCategories) {
  const Schema schema = trained("zone,y\n1,0\n2,1\n3,1\n", {.labels = {"y"}, .categories = {"zone"}}).schema;
  EXPECT_EQ(matched("zone\n3.0\n", schema).x, (Numbers{0, 0, 1}));
}

TEST(Matching, WithoutAHeaderTheWidthTellsWhetherLabelsAreThere) {
  const Schema schema = trained("1,7,5,6\n0,8,3,4\n", {{"1"}, {"2"}}).schema;
  EXPECT_EQ(matched("1,7,5,6\n", schema).y, Labelling{1});
  for (const char* text : {"1,7,5,6\n", ",7,5,6\n", "7,5,6\n", "5,6\n"}) {
    EXPECT_EQ(matched(text, schema).x, (Numbers{5, 6})) << text;
  }
  EXPECT_THAT(error_of([&] { matched("9,1,7,5,6\n", schema); }), HasSubstr("4 columns"));
}

TEST(Matching, TagsComeFromAListOrFromColumns) {
  const Schema schema = trained("x,tags\n1,a;b\n2,b\n3,a\n").schema;
  const Read listed = matched("x,tags\n1,b;new\n2,\n", schema);
  EXPECT_EQ(listed.y, (Labelling{0, 1, 0, 0}));
  EXPECT_THAT(listed.warnings, HasSubstr("\"new\""));
  EXPECT_EQ(matched("x,b,a\n1,1,0\n", schema).y, (Labelling{0, 1}));
  EXPECT_EQ(matched("x,tags\n1,\n", schema).y, (Labelling{kUnknown, kUnknown}));
}

TEST(SchemaJson, RoundTrips) {
  for (const Schema& schema : {shop(), trained("1,a\n2,b\n3,c\n4,a\n").schema, Schema::numbered(2, 2)}) {
    EXPECT_EQ(through_json(schema), schema);
  }
}

TEST(SchemaJson, RefusesDamage) {
  expect_faults(
      {{"[]", "t:1: ", "expected an object"},
       {R"({"features": []})", "t:1: ", "\"unnamed_columns\" is missing"},
       {R"({"features": [1]})", "t:1: ", "features[0]"},
       {R"({"colour": 1})", "t:1: ", "\"colour\" is unknown"},
       {R"({"unnamed_columns": -1})", "t:1: ", "whole number"},
       {R"({"unnamed_columns": 0, "targets": [{"kind": "two-valued", "classes": ["a"], "marks": {}}]})",
        "t:1: ", "two classes"}},
      schema_from);
}

}  // namespace
}  // namespace arcut::reading
