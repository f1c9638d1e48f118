#include "arcut/game/grid.hpp"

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

}  // namespace

EMSCRIPTEN_BINDINGS(grid) {
  bind<grid_labelling<double>>("bestGridLabelling grid");
  bind<grid_labelling<std::int32_t>>("whole.bestGridLabelling grid");
  bind<grid_classes<double>>("bestGridClasses grid");
  bind<grid_classes<std::int32_t>>("whole.bestGridClasses grid");
}

}  // namespace arcut::js
