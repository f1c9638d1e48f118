// Cuts and learning on arrays: grids, and edges in whole numbers.
#include "arcut/game/grid.hpp"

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

  ARCUT_FIELDS(shape, unary, weights, diagonals)

  Grid<Value> view() const { return {shape, unary, {weights.begin(), weights.end()}, diagonals}; }
};

template <class Value>
Labelling grid_labelling(const GridArrays<Value>& grid) {
  return best_labelling(grid.view());
}

template <class Value>
ClassLabelling grid_classes(const GridArrays<Value>& grid) {
  return best_classes(grid.view());
}

GameLoss loss_of_grid(const GridArrays<double>& grid, std::span<const int> labels,
                      std::span<const int> known) {
  return grid_loss(grid.view(), labels, known);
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
  bind<grid_labelling<double>>("bestGridLabelling grid");
  bind<grid_labelling<std::int32_t>>("whole.bestGridLabelling grid");
  bind<grid_classes<double>>("bestGridClasses grid");
  bind<grid_classes<std::int32_t>>("whole.bestGridClasses grid");
  bind<overload_for<Game>(loss)>("loss game labels");
  bind<overload_for<PottsGame>(loss)>("potts.loss game labels");
  bind<loss_of_grid>("gridLoss grid labels ?known");
  bind<start_grid_training>("startGridTraining grids options");
  bind<predict_grid>("predictGrid model grid");
  bind<graph_for>("graphForGrid model grid");
}

}  // namespace arcut::js
