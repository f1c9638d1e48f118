#include "reading.hpp"

namespace arcut::reading {
namespace {

const std::string kHeader = "@relation r\n@attribute n numeric\n@attribute y {0,1}\n@data\n";

TEST(Arff, EveryWayOfWritingATableReadsTheSame) {
  const std::string rows = "1.5,1\n0,0\n?,?\n";
  const Names forms = {
      kHeader + rows,
      kHeader + "{0 1.5,1 1}\n{}\n{0 ?, 1 ?}\n",
      kHeader + "1.5 1\n{0 0 1 0}\nNaN ?\n",
      "@relation r\n@attribute n real\n@attribute y {no yes}\n@data\n1.5 yes\n0 no\n? ?\n",
      kHeader + "{1 1,0 1.5}\n0,0\n{ 0 ? , 1 ? }",
      kHeader + "1.5\t1\n 0 , '0' % none\n\n% a comment\n?,?,\n",
      "\uFEFF% a\r\n\r\n@RELATION r\r\n@Attribute\t\"n\"\tREAL % b\r\n@ATTRIBUTE y{ 1, 0 }\r\n@DATA\r\n" +
          rows,
      "@relation r\n@attribute y {1,0}\n@attribute n integer\n@data\n{1 1.5}\n{0 0}\n{0 ?,1 ?}\n",
      R"(@relation r
         @attribute s string
         @attribute y {no,yes}
         @attribute d date 'yyyy-MM-dd HH'
         @attribute n real
         @data
         'a, \'b\' %',yes,"2024-01-02 03",1.5
         c,no,?,0
         ?,?,?,?)",
      "@relation r\n@attribute n numeric\n@attribute y numeric\n@data\n{0 1.5,1 1}\n{}\n{0 ?,1 ?}\n",
  };
  for (const std::string& text : forms) {
    const Read read = trained(text, {{"y"}});
    EXPECT_EQ(read.schema.feature_names(), Names{"n"}) << text;
    EXPECT_EQ(read.x, (Numbers{1.5, 0, kGap})) << text;
    EXPECT_EQ(read.y, (Labelling{1, 0, kUnknown})) << text;
  }
}

TEST(Arff, SparseStaysSparseAndAnOmittedNominalIsItsFirstValue) {
  const Read read = trained(
      "@relation r\n@attribute word {0,1}\n@attribute flip {1,0}\n@attribute c {z,a,NA}\n@attribute y {0,1}\n"
      "@data\n{0 1,3 1}\n{1 0,2 NA}\n");
  EXPECT_TRUE(read.sparse);
  EXPECT_EQ(read.schema.feature_names(), (Names{"word", "flip", "c=a", "c=NA", "c=z"}));
  EXPECT_EQ(read.x, (Numbers{1, 1, 0, 0, 1, 0, 0, 0, 1, 0}));
}

TEST(Arff, DeclaredValuesNeverMerge) {
  const Read read = trained(
      "@relation r\n@attribute a {n,N,no}\n@attribute y "
      "{positive,negative,absent}\n@data\nn,absent\nN,negative\n");
  EXPECT_EQ(read.x, (Numbers{0, 1, 0, 1, 0, 0}));
  EXPECT_EQ(read.y, (Labelling{1, 0, 0, 0, 1, 0}));
}

TEST(Arff, NamesMayBeQuotedAndEscaped) {
  const Read read =
      trained("@relation r\n@attribute 'a {b}' real\n@attribute 'Swainson\\'s Thrush' {0,1}\n@data\n1,0\n");
  EXPECT_EQ(read.schema.feature_names(), Names{"a {b}"});
  EXPECT_EQ(read.label_names(), Names{"Swainson's Thrush"});
}

TEST(Arff, MekaCountsLabelsFromEitherEnd) {
  const std::string rest = "\n@attribute a {0,1}\n@attribute b {0,1}\n@attribute c {0,1}\n@data\n0,1,0\n";
  EXPECT_EQ(trained("@relation 'r: -C 2 -split 5'" + rest, {}).label_names(), (Names{"a", "b"}));
  EXPECT_EQ(trained("@relation \"r: -C -1\"" + rest, {}).label_names(), Names{"c"});
  EXPECT_EQ(trained("@relation 'r: -C 2'" + rest, {{"a"}}).schema.feature_names(), Names{"c"});
  EXPECT_EQ(trained("@relation 'r: -C 1'" + rest, {{"c"}}).schema.feature_names(), (Names{"a", "b"}));
  EXPECT_THAT(refusal("@relation 'r-weka.filters.Add -C 1'" + rest, {}), HasSubstr(option("labels")));
  EXPECT_THAT(refusal("@relation 'r: -C 4'" + rest), AllOf(StartsWith("t:1: "), HasSubstr("3 attributes")));
}

TEST(Arff, FaultsNameTheLineAndTheCause) {
  expect_faults({{kHeader + "1,0\n2", "t:6: ", "1 value"},
                 {kHeader + "1,0,1\n", "t:5: ", "more values"},
                 {kHeader + "1,2\n", "t:5: ", "not a declared value"},
                 {kHeader + "one,1\n", "t:5: ", "not a number"},
                 {kHeader + "inf,1\n", "t:5: ", "not a finite number"},
                 {kHeader + "{0 1,1 1", "t:5: ", "closing }"},
                 {kHeader + "{2 1}", "t:5: ", "index from 0 to 1"},
                 {kHeader + "{0 1,0 2}", "t:5: ", "twice"},
                 {kHeader + "1,0,{2}\n", "t:5: ", "weight"},
                 {kHeader + "1,'0\n", "t:5: ", "quote"},
                 {kHeader, "t: ", "no rows"},
                 {"@relation r\n@attribute a real\n", "t: ", "before @data"},
                 {"@relation r\n@attribute my name real\n", "t:2: ", "needs quotes"},
                 {"@relation r\n@attribute a {x,x}\n", "t:2: ", "twice"}},
                [](const std::string& text) { trained(text); });
}

TEST(LabelXml, ListsNestedLabelsInOrder) {
  EXPECT_EQ(
      read_label_xml(
          "\uFEFF<?xml version='1.0'?>\n<!-- <label name='no'/> -->\n<labels xmlns=\"x\">"
          "<label name=\"R&amp;B\"><label name='caf&#233;'/></label><label name=\"a>b\"></label></labels>",
          "t"),
      (Names{"R&B", "café", "a>b"}));
}

TEST(LabelXml, FaultsNameTheLineAndTheCause) {
  expect_faults({{"<labels>\n<label name='a'>\n</labels>", "t:3: ", "XML"},
                 {"<labels>\n<label name='a'/>", "t:2: ", "XML"},
                 {"<labels>\n<label/></labels>", "t:2: ", "name"},
                 {"<other/>", "t: ", "<labels>"},
                 {"<!DOCTYPE a [<!ENTITY b 'c'>]><labels/>", "t:1: ", "DOCTYPE"},
                 {repeated("<a>", 100'000), "t:1: ", "nesting"},
                 {repeated("<a b='/>'>", 100'000), "t:1: ", "nesting"},
                 {repeated("<a='>", 100'000), "t:1: ", "nesting"},
                 {repeated("<a><!-- </a> -->", 100'000), "t:1: ", "nesting"}},
                [](const std::string& text) { read_label_xml(text, "t"); });
}

}  // namespace
}  // namespace arcut::reading
