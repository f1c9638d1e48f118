#include "arcut/flow/max_flow.hpp"
#include "cuts/solver.hpp"

namespace arcut::bench {
namespace {

class ArcutSolver : public IncrementalCutSolver {
 public:
  explicit ArcutSolver(bool will_change) : will_change_(will_change) {}

  double solve(const CutProblem& problem, Sides& sides) override {
    flow_.reset(problem.size(), problem.links.size());
    for (int node = 0; const auto& [from_source, to_sink] : problem.nodes) {
      flow_.add_terminal(node++, from_source, to_sink);
    }
    for (const auto& [from, to, capacity, reverse] : problem.links)
      flow_.add_edge(from, to, capacity, reverse);
    const double value = will_change_ ? flow_.solve() : flow_.cut();
    for (int node = 0; std::uint8_t & side : sides) side = flow_.on_source_side(node++);
    return value;
  }

  double solve_again(const std::vector<NodeChange>& changes) override {
    for (const auto& [node, added] : changes) flow_.add_terminal(node, added.from_source, added.to_sink);
    return flow_.cut();
  }

 private:
  bool will_change_;
  MaxFlow flow_;
};

}  // namespace

std::unique_ptr<CutSolver> arcut_solver() {
  return std::make_unique<ArcutSolver>(false);
}

std::unique_ptr<IncrementalCutSolver> arcut_incremental_solver() {
  return std::make_unique<ArcutSolver>(true);
}

}  // namespace arcut::bench
