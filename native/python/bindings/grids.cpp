#include <pybind11/stl.h>

#include "arcut/game/grid.hpp"
#include "arrays.hpp"
#include "module.hpp"
#include "run.hpp"

namespace arcut::python {
namespace {

// `unary` has the grid's axes, and perhaps one more for the classes. The core reads the arrays in place.
template <class Value>
py::object label_grid(py::handle evidence, std::size_t axes, const py::list& weights, bool diagonals,
                      std::size_t threads) {
  const Array<Value> unary(evidence, "unary");
  Grid<Value> grid{.shape = unary.shape(), .unary = unary.values(), .diagonals = diagonals};
  grid.shape.resize(axes);
  const py::tuple shape(py::cast(grid.shape));
  py::list borrowed;
  borrowed.append(unary.owner());
  for (const py::handle given : weights) {
    const Array<Value> weight(given, "weight");
    if (!weight.shape().empty() && weight.shape() != grid.shape)
      throw Error("a weight must be one number, or have the grid's shape " + std::string(py::repr(shape)));
    grid.weights.push_back(weight.values());
    borrowed.append(weight.owner());
  }
  const auto two_classes = [grid, threads](const Call& call) {
    return best_labelling(grid, call.parallel(threads));
  };
  const auto many_classes = [grid](const Call&) { return best_classes(grid); };
  const bool plain = unary.shape().size() == axes;
  const py::object labels =
      plain ? to_array(run(two_classes, borrowed)) : to_array(run(many_classes, borrowed));
  return labels.attr("reshape")(shape);
}

}  // namespace

void bind_grids(py::module_& module) {
  module.def("cut_grid", label_grid<double>);
  module.def("cut_whole_grid", label_grid<std::int32_t>);
}

}  // namespace arcut::python
