#include "arcut/data/links.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tuple>

#include "arcut/error.hpp"

namespace arcut {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Links = std::vector<std::tuple<int, int, double>>;

constexpr const char* kNumbered = "id,kind\n0,a\n1,\n2,\n3,b\n100000,\n";

Links links_of(const std::string& text, const std::string& table = kNumbered) {
  Notes notes;
  Links links;
  for (const auto& [a, b, weight] : read_links(text, "links", read_table(table, "table"), "id", notes))
    links.emplace_back(a, b, weight);
  return links;
}

void expect_refusal(const std::string& text, const std::string& table, const char* cause) {
  EXPECT_THAT([&] { links_of(text, table); }, ThrowsMessage<Error>(HasSubstr(cause))) << text;
}

TEST(Links, AreReadAsEachProgramWritesThem) {
  for (const char* text : {
           ",source,target\n0,3,1\n1,2,4\n2,2,0\n3,1,100000\n",  // pandas; 4 is no id
           ",0,1\n0,3,1\n1,2,0\n2,1,100000\n",
           "Unnamed: 0,a,b\n0,3,1\n1,2,0\n2,1,100000\n",
           "source,target\n3.0,1.0\n2E+00,0.0\n1.0,100000.0\n",
           "Target,Source\n1,3\n0,2\n100000,1\n",
           "\"\",\"V1\",\"V2\"\n\"1\",3,1\n\"2\",2,0\n\"3\",1,1e+05\n",   // R's write.csv
           "\"from\" \"to\"\n\"1\" 3 1\n\"2\" 2 0\n\"3\" 1 1e+05\n",      // R's write.table
           "3 1 {}\n2 0 {}\n1 100000 {'colour': 'red', 'year': 1999}\n",  // networkx
           "# A network\n# FromNodeId\tToNodeId\n3\t1\n2\t0\n1\t100000\n",
           "source,target,kind\n3,1,cites\n2,0,cites\n1,100000,quotes\n",
           "source,target,timestamp\n3,1,1700000000\n2,0,1700000001\n1,100000,1700000009\n",
       }) {
    EXPECT_EQ(links_of(text), (Links{{3, 1, 1}, {2, 0, 1}, {1, 4, 1}})) << text;
  }
}

TEST(Links, WeightsAreFoundWhereverTheyStand) {
  for (
      const char* text : {
          "weight,source,target\n2,3,1\n0.5,2,0\n",
          "Weight,citing,cited\n2,3,1\n0.5,2,0\n",
          ",from,to,strength\n0,3,1,2\n1,2,0,0.5\n",
          "Source,Target,Type,Id,Label,timeset,Weight\n3,1,Directed,0,,,2.0\n2,0,Directed,1,,,0.5\n",  // Gephi
          "3 1 2.0\n2 0 0.5\n",
          "3 1 {'weight': 2}\n2 0 {'colour': 'red', 'weight': np.float64(0.5), 'year': 1999}\n",
          "3,1,{'weight': 2, 'year': 1999}\r\n2,0,{'weight': 0.5}\r\n",
      }) {
    EXPECT_EQ(links_of(text), (Links{{3, 1, 2}, {2, 0, 0.5}})) << text;
  }
}

TEST(Links, IdsMayBeWords) {
  for (const char* text : {"ann bo\nbo cy\n", "ann bo {}\nbo cy {}\n", "0,ann,bo\n1,bo,cy\n",
                           "Friends,\na,b\nann,bo\nbo,cy\n", "source,target\nann,bo\nbo,cy\n"}) {
    EXPECT_EQ(links_of(text, "id,kind\nann,a\nbo,\ncy,b\ntarget,\n"), (Links{{0, 1, 1}, {1, 2, 1}})) << text;
  }
}

TEST(Links, AnIdIsTextUnlessItIsAWholeNumberWrittenAsAReal) {
  const std::string table = "id,kind\n1.0,a\n2,\n2.0,b\n1.1,\n";
  EXPECT_EQ(links_of("1,2\n1,2.0\n1,02\n1,1.10\n1,2.000\n", table), (Links{{0, 1, 1}, {0, 2, 1}}));
}

TEST(Links, AmbiguousFilesAreRefused) {
  std::string table = "id,kind\n";
  std::string indexed;
  for (int id = 1; id <= 20; ++id) {
    table += std::to_string(id) + ",a\n";
    indexed += std::to_string(id) + "," + std::to_string(21 - id) + "," + std::to_string(id % 20 + 1) + "\n";
  }
  expect_refusal(indexed, table, "all hold ids");
  expect_refusal("n,a,b\n" + indexed, table, "all hold ids");
  expect_refusal("0 1\n1 2\n2 19\n", table, "count from 0");
  expect_refusal(",source\n0,1\n1,2\n", table, "a link needs two ids");
  expect_refusal("1\n2\n", table, "a link needs two ids");
}

}  // namespace
}  // namespace arcut
