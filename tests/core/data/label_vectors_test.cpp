#include "arcut/data/label_vectors.hpp"

#include "reading.hpp"

namespace arcut::reading {
namespace {

const std::string kWords =
    "Amazed 9 9\namazed 1 2\nsurprised 3 6\ntag 100 100\nmachine 2 0\nlearning 0 2\nNew_York 7 8\n";

TEST(LabelVectors, ANameOfSeveralWordsTakesTheirMean) {
  for (const std::string& text : {kWords, "7 2\r\n" + kWords}) {
    EXPECT_EQ(read_label_vectors(text, {"amazed-surprised", "MachineLearning", "new york", "amazed-qqq"}, "t")
                  .vectors.values,
              (Numbers{2, 4, 1, 1, 7, 8, 1, 2}));
  }
}

TEST(LabelVectors, APrefixThatAllShareIsDropped) {
  const LabelVectors found = read_label_vectors(kWords, {"TAG_machine_learning", "TAG_qqq"}, "t");
  EXPECT_EQ(found.vectors(0, 0), 1);
  EXPECT_TRUE(std::isnan(found.vectors(1, 0)));
  EXPECT_EQ(found.missing, Names{"TAG_qqq"});
}

TEST(LabelVectors, FaultsNameTheLineAndTheCause) {
  expect_faults({{"", "t: ", "no word vectors"},
                 {"a 1 2\nb 1", "t:2: ", "expected 2 numbers"},
                 {"b 1 2\na 1 inf\n", "t:2: ", "finite"},
                 {"3 2\na 1 2\n", "t: ", "declares 3 words"},
                 {"1 2000000000\na 1\n", "t:1: ", "too many dimensions"}},
                [](const std::string& text) { read_label_vectors(text, {"a"}, "t"); });
}

TEST(LabelVectors, TheBinaryFormIsNamed) {
  const std::string bytes("1 1\ncat \0\0\x80?", 12);
  EXPECT_THAT(error_of([&] { read_label_vectors(bytes, {"cat"}, "t"); }), HasSubstr("binary"));
}

}  // namespace
}  // namespace arcut::reading
