#include "arcut/limits.hpp"
#include "reading.hpp"

namespace arcut::reading {
namespace {

TEST(Csv, EveryWayOfSavingATableReadsTheSame) {
  const std::vector<std::pair<const char*, std::string>> forms = {
      {"clean", "a,b,y\n1.5,-2,0\n3,4000,1\n5,6,1\n"},
      {"semicolons", "a;b;y\n1.5;-2;0\n3;4000;1\n5;6;1\n"},
      {"tabs", "a\tb\ty\n1.5\t-2\t0\n3\t4000\t1\n5\t6\t1\n"},
      {"bars", "a|b|y\n1.5|-2|0\n3|4000|1\n5|6|1\n"},
      {"aligned by spaces", "  a     b y\n1.5    -2 0\n  3  4000 1 \n  5     6 1\n"},
      {"decimal commas", "a;b;y\n1,5;-2;0\n3;4.000;1\n5;6;1\n"},
      {"quoted decimal commas", "a,b,y\n\"1,5\",-2,0\n3,4000,1\n5,6,1\n"},
      {"thousands", "a,b,y\n1.5,-2,0\n3,\"4,000\",1\n5,6,1\n"},
      {"thousands by spaces", "a;b;y\n1,5;-2;0\n3;4\u00A0000,0;1\n5;6;1\n"},
      {"spreadsheet formats", "a,b,y\n$1.50,(2),0\n$3,4e3,1\n+5,6 €,1\n"},
      {"percentages", "a,b,y\n150%,-2,0\n300%,4000,1\n500 %,6,1\n"},
      {"R's row names", "\"a\" \"b\" \"y\"\n\"1\" 1.5 -2 0\n\"2\" 3 4000 1\n\"3\" 5 6 1\n"},
      {"typographic minus", "a,b,y\n1.5,\u22122,0\n3,4000,1\n5,6,1\n"},
      {"all quoted", "\"a\",\"b\",\"y\"\n\"1.5\",\"-2\",\"0\"\n\"3\",\"4000\",\"1\"\n\"5\",\"6\",\"1\"\n"},
      {"padded", "a , b, \"y\" \n1.5, -2, 0\n 3 ,4000,1\n5,6, 1 \n"},
      {"byte-order mark", "\uFEFFa,b,y\n1.5,-2,0\n3,4000,1\n5,6,1\n"},
      {"CRLF", "a,b,y\r\n1.5,-2,0\r\n3,4000,1\r\n5,6,1\r\n"},
      {"CR", "a,b,y\r1.5,-2,0\r3,4000,1\r5,6,1"},
      {"empty rows", "\na,b,y\n\n1.5,-2,0\n  \n3,4000,1\n,,\n5,6,1\n,,\n\n"},
      {"trailing empty columns", "a,b,y,,\n1.5,-2,0,,\n3,4000,1,,\n5,6,1,,\n"},
      {"trailing separators in rows only", "a,b,y\n1.5,-2,0,\n3,4000,1,\n5,6,1,\n"},
      {"title", "Survey, 2024\n\na,b,y\n1.5,-2,0\n3,4000,1\n5,6,1\n"},
      {"padded title", "Survey,,\n,,\na,b,y\n1.5,-2,0\n3,4000,1\n5,6,1\n"},
      {"export details", "Report\nMade by,me\nRows,3\n\na,b,y\n1.5,-2,0\n3,4000,1\n5,6,1\n"},
      {"comment", "# one, two, three\na,b,y\n1.5,-2,0\n3,4000,1\n5,6,1\n"},
      {"group names", "in,in,out\na,b,y\n1.5,-2,0\n3,4000,1\n5,6,1\n"},
      {"units", "a,b,y\nkg,m,\n1.5,-2,0\n3,4000,1\n5,6,1\n"},
      {"units in cells", "a,b,y\n1.5 kg,-2°C,0\n3 kg,4000°C,1\n5 kg,6°C,1\n"},
      {"totals", "a,b,y\n1.5,-2,0\n3,4000,1\n5,6,1\nTotal,4004,2\n"},
      {"separator line", "sep=;\na;b;y\n1.5;-2;0\n3;4000;1\n5;6;1\n"},
      {"data frame index", ",a,b,y\n0,1.5,-2,0\n1,3,4000,1\n2,5,6,1\n"},
  };
  for (const auto& [form, text] : forms) {
    SCOPED_TRACE(form);
    ASSERT_EQ(refusal(text), "no error");
    const Read read = trained(text);
    EXPECT_EQ(read.schema.feature_names(), (Names{"a", "b"}));
    EXPECT_EQ(read.label_names(), Names{"y"});
    EXPECT_EQ(read.x, (Numbers{1.5, -2, 3, 4000, 5, 6}));
    EXPECT_EQ(read.y, (Labelling{0, 1, 1}));
  }
}

TEST(Csv, QuotesHoldSeparatorsQuotesAndLineBreaks) {
  const Table table = read_table("text,n\n\"a, \"\"b\"\"\r\nc\",1\n5\" disk,2\n\"Hi\" she said,3\n", "t");
  EXPECT_EQ(table.preview(9, 1), (std::vector<Names>{{"a, \"b\"\r\nc"}, {"5\" disk"}, {"\"Hi\" she said"}}));
}

TEST(Csv, WithoutAHeaderColumnsGoByNumber) {
  const Read read = trained("6,?,1\n1,85,0\n8,183,1\n", {{"3"}});
  EXPECT_EQ(read.schema.feature_names(), (Names{"1", "2"}));
  EXPECT_EQ(read.x, (Numbers{6, kGap, 1, 85, 8, 183}));
  EXPECT_THAT(read.notes, HasSubstr("no header"));
}

TEST(Csv, TellsAHeaderFromAFirstRow) {
  const std::vector<std::pair<std::string, std::size_t>> rows_of = {
      {"5.1,3.5,setosa\n4.9,3,versicolor\n4.7,3.2,versicolor\n", 3},
      {"p,x,s\ne,x,y\ne,b,s\np,b,y\n", 4},
      {"kind,cap,skin\ne,x,y\ne,b,s\np,b,y\n", 3},
      {"1,5;2,5\n3,5;4,5\n", 2},
      {"2019,2020,2021,y\n1,5,2,0\n3,1,2,1\n", 2},
      {"0,1,2,3,4\n7,5,2,1,0\n3,1,2,1,1\n", 2},
      {"1,2,3\n4,5,6\n", 2},
      {"Title\n1,2,3\n4,5,6\n", 2},
      {"1,,,,\n4,5,6,7,8\n1,2,3,4,1\n", 3},
      {"x\n1\n", 1},
      {"first name\nAnn\nBo\n", 2},
  };
  for (const auto& [text, rows] : rows_of) EXPECT_EQ(read_table(text, "t").rows(), rows) << text;
}

TEST(Csv, ADataFramesNumbersAreAHeader) {
  EXPECT_EQ(trained("0,1,2,3\n" + repeated("0.5,1,7,0\n1.5,2,2,1\n", 6)).schema.feature_names(),
            (Names{"0", "1", "2"}));
  EXPECT_EQ(read_table("0,1,2\n" + repeated("0,2,1\n1,1,2\n", 6), "t").rows(), 13);
}

TEST(Csv, NoRowThatHoldsAnythingIsLostInSilence) {
  const Schema schema = trained("w,b,y\n1.5,1,0\n2,0,1\n").schema;
  EXPECT_EQ(matched("shop,w,b\nAral,10,1\nShell,20,1\nTotal,90,1\n", schema).x.size(), 6);
  EXPECT_EQ(matched("w,b\n-,-\n10,1\n90,1\n", schema).x.size(), 6);
  EXPECT_THAT(matched("shop,w,b\nAral,10,1\nShell,20,1\nTotal,30,2\n", schema).warnings, HasSubstr("Line 4"));
  EXPECT_THAT(matched("w,b\n10,1\n,\n90,1\n", schema).warnings, HasSubstr("line 3"));
  EXPECT_THAT(error_of([&] { matched("w,b\nlost,lost\n10,1\n90,1\n", schema); }), StartsWith("t:2: "));
}

TEST(Csv, StrayQuotesDoNotSwallowRows) {
  EXPECT_THAT(refusal("n\ta\ty\n\"big\t1\t0\nx\t2\t1\npipe 12\"\t3\t0\n"),
              AllOf(StartsWith("t:2: "), HasSubstr("line 4")));
  EXPECT_THAT(refusal("n,a,y\nx,0,1\n\"big,1,0\npipe 12\",3,0\n"), StartsWith("t:3: "));
  EXPECT_EQ(read_table("text,y\n\"Hi,\nthere\",1\nbye,0\n", "t").rows(), 2);
}

TEST(Csv, OptionsSettleWhatTheFileDoesNot) {
  EXPECT_EQ(trained("1,2\n3,0\n4,1\n", {{"2"}}, {.header = true}).x, (Numbers{3, 4}));
  EXPECT_EQ(read_table("a,b\nc,d\n", "t", {.header = false}).rows(), 2);
  EXPECT_EQ(trained("9,9\na,y\n3,0\n4,1\n", {{"y"}}, {.skip = 1}).x, (Numbers{3, 4}));
  EXPECT_EQ(trained("a:y\n3:0\n4:1\n", {{"y"}}, {.separator = ':'}).x, (Numbers{3, 4}));
  EXPECT_EQ(trained("a;y\n1,250;0\n2;1\n", {{"y"}}, {.decimal = ','}).x, (Numbers{1.25, 2}));
  EXPECT_EQ(trained("a;y\n1,250;0\n2;1\n", {{"y"}}, {.decimal = '.'}).x, (Numbers{1250, 2}));
  EXPECT_EQ(trained("a,y\n-999,0\n2,1\nlost,1\n", {{"y"}}, {.missing = {"-999", "lost"}}).x,
            (Numbers{kGap, 2, kGap}));
}

TEST(Csv, MissingNumbersAreNaN) {
  EXPECT_EQ(trained("a,y\n,0\n?,1\nNA,0\nn/a,1\nNaN,0\n-,0\n2,1\n").x,
            (Numbers{kGap, kGap, kGap, kGap, kGap, kGap, 2}));
}

TEST(Csv, RepeatedNamesAreNumbered) {
  EXPECT_EQ(trained("a,a,a (2),y\n1,2,3,0\n4,5,6,1\n").schema.feature_names(),
            (Names{"a", "a (2)", "a (2) (2)"}));
}

TEST(Csv, FaultsNameTheLineAndTheCause) {
  expect_faults(
      {
          {"", "t: ", "empty"},
          {"a,b,y\n", "t: ", "no rows"},
          {"a,y\n1,0\n2,1\noops,1\n4,0\n", "t:4: ", "\"oops\" in column \"a\" is not a number"},
          {"a,y\r1,0\r2,1\r#DIV/0!,1\r", "t:4: ", option("missing")},
          {"a,y\n1.5,0\n2.5,1\n\"3,5\",1\n", "t:4: ", "not a number"},
          {"a,y\n1,0\nlost,1\n2,0\nlost,1\n3,0\nlost,1\n4,0\n", "t:3: ", option("missing")},
          {"a,y\n1.250,\"1,2\"\n2,1\n", "t:2: ", option("decimal")},
          {"#REF!,3,7,1\n1,2,3,0\n4,5,6,1\n7,8,9,1\n", "t:1: ", option("header")},
          {"oops,3,7,9\n1,2,3,0\n4,5,6,1\n7,8,9,1\n", "t:1: ", option("header")},
          {"a,y\n1,0\ninf,1\n", "t:3: ", "not a finite number"},
          {"a,y\n1,0\n1e39,1\n", "t:3: ", "not a finite number"},
          {"a,b,y\n1,2,0\n3,4,1\n5,6", "t:4: ", "2 cells, but the header has 3"},
          {"a,b,y\n1,2,0\n3,4,1\n5,6,7,1\n", "t:4: ", "4 cells"},
          {"a,y\n1,2,0\n3,4,1\n5,6,1\n", "t:2: ", "3 cells, but the header has 2"},
          {"a,y\n1,0\n2,\"1\n", "t:3: ", "quote is never closed"},
          {"a;y\n1,250;0\n2;1\n", "t:2: ", option("decimal")},
          {"a;y\n1.250;0\n2;1\n", "t:2: ", option("decimal")},
          {"a,y\n1,0\ncaf\xE9,1\n", "t:3: ", option("encoding")},
          {std::string("a\0,\0y\0", 6), "t:1: ", option("encoding")},
          {"PK\x03\x04\xFF", "t: ", "workbook"},
          {"BZh91AY&SY\xFF", "t: ", "compressed"},
          {"\3757zXZ", "t: ", "compressed"},
          {"a\ty\n649\t0\n5.767\t1\n", "t:3: ", option("decimal")},
          {"a" + std::string(kMaxColumns, ','), "t:1: ", "too many columns"},
      },
      [](const std::string& text) { trained(text); });
}

TEST(Csv, FindsBadBytesAfterMuchAscii) {
  EXPECT_THAT(refusal("a,y\n" + repeated("1,0\n", 1000) + "\xC3(,1\n"), StartsWith("t:1002: "));
}

}  // namespace
}  // namespace arcut::reading
