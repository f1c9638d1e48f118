// What every minimum-cut solver is given, and must give back.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace arcut::bench {

struct CutProblem {
  struct Terminals {
    double from_source = 0;
    double to_sink = 0;
  };

  struct Link {
    int from = 0;
    int to = 0;
    double capacity = 0;
    double reverse_capacity = 0;
  };

  int size() const { return static_cast<int>(nodes.size()); }

  std::vector<Terminals> nodes;
  std::vector<Link> links;
};

// 1 for each node on the source side.
using Sides = std::vector<std::uint8_t>;

struct NodeChange {
  int node = 0;
  CutProblem::Terminals added;
};

// May keep its memory from one problem to the next.
class CutSolver {
 public:
  virtual ~CutSolver() = default;

  // Builds the solver's own graph, fills `sides` and returns the flow.
  virtual double solve(const CutProblem& problem, Sides& sides) = 0;
};

class IncrementalCutSolver : public CutSolver {
 public:
  // Continues from the last flow, and returns the new one.
  virtual double solve_again(const std::vector<NodeChange>& changes) = 0;
};

std::unique_ptr<CutSolver> arcut_solver();
std::unique_ptr<IncrementalCutSolver> arcut_incremental_solver();
std::unique_ptr<IncrementalCutSolver> libmaxflow_solver();
std::unique_ptr<IncrementalCutSolver> whole_libmaxflow_solver();  // with 32-bit capacities
std::unique_ptr<CutSolver> lemon_preflow_solver();
std::unique_ptr<CutSolver> boost_push_relabel_solver();
std::unique_ptr<CutSolver> boost_boykov_kolmogorov_solver();

}  // namespace arcut::bench
