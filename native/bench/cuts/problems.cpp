#include "cuts/problems.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "arcut/data/graph_files.hpp"
#include "arcut/native/files.hpp"
#include "arcut/random.hpp"
#include "arcut/synthetic/denoising.hpp"

namespace arcut::bench {
namespace {

double rounded(double capacity) {
  return std::round(capacity * 0x1p16) * 0x1p-16;
}

void add_node(CutProblem& problem, double unary) {
  problem.nodes.push_back({rounded(std::max(unary, 0.0)), rounded(std::max(-unary, 0.0))});
}

void join(CutProblem& problem, int a, int b, double weight) {
  problem.links.push_back({a, b, rounded(weight), rounded(weight)});
}

// Each pair is joined with the chance that gives a node `degree` edges, whose weights sum to about 1.5.
CutProblem label_graph(const Arguments& arguments, Random& random) {
  const int nodes = arguments.whole("nodes");
  const double degree = arguments.number("degree");
  CutProblem problem;
  for (int a = 0; a < nodes; ++a) {
    add_node(problem, 1.5 * random.normal() - 0.3);
    for (int b = 0; b < a; ++b) {
      if (random.chance(degree / (nodes - 1))) join(problem, b, a, random.uniform(0, 3 / degree));
    }
  }
  return problem;
}

using Point = std::array<double, 3>;

// The squared distances and indices of a point's nearest, among points sorted by their first coordinate.
std::set<std::pair<double, int>> nearest(const std::vector<Point>& points, int from, std::size_t count) {
  std::set<std::pair<double, int>> best;
  for (const int step : {-1, 1}) {
    for (int to = from + step; to >= 0 && to < std::ssize(points); to += step) {
      const auto apart = [&](int axis) { return std::pow(points[from][axis] - points[to][axis], 2); };
      const double reach = best.size() < count ? INFINITY : best.rbegin()->first;
      if (apart(0) >= reach) break;
      const double distance = apart(0) + apart(1) + apart(2);
      if (distance < reach) best.emplace(distance, to);
      if (best.size() > count) best.erase(std::prev(best.end()));
    }
  }
  return best;
}

// Points of two interlocking classes in random order, each joined to its ten nearest. A share has a known
// label; the others have a noisy classifier's score, times `unary`.
CutProblem neighbour_graph(const Arguments& arguments, Random& random) {
  std::vector<Point> points(arguments.whole("nodes"));
  for (Point& point : points) point = {random.uniform(0, 8), random.uniform(), random.uniform()};
  std::sort(points.begin(), points.end());
  const std::vector<std::size_t> node_of = random.permutation(points.size());
  const double known = arguments.number("known");
  const double unary = arguments.number("unary");

  CutProblem scores;
  std::map<std::pair<int, int>, double> weights;
  for (int i = 0; i < std::ssize(points); ++i) {
    const double score = std::sin(3 * points[i][0]) + 3 * (points[i][1] - 0.5) + 0.5 * random.normal();
    add_node(scores, random.chance(known) ? std::copysign(100, score) : unary * (score + random.normal()));
    const auto neighbours = nearest(points, i, 10);
    for (const auto& [distance, j] : neighbours) {
      weights[std::minmax(node_of[i], node_of[j])] += std::exp(-distance / neighbours.rbegin()->first) / 2;
    }
  }
  CutProblem problem{scores.nodes, {}};
  for (std::size_t i = 0; i < points.size(); ++i) problem.nodes[node_of[i]] = scores.nodes[i];
  for (const auto& [ends, weight] : weights) join(problem, ends.first, ends.second, weight);
  return problem;
}

// Noisy shapes on a four-connected grid, with edges that weaken across contrast.
CutProblem picture_graph(const Arguments& arguments, Random& random) {
  const int width = arguments.whole("width");
  const double unary = arguments.number("unary");
  const auto side = static_cast<std::size_t>(width);
  const std::vector<float> grey = generate_noisy_picture({side, side}, random.next()).grey.values;
  CutProblem problem;
  const auto join_pixels = [&](int a, int b) {
    join(problem, a, b, 0.2 + std::exp(-std::pow(grey[a] - grey[b], 2)));
  };
  for (int pixel = 0; pixel < width * width; ++pixel) {
    add_node(problem, unary * (grey[pixel] - 0.5));
    if (pixel % width + 1 < width) join_pixels(pixel, pixel + 1);
    if (pixel / width + 1 < width) join_pixels(pixel, pixel + width);
  }
  return problem;
}

// Goldfarb and Grigoriadis's RMF networks, from the first DIMACS challenge: square frames of wide edges, each
// joined to the next by narrow arcs in a random order.
CutProblem frame_graph(const Arguments& arguments, Random& random) {
  constexpr std::size_t kWidest = 1000;
  const int width = arguments.whole("width");
  const int area = width * width;
  const double wide = static_cast<double>(kWidest) * area;
  CutProblem problem;
  problem.nodes.resize(static_cast<std::size_t>(area) * arguments.whole("frames"));
  problem.nodes.front().from_source = problem.nodes.back().to_sink = 3 * wide;
  for (int first = 0; first < problem.size(); first += area) {
    for (int i = 0; const std::size_t next : random.permutation(area)) {
      const int node = first + i;
      if (i % width + 1 < width) join(problem, node, node + 1, wide);
      if (i / width + 1 < width) join(problem, node, node + width, wide);
      const auto narrow = static_cast<double>(1 + random.below(kWidest));
      if (first + area < problem.size()) {
        problem.links.push_back({node, first + area + static_cast<int>(next), narrow});
      }
      ++i;
    }
  }
  return problem;
}

// The random level graphs of the same challenge: each node has three arcs into the next layer.
CutProblem layer_graph(const Arguments& arguments, Random& random) {
  constexpr std::size_t kWidest = 10000;
  const int width = arguments.whole("width");
  CutProblem problem;
  problem.nodes.resize(static_cast<std::size_t>(width) * arguments.whole("layers"));
  for (int i = 0; i < width; ++i) {
    problem.nodes[i].from_source = problem.nodes[problem.size() - 1 - i].to_sink = 3 * kWidest;
  }
  for (int arc = 0; arc < 3 * (problem.size() - width); ++arc) {
    const int from = arc / 3;
    const int to = (from / width + 1) * width + static_cast<int>(random.below(width));
    problem.links.push_back({from, to, static_cast<double>(1 + random.below(kWidest))});
  }
  return problem;
}

// Its bipartite matchings: each node of the first half has arcs of capacity 1 into the second.
CutProblem matching_graph(const Arguments& arguments, Random& random) {
  const int half = arguments.whole("nodes") / 2;
  CutProblem problem;
  problem.nodes.resize(half, {1, 0});
  problem.nodes.resize(2 * problem.nodes.size(), {0, 1});
  for (int arc = 0; arc < half * arguments.whole("degree"); ++arc) {
    problem.links.push_back({arc % half, half + static_cast<int>(random.below(half)), 1});
  }
  return problem;
}

// A path from the source, whose every node drains a little to the sink.
CutProblem path_graph(const Arguments& arguments, Random& /*random*/) {
  CutProblem problem;
  problem.nodes.resize(arguments.whole("nodes"), {0, 1});
  const double wide = 2.0 * problem.size();
  problem.nodes.front().from_source = wide;
  for (int node = 1; node < problem.size(); ++node) problem.links.push_back({node - 1, node, wide});
  return problem;
}

// Strong edges in a row, with evidence that falls evenly from 1 to −1.
CutProblem chain_graph(const Arguments& arguments, Random& /*random*/) {
  const int nodes = arguments.whole("nodes");
  CutProblem problem;
  for (int node = 0; node < nodes; ++node) add_node(problem, 1 - 2.0 * node / (nodes - 1));
  for (int node = 1; node < nodes; ++node) join(problem, node - 1, node, nodes / 100.0);
  return problem;
}

// The file's source and sink stay as nodes that only an arc straight between them touches.
CutProblem dimacs_graph(const Arguments& arguments, Random& /*random*/) {
  const std::string& path = arguments.text("file");
  const Network network = read_dimacs(read_file(path), path);
  CutProblem problem;
  problem.nodes.resize(network.nodes);
  for (const auto& [from, to, capacity] : network.arcs) {
    if (to == network.source || from == network.sink || from == to) continue;
    if (from == network.source) problem.nodes[to].from_source += capacity;
    if (to == network.sink) problem.nodes[from == network.source ? to : from].to_sink += capacity;
    if (from != network.source && to != network.sink) problem.links.push_back({from, to, capacity});
  }
  return problem;
}

}  // namespace

std::vector<CutProblem> cut_problems(const Arguments& arguments) {
  const std::map<std::string, CutProblem (*)(const Arguments&, Random&)> families{
      {"labels", label_graph},    {"neighbours", neighbour_graph},
      {"picture", picture_graph}, {"frames", frame_graph},
      {"layers", layer_graph},    {"matching", matching_graph},
      {"dimacs", dimacs_graph},   {"path", path_graph},
      {"chain", chain_graph},
  };
  Random random(arguments.whole("seed"));
  std::vector<CutProblem> problems(arguments.has("count") ? arguments.whole("count") : 1);
  for (CutProblem& problem : problems) problem = families.at(arguments.text("graph"))(arguments, random);
  return problems;
}

double cut_capacity(const CutProblem& problem, const Sides& sides) {
  double sum = 0;
  for (int node = 0; const auto& [from_source, to_sink] : problem.nodes) {
    sum += sides[node++] != 0 ? to_sink : from_source;
  }
  for (const auto& [from, to, capacity, reverse] : problem.links) {
    if (sides[from] != sides[to]) sum += sides[from] != 0 ? capacity : reverse;
  }
  return sum;
}

}  // namespace arcut::bench
