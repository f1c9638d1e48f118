// Cuts and losses on pictures and volumes.
#include <mutex>

#include "arcut/game/grid.hpp"
#include "arcut/learn/game_loss.hpp"
#include "module.hpp"
#include "records.hpp"
#include "run.hpp"

namespace arcut::python {
namespace {

// Reads a _Grid of arcut/_grids.py. The core reads the arrays in place, and `borrowed` keeps them alive.
template <class Value>
struct GridView {
  explicit GridView(py::handle given) {
    const Array unary = borrow<Value>(given.attr("unary"), "unary");
    grid = {given.attr("shape").cast<std::vector<std::size_t>>(), unary.values()};
    grid.diagonals = given.attr("diagonals").cast<bool>();
    for (const py::handle entry : given.attr("weights")) {
      const Array weight = borrow<Value>(entry, "weight");
      if (!weight.shape().empty() && weight.shape() != grid.shape)
        throw Error("a weight must be one number, or have the grid's shape " +
                    std::string(py::repr(given.attr("shape"))));
      grid.weights.push_back(weight.values());
    }
    if (!given.attr("known").is_none()) grid.known = borrow<int>(given.attr("known"), "known").values();
    if (!given.attr("pairwise").is_none())
      grid.pairwise = borrow<Value>(given.attr("pairwise"), "pairwise").values();
    has_classes = unary.shape().size() > grid.shape.size();
  }

  template <class T>
  Array<T> borrow(py::handle given, const char* name) {
    const Array<T> array(given, name);
    borrowed.append(array.owner());
    return array;
  }

  py::list borrowed;
  Grid<Value> grid;
  bool has_classes = false;
};

// Cutting a grid in slabs only pays if they are cut at the same time.
ParallelFor slab_threads(const Call& call, std::size_t threads) {
  const bool is_alone = threads == 1 || (threads == 0 && std::thread::hardware_concurrency() == 1);
  return is_alone ? ParallelFor() : call.parallel(threads);
}

template <class Value>
py::object label_grid(py::handle given, std::size_t threads) {
  const GridView<Value> view(given);
  const auto two_classes = [grid = view.grid, threads](const Call& call) {
    return best_labelling(grid, slab_threads(call, threads));
  };
  const auto many_classes = [grid = view.grid](const Call&) { return best_classes(grid); };
  return view.has_classes ? to_array(run(many_classes, view.borrowed))
                          : to_array(run(two_classes, view.borrowed));
}

// Returns measure(grid, labels).
template <auto measure>
py::object measure_labels(py::handle given, py::handle labels) {
  const GridView<double> view(given);
  const auto work = [grid = view.grid, truth = Array<int>(labels, "labels").vector()](const Call&) {
    return measure(grid, truth);
  };
  return to_python(run(work, view.borrowed));
}

// Calls may come from several threads, and one that was interrupted goes on, so each waits for the last.
template <class Value>
class SharedCut {
 public:
  SharedCut(py::handle given, std::size_t threads) : view_(given) {
    const auto first_cut = [grid = view_.grid, threads](const Call& call) {
      return std::make_shared<Guarded>(GridCut(grid, slab_threads(call, threads)));
    };
    shared_ = run(first_cut, view_.borrowed);
  }

  void add_evidence(py::handle cells, py::handle evidence) const {
    in_turn([cells = Array<int>(cells, "cells").vector(),
             evidence = Array<double>(evidence, "evidence").vector()](GridCut<Value>& cut) {
      cut.add_evidence(cells, evidence);
    });
  }

  py::object labels() const {
    return to_array(in_turn([](GridCut<Value>& cut) {
      cut.solve();
      return cut.labels();
    }));
  }

 private:
  struct Guarded {
    explicit Guarded(GridCut<Value> first) : cut(std::move(first)) {}

    GridCut<Value> cut;
    std::mutex mutex;
  };

  template <class Work>
  auto in_turn(Work work) const {
    const auto locked = [shared = shared_, work = std::move(work)](const Call&) {
      const std::lock_guard lock(shared->mutex);
      return work(shared->cut);
    };
    return run(locked, view_.borrowed);
  }

  GridView<Value> view_;
  std::shared_ptr<Guarded> shared_;
};

template <class Value>
void bind_grid_cuts(py::module_& module, const char* function, const char* type) {
  module.def(function, label_grid<Value>);
  py::class_<SharedCut<Value>>(module, type)
      .def(py::init<py::handle, std::size_t>())
      .def("add_evidence", &SharedCut<Value>::add_evidence)
      .def("labels", &SharedCut<Value>::labels);
}

}  // namespace

void bind_grids(py::module_& module) {
  bind_grid_cuts<double>(module, "cut_grid", "GridCut");
  bind_grid_cuts<std::int32_t>(module, "cut_whole_grid", "WholeGridCut");
  module.def("grid_potential", measure_labels<potential<double>>);
  module.def("grid_loss", measure_labels<grid_loss>);
}

}  // namespace arcut::python
