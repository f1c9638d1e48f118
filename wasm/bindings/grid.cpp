// Cuts and learning on arrays: grids, and edges in whole numbers.
#include "arcut/game/grid.hpp"

#include "arcut/error.hpp"
#include "arcut/game/edge_arrays.hpp"
#include "arcut/learn/game_loss.hpp"
#include "arcut/tasks/grids.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

template <class Value>
struct GridArrays {
  std::vector<std::size_t> shape;
  std::vector<Value> unary;
  std::vector<std::vector<Value>> weights;
  bool diagonals = false;
  ClassLabelling known;
  Matrix<Value> pairwise;

  ARCUT_FIELDS(shape, unary, weights, diagonals, known, pairwise)

  Grid<Value> view() const {
    if (pairwise.rows != pairwise.columns)
      throw Error("pairwise must have a row and a column for each class");
    return {shape, unary, {weights.begin(), weights.end()}, diagonals, known, pairwise.values};
  }
};

// A cut that stays open for more strokes. Its step is to cut again.
struct OpenCut : Job {
  virtual void add_evidence(std::span<const int> cells, std::span<const double> evidence) = 0;
  bool done() const override { return false; }
};

template <class Value>
struct OpenCutOf : OpenCut {
  explicit OpenCutOf(GridArrays<Value> given) : grid(std::move(given)), cut(grid.view()) {}

  void add_evidence(std::span<const int> cells, std::span<const double> evidence) override {
    cut.add_evidence(cells, evidence);
  }
  val step() override {
    cut.solve();
    return result();
  }
  val result() const override { return to_js(cut.labels()); }

  GridArrays<Value> grid;
  GridCut<Value> cut;
};

template <class Value>
void bind_grid_cuts(const char* two_classes, const char* many_classes, const char* open_cut) {
  bind(two_classes, [](const GridArrays<Value>& grid) { return best_labelling(grid.view()); });
  bind(many_classes, [](const GridArrays<Value>& grid) { return best_classes(grid.view()); });
  bind(open_cut,
       [](GridArrays<Value> grid) { return start(std::make_unique<OpenCutOf<Value>>(std::move(grid))); });
}

int start_grid_training(std::span<const GridExample> grids, const GraphOptions& options) {
  return start_training_job(GraphTrainer(graphs_of(grids, options.classes), options));
}

Labelling predict_grid(const GraphModel& model, const GridExample& grid) {
  return predict_labels(model, graph_for(model, grid));
}

// A Game of Int32Arrays.
struct WholeGame {
  std::vector<std::int32_t> unary;
  std::vector<std::int32_t> edges;  // two nodes and a weight for each
  Labelling known;
  Costs costs;

  ARCUT_FIELDS(unary, edges, known, costs)
};

Labelling whole_labelling(const WholeGame& game) {
  game.costs.validate();
  std::vector<std::int32_t> weights(game.edges.size() / 3);
  std::vector<std::int32_t> ends(2 * weights.size());
  for (std::size_t id = 0; id < weights.size(); ++id) {
    ends[2 * id] = game.edges[3 * id];
    ends[2 * id + 1] = game.edges[3 * id + 1];
    weights[id] = game.edges[3 * id + 2];
  }
  return best_labelling(EdgeArrays<std::int32_t>{game.unary, ends, weights, game.known});
}

}  // namespace

EMSCRIPTEN_BINDINGS(grid) {
  bind<whole_labelling>("whole.bestLabelling game");
  bind_grid_cuts<double>("bestGridLabelling grid", "bestGridClasses grid", "startGridCut grid");
  bind_grid_cuts<std::int32_t>("whole.bestGridLabelling grid", "whole.bestGridClasses grid",
                               "whole.startGridCut grid");
  bind("job.addEvidence job cells evidence",
       [](int id, std::span<const int> cells, std::span<const double> evidence) {
         static_cast<OpenCut&>(job_numbered(id)).add_evidence(cells, evidence);
       });
  bind("gridPotential grid labels", [](const GridArrays<double>& grid, std::span<const int> labels) {
    return potential(grid.view(), labels);
  });
  bind<overload_for<Game>(loss)>("loss game labels");
  bind<overload_for<PottsGame>(loss)>("potts.loss game labels");
  bind("gridLoss grid labels", [](const GridArrays<double>& grid, std::span<const int> labels) {
    return grid_loss(grid.view(), labels);
  });
  bind<start_grid_training>("startGridTraining grids options");
  bind<predict_grid>("predictGrid model grid");
  bind<graph_for>("graphForGrid model grid");
}

}  // namespace arcut::js
