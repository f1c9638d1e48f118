// Random data, written in a random style, must read back exactly.
#include <algorithm>
#include <array>
#include <cstdio>

#include "arcut/data/graph_files.hpp"
#include "arcut/data/write_csv.hpp"
#include "arcut/random.hpp"
#include "reading.hpp"

namespace arcut::reading {
namespace {

constexpr int kSeeds = 200;

float any_number(Random& random) {
  return random.chance(0.4) ? 0 : static_cast<float>(random.normal() * std::pow(10, random.uniform(-30, 30)));
}

std::string pick(Random& random, const Names& items) {
  return items[random.below(items.size())];
}

std::string text_of(float number, char decimal = '.') {
  std::array<char, 32> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.8e", number);
  std::replace(buffer.begin(), buffer.end(), '.', decimal);
  return buffer.data();
}

std::string joined(const Names& cells, const std::string& separator) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) line += (i > 0 ? separator : "") + cells[i];
  return line;
}

struct Sample {
  Matrix<float> x;
  LabelMatrix y;

  explicit Sample(Random& random)
      : x(2 + random.below(20), 1 + random.below(12)), y(x.rows, 2 + random.below(3)) {
    for (float& value : x.values) value = any_number(random);
    for (Label& label : y.values) label = random.chance(0.5) ? 1 : 0;
    // Every column and label is used, as LIBSVM knows of no others.
    std::fill(x.row(0).begin(), x.row(0).end(), 1.5F);
    std::fill(y.row(0).begin(), y.row(0).end(), 1);
  }

  Names names() const {
    Names all;
    for (std::size_t c = 0; c < x.columns + y.columns; ++c) all.push_back("c" + std::to_string(c));
    return all;
  }

  Names cells(std::size_t r, char decimal = '.', const Names& classes = {"0", "1"}) const {
    Names all;
    for (const float value : x.row(r)) all.push_back(value == 0 ? "0" : text_of(value, decimal));
    for (const Label label : y.row(r)) all.push_back(classes[label == 1 ? 1 : 0]);
    return all;
  }

  ColumnChoice choice() const { return {{std::to_string(x.columns + 1) + "-last"}}; }

  void expect_in(const std::string& text, const ColumnChoice& chosen) const {
    const Read read = trained(text, chosen);
    EXPECT_EQ(read.x, x.values) << text;
    EXPECT_EQ(read.y, y.values) << text;
  }
};

TEST(RoundTrip, Csv) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    const Sample sample(random);
    const std::string separator = pick(random, {",", ", ", ";", "\t", "|", "  "});
    const char decimal = separator[0] != ',' && separator[0] != ' ' && random.chance(0.5) ? ',' : '.';
    const std::string end = pick(random, {"\n", "\r\n", "\r", "\n\n", separator + "\n"});
    const Names classes = random.chance(0.5) ? Names{"no", "yes"} : Names{"-1", "+1"};
    std::string text = pick(random, {"", "\uFEFF"});
    if (random.chance(0.7)) text += pick(random, {"", "Title\n"}) + joined(sample.names(), separator) + end;
    for (std::size_t r = 0; r < sample.x.rows; ++r) {
      Names cells = sample.cells(r, decimal, classes);
      for (std::string& cell : cells) cell = random.chance(0.1) ? '"' + cell + '"' : cell;
      text += joined(cells, separator) + end;
    }
    sample.expect_in(text, sample.choice());
  }
}

Names sparse_pairs(const Names& cells, std::size_t base, const std::string& between) {
  Names pairs;
  for (std::size_t c = 0; c < cells.size(); ++c) {
    if (cells[c] != "0") pairs.push_back(std::to_string(c + base) + between + cells[c]);
  }
  return pairs;
}

TEST(RoundTrip, Arff) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    const Sample sample(random);
    std::string text = "@relation 'r: -C -" + std::to_string(sample.y.columns) + "'\n";
    std::size_t c = 0;
    for (const std::string& name : sample.names()) {
      text += "@attribute " + name + (c++ < sample.x.columns ? " numeric\n" : " {0,1}\n");
    }
    text += "@data\n";
    const double sparse_share = seed % 3 / 2.0;
    for (std::size_t r = 0; r < sample.x.rows; ++r) {
      const Names cells = sample.cells(r);
      text += random.chance(sparse_share) ? "{" + joined(sparse_pairs(cells, 0, " "), ",") + "}\n"
                                          : joined(cells, ",") + "\n";
    }
    sample.expect_in(text, {});
  }
}

TEST(RoundTrip, Libsvm) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    const Sample sample(random);
    const std::size_t base = random.below(2);
    std::string text = joined({std::to_string(sample.x.rows), std::to_string(sample.x.columns),
                               std::to_string(sample.y.columns)},
                              " ") +
                       "\n";
    for (std::size_t r = 0; r < sample.x.rows; ++r) {
      Names labels;
      for (std::size_t l = 0; l < sample.y.columns; ++l) {
        if (sample.y(r, l) == 1) labels.push_back(std::to_string(l + base));
      }
      Names cells = sample.cells(r);
      cells.resize(sample.x.columns);
      text += joined(labels, ",") + " " + joined(sparse_pairs(cells, base, ":"), " ") + "\n";
    }
    sample.expect_in(text, {});
  }
}

TEST(RoundTrip, AnyTextWrittenIntoACsvCell) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    const std::string separator = pick(random, {",", ";", "\t"});
    const ReadOptions options{.separator = separator[0], .header = true, .skip = 0};
    Names cells(3, "a");
    for (std::string& cell : cells) {
      for (int i = 0; i < 6; ++i) cell += pick(random, {"\"", ",", ";", "\t", "\n", "\r\n", " ", "é", "1"});
      cell += "z";
    }
    const Table before =
        read_table("x" + separator + "y\n" + repeated("1" + separator + "\n", 3), "t", options);
    const auto rows =
        read_table(rewrite_csv(before, {{1, cells}}, {{"z", cells}}), "t", options).preview(9, 9);
    ASSERT_EQ(rows.size(), 3);
    for (std::size_t r = 0; r < 3; ++r) EXPECT_EQ(rows[r], (Names{"1", cells[r], cells[r]}));
  }
}

TEST(RoundTrip, GraphExamples) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    GraphExample example{Sample(random).x};
    const int nodes = static_cast<int>(example.node_features.rows);
    for (int node = 1; node < nodes; ++node)
      example.edges.push_back({node, static_cast<int>(random.below(node))});
    example.edge_features = Matrix<float>(example.edges.size(), 2);
    for (float& value : example.edge_features.values) value = std::abs(any_number(random));
    for (int node = 0; node < nodes; ++node) {
      example.labels.push_back(random.chance(0.5) ? 1 : 0);
      example.known.push_back(random.chance(0.5) ? example.labels.back() : kUnknown);
    }
    const GraphExample again =
        read_graph_examples(write_graph_examples(std::vector{example, example}), "t").at(1);
    EXPECT_EQ(again.node_features, example.node_features);
    EXPECT_EQ(again.edges, example.edges);
    EXPECT_EQ(again.edge_features, example.edge_features);
    EXPECT_EQ(again.labels, example.labels);
    EXPECT_EQ(again.known, example.known);
  }
}

}  // namespace
}  // namespace arcut::reading
