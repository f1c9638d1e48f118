#include "arcut/data/write_csv.hpp"

#include "reading.hpp"

namespace arcut::reading {
namespace {

TEST(WritePredictions, WritesLabelsAndScores) {
  const Schema schema{.targets = {{"a"}, {"b, \"c\""}}};
  LabelMatrix labels(2, 2);
  labels.values = {0, 1, 1, 0};
  EXPECT_EQ(write_predictions(schema, labels), "a,\"b, \"\"c\"\"\"\n0,1\n1,0\n");
  Matrix<double> scores(1, 2);
  scores.values = {0.1, 1};
  EXPECT_THAT(write_predictions(schema, scores), testing::EndsWith("\n0.1,1\n"));
  EXPECT_THROW(write_predictions(schema, LabelMatrix(1, 3)), Error);
}

TEST(WritePredictions, NoNameBecomesAFormulaAndEachStillMatches) {
  const Schema schema{.targets = {{"=1+1"}, {"@a"}, {"-b"}, {"+c"}, {"d;=e"}}};
  const std::string csv = write_predictions(schema, LabelMatrix(1, 5, 1));
  EXPECT_EQ(csv, "'=1+1,'@a,'-b,'+c,\"d;=e\"\n1,1,1,1,1\n");
  EXPECT_EQ(matched(csv, schema).y, Labelling(5, 1));
}

TEST(WritePredictions, NamesClassesAfterTheKeptColumns) {
  const Schema schema{.targets = {{"pet", TargetKind::kClasses, {"ant", "=cat", "cow"}},
                                  {"fed", TargetKind::kTwoValued, {"no", "yes"}},
                                  {"tags", TargetKind::kTags, {"old"}}}};
  LabelMatrix labels(2, 5);
  labels.values = {0, 1, 0, 1, 0, 0, 0, 1, 0, 1};
  const std::vector<TextColumn> kept = {{"id", {"007", "a,b"}}};
  EXPECT_EQ(write_predictions(schema, labels, kept),
            "id,pet,fed,tags=old\n007,'=cat,yes,0\n\"a,b\",cow,no,1\n");
  EXPECT_EQ(write_predictions({.targets = {{"ok", TargetKind::kTwoValued, {"", "x"}}}}, LabelMatrix(1, 1)),
            "ok\n\"\"\n");
}

TEST(RewriteCsv, ChangesOnlyTheChosenCells) {
  const Table table =
      read_table("\uFEFFTitle\r\n\r\nx; y ;note\r\n1,50; ? ;\"a\r\nb\"\r\n\r\n007;cat;\r\n2;\"\";c", "t");
  EXPECT_EQ(rewrite_csv(table, {{1, {"dog", "", "a;b"}}}),
            "\uFEFFTitle\r\n\r\nx; y ;note\r\n1,50; dog;\"a\r\nb\"\r\n\r\n007;cat;\r\n2;\"a;b\";c");
}

TEST(RewriteCsv, AppendsColumnsInTheTablesOwnStyle) {
  const std::vector<NewColumn> added = {{"p", std::vector<double>{0.25, std::nan("")}},
                                        {"=new", Names{"yes", ""}}};
  EXPECT_EQ(rewrite_csv(read_table("x;y\r\n1,5;\r\n2;a\r\n", "t"), {{1, {"-1", ""}}}, added),
            "x;y;p;'=new\r\n1,5;-1;0,25;yes\r\n2;a;;\r\n");
  EXPECT_EQ(rewrite_csv(read_table("1 ?\n2  4\n", "t"), {{1, {"=a", ""}}}, added),
            "1 '=a 0.25 yes\n2  4 ? ?\n");
  EXPECT_EQ(rewrite_csv(read_table("x\ty\na\t1\t0\nb\t2\t1\n", "t"), {}, {added[0]}),
            "x\ty\tp\na\t1\t0\t0.25\nb\t2\t1\t\n");
  EXPECT_EQ(rewrite_csv(read_table("x,y,\n1,0,\n2,1\n", "t"), {}, added),
            "x,y,p,'=new,\n1,0,0.25,yes,\n2,1,,\n");
}

TEST(RewriteCsv, RefusesEditsThatDoNotFit) {
  const Table table = read_table("x,y\n1,0\n", "t");
  EXPECT_THROW(rewrite_csv(table, {{2, {"a"}}}), Error);
  EXPECT_THROW(rewrite_csv(table, {{1, {}}}), Error);
  EXPECT_THROW(rewrite_csv(table, {}, {{"p", Names{}}}), Error);
  EXPECT_THROW(rewrite_csv(read_table("1 1:1\n", "t"), {}), Error);
}

}  // namespace
}  // namespace arcut::reading
