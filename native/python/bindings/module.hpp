#pragma once

#include <pybind11/pybind11.h>

namespace arcut::python {

void bind_cuts(pybind11::module_& module);
void bind_grids(pybind11::module_& module);
void bind_learning(pybind11::module_& module);

}  // namespace arcut::python
