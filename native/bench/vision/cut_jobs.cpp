// Two-class cuts of pictures and volumes: one from nothing, and more after strokes.
#include <memory>

#include "arcut/flow/max_flow.hpp"
#include "arcut/game/edge_arrays.hpp"
#include "arcut/native/files.hpp"
#include "arcut/native/thread_pool.hpp"
#include "arcut/random.hpp"
#include "cuts/problems.hpp"
#include "peers/reimpls.hpp"
#include "pictures/picture_files.hpp"
#include "vision/arrays.hpp"

namespace arcut::bench {
namespace {

Labelling max_flow_cut(const GridProblem& problem) {
  MaxFlow flow(problem.cells(), problem.edges);
  for (int cell = 0; const int unary : problem.unary)
    flow.add_terminal(cell++, std::max(unary, 0), std::max(-unary, 0));
  problem.for_each_edge([&](int a, int b, int weight) { flow.add_edge(a, b, weight, weight); });
  flow.cut();
  Labelling labels(problem.cells());
  for (int cell = 0; Label & label : labels) label = static_cast<Label>(flow.on_source_side(cell++));
  return labels;
}

template <class Value>
std::function<Labelling()> grid_cut(const GridProblem& problem, std::size_t threads) {
  const auto arrays = std::make_shared<Arrays<Value>>(problem);
  const auto pool = std::make_shared<ThreadPool>(threads);
  return [=] { return best_labelling(arrays->grid, threads > 1 ? pool->parallel() : ParallelFor()); };
}

// The arrays are the input, as the grid's are for the peers.
std::function<Labelling()> edge_arrays_cut(const GridProblem& problem) {
  std::vector<std::int32_t> ends;
  std::vector<std::int32_t> weights;
  problem.for_each_edge([&](int a, int b, int weight) {
    ends.insert(ends.end(), {a, b});
    weights.push_back(weight);
  });
  return [ends, weights, &problem] {
    return best_labelling(EdgeArrays<std::int32_t>{problem.unary, ends, weights});
  };
}

std::function<Labelling()> cutter(const std::string& side, const GridProblem& problem) {
  if (side == "grid") return grid_cut<std::int32_t>(problem, 1);
  if (side == "grid-doubles") return grid_cut<double>(problem, 1);
  if (side == "grid-two-threads") return grid_cut<std::int32_t>(problem, 2);
  if (side == "arrays") return edge_arrays_cut(problem);
  const std::map<std::string, Labelling (*)(const GridProblem&)> solvers{
      {"maxflow", max_flow_cut},
#ifdef ARCUT_RESEARCH_PEERS
      {"eibfs", eibfs_cut},
      {"tuned-bk", tuned_bk_cut},
      {"pseudoflow", pseudoflow_cut},
#endif
  };
  return [solve = solvers.at(side), &problem] { return solve(problem); };
}

// A solver may leave nodes undecided, which then belong on one side or all on the other.
double least_capacity(const GridProblem& grid, const Labelling& labels) {
  const CutProblem problem = listed(grid);
  const auto capacity = [&](Label undecided) {
    Sides sides;
    for (const Label label : labels) sides.push_back(label == kUnknown ? undecided : label);
    return cut_capacity(problem, sides);
  };
  return std::min(capacity(0), capacity(1));
}

using Stroke = std::vector<NodeChange>;

// As a user would: each paints a short bar of the true label through a pixel that the last cut has wrong.
std::vector<Stroke> correcting_strokes(const GridProblem& problem, const Arguments& arguments) {
  constexpr int kStrokes = 10;
  constexpr int kHalfLength = 20;
  constexpr int kHalfWidth = 2;
  const Labelling truth = find_mask(decode_picture(read_file(arguments.text("mask")))).values;
  const Arrays<std::int32_t> arrays(problem);
  const std::int32_t certain = 2 * certainty(problem);
  GridCut cut(arrays.grid);
  Random random(arguments.whole("seed"));
  std::vector<Stroke> strokes(kStrokes);
  for (Stroke& stroke : strokes) {
    std::vector<int> wrong;
    for (int pixel = 0; const Label label : cut.labels()) {
      if (truth[pixel] == 1 - label) wrong.push_back(pixel);
      ++pixel;
    }
    const int centre = wrong.at(random.below(wrong.size()));
    for (int row = -kHalfWidth; row <= kHalfWidth; ++row) {
      for (int column = -kHalfLength; column <= kHalfLength; ++column) {
        const int pixel = centre + row * problem.width + column;
        if (pixel < 0 || pixel >= problem.cells() || truth[pixel] != truth[centre]) continue;
        const std::int32_t evidence = truth[pixel] == 1 ? certain : -certain;
        stroke.push_back({pixel, terminals_for(evidence)});
        cut.add_evidence(pixel, evidence);
      }
    }
    cut.solve();
  }
  return strokes;
}

Job grid_stroke_job(const GridProblem& problem, const std::vector<Stroke>& strokes) {
  const auto arrays = std::make_shared<Arrays<std::int32_t>>(problem);
  const auto cut = std::make_shared<GridCut<std::int32_t>>(arrays->grid);
  const auto run = [=] {
    for (const Stroke& stroke : strokes) {
      for (const auto& [pixel, added] : stroke)
        cut->add_evidence(pixel, static_cast<int>(added.from_source - added.to_sink));
      cut->solve();
    }
  };
  CutProblem last = listed(problem);
  for (const Stroke& stroke : strokes) {
    for (const auto& [pixel, added] : stroke) {
      last.nodes[pixel].from_source += added.from_source;
      last.nodes[pixel].to_sink += added.to_sink;
    }
  }
  const auto answers = [cut, last] {
    const Labelling labels = cut->labels();
    return Answers{{"flow", cut_capacity(last, {labels.begin(), labels.end()})}};
  };
  return {run, answers, [=] { *cut = GridCut(arrays->grid); }};
}

}  // namespace

Job grid_cut_job(const Arguments& arguments) {
  const auto problem = std::make_shared<GridProblem>(grid_problem(arguments));
  const auto labels = std::make_shared<Labelling>();
  return {[labels, cut = cutter(arguments.text("side"), *problem)] { *labels = cut(); },
          [=] {
            return Answers{{"cut", least_capacity(*problem, *labels)}};
          }};
}

// The first solve is not timed.
Job stroke_job(const Arguments& arguments) {
  const GridProblem problem = grid_problem(arguments);
  const std::vector<Stroke> strokes = correcting_strokes(problem, arguments);
  const std::string& side = arguments.text("side");
  if (side == "grid") return grid_stroke_job(problem, strokes);
  const std::shared_ptr solver = side == "maxflow" ? arcut_incremental_solver() : whole_libmaxflow_solver();
  const auto flow = std::make_shared<double>();
  const auto run = [=] {
    for (const Stroke& stroke : strokes) *flow = solver->solve_again(stroke);
  };
  const auto solve_first = [solver, first = listed(problem)] {
    Sides sides(first.size());
    solver->solve(first, sides);
  };
  return {run, [flow] { return Answers{{"flow", *flow}}; }, solve_first};
}

}  // namespace arcut::bench
