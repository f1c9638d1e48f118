// Graphs whose search trees are deep and break often, with real capacities of very mixed sizes.
// --gtest_random_seed=N draws other graphs.
#include <cmath>
#include <numeric>
#include <span>

#include "arcut/random.hpp"
#include "problem.hpp"

namespace arcut {
namespace {

// A band in which each node joins a few of those just before it, as near neighbours do. Weak terminals make
// the flow travel far, and the source's lie mostly at one end.
Problem banded_problem(Random& random) {
  const int nodes = 30 + static_cast<int>(random.below(170));
  const std::size_t width = 2 + random.below(12);
  const double decades = random.chance(0.8) ? random.uniform(0, 2) : random.uniform(2, 30);
  const double unit = std::pow(10, random.uniform(-20, 20));
  const double strength = std::pow(10, random.uniform(-1.5, 0.5));
  const auto capacity = [&] { return unit * std::pow(10, random.uniform(-decades, 0)); };
  Problem problem;
  for (int node = 0; node < nodes; ++node) {
    const bool is_fed = random.chance(2 * node < nodes ? 0.9 : 0.1);
    problem.from_source.push_back(is_fed ? strength * capacity() : 0);
    problem.to_sink.push_back(is_fed ? 0 : strength * capacity());
    for (int edge = 0; edge < 3; ++edge) {
      const int other = node - 1 - static_cast<int>(random.below(width));
      if (other >= 0) problem.links.push_back({other, node, capacity(), capacity()});
    }
  }
  return problem;
}

// Splits a graph at the mean excess of each part, as a parametric cut does, until no part divides.
class Splitter {
 public:
  explicit Splitter(const Problem& problem) : problem_(problem), side_(problem.nodes()) {
    problem.load(flow_);
    for (int node = 0; node < problem.nodes(); ++node) supply_.push_back(flow_.excess(node));
    for (const Problem::Link& link : problem.links) tolerance_ += 1e-12 * (link.forward + link.backward);
    for (const double supply : supply_) tolerance_ += 1e-12 * std::abs(supply);
  }

  void divide(std::span<int> part) {
    double shift = 0;
    for (const int node : part) shift -= flow_.excess(node) / static_cast<double>(part.size());
    for (const int node : part) supply_[node] += shift;
    const std::size_t middle = flow_.split(part, shift);
    std::fill(side_.begin(), side_.end(), 0);
    for (std::size_t index = 0; index < part.size(); ++index) side_[part[index]] = index < middle ? 1 : -1;
    ASSERT_TRUE(is_minimum_cut());
    if (middle == 0 || middle == part.size()) return;
    for (const std::span<int> half : {part.first(middle), part.subspan(middle)}) {
      if (half.size() > 8 && !testing::Test::HasFailure()) divide(half);
    }
  }

 private:
  // The certificate: a feasible flow fills every edge across the cut, and leaves supply only on the source's
  // side and demand only on the sink's.
  testing::AssertionResult is_minimum_cut() const {
    std::vector<double> left = supply_;
    for (int id = 0; id < std::ssize(problem_.links); ++id) {
      const auto [from, to, forward, backward] = problem_.links[id];
      const double amount = flow_.flow(id);
      const double least = side_[from] == 1 && side_[to] == -1 ? forward : -backward;
      const double most = side_[from] == -1 && side_[to] == 1 ? -backward : forward;
      if (amount < least - tolerance_ || amount > most + tolerance_) {
        return testing::AssertionFailure()
               << "edge " << id << " carries " << amount << ", not " << least << " to " << most;
      }
      left[from] -= amount;
      left[to] += amount;
    }
    for (int node = 0; node < problem_.nodes(); ++node) {
      if (side_[node] * left[node] < -tolerance_ || std::abs(left[node] - flow_.excess(node)) > tolerance_) {
        return testing::AssertionFailure() << "node " << node << " is left with " << left[node];
      }
    }
    return testing::AssertionSuccess();
  }

  const Problem& problem_;
  detail::ListFlow flow_;
  std::vector<double> supply_;  // from the source, less that to the sink
  std::vector<int> side_;       // 1 for the source's, −1 for the sink's, 0 outside the part
  double tolerance_ = 0;
};

TEST(TreeRepair, EverySplitIsAMinimumCut) {
  Random random(2 + GTEST_FLAG_GET(random_seed));
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Problem problem = banded_problem(random);
    std::vector<int> nodes(problem.nodes());
    std::iota(nodes.begin(), nodes.end(), 0);
    Splitter(problem).divide(nodes);
  }
}

TEST(TreeRepair, EveryRepeatedSolveIsAMaximumFlow) {
  Random random(2 + GTEST_FLAG_GET(random_seed));
  MaxFlow flow;
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    Problem problem = banded_problem(random);
    problem.load(flow);
    for (int round = 0; round < 10; ++round) {
      expect_certificate(problem, flow, flow.solve());
      for (std::size_t change = random.below(12); change > 0; --change) {
        const int node = static_cast<int>(random.below(problem.nodes()));
        const double amount = 3 * problem.links[random.below(problem.links.size())].forward;
        const bool feeds = random.chance(0.5);
        (feeds ? problem.from_source : problem.to_sink)[node] += amount;
        flow.add_terminal(node, feeds ? amount : 0, feeds ? 0 : amount);
      }
    }
  }
}

TEST(TreeRepair, EveryRepeatedCutHasTheValueOfTheFlow) {
  Random random(2 + GTEST_FLAG_GET(random_seed));
  MaxFlow flow;
  MaxFlow cut;
  for (int trial = 0; trial < 500 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Problem problem = banded_problem(random);
    problem.load(flow);
    problem.load(cut);
    cut.solve();
    for (int round = 0; round < 10; ++round) {
      const int node = static_cast<int>(random.below(problem.nodes()));
      const double amount = 3 * problem.links[random.below(problem.links.size())].forward;
      const bool feeds = random.chance(0.5);
      for (MaxFlow* solver : {&flow, &cut})
        solver->add_terminal(node, feeds ? amount : 0, feeds ? 0 : amount);
      const double value = flow.solve();
      EXPECT_NEAR(cut.cut(), value, 1e-9 * value);
    }
  }
}

}  // namespace
}  // namespace arcut
