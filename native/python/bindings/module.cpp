#include "module.hpp"

#include <exception>
#include <utility>

#include "arcut/error.hpp"

PYBIND11_MODULE(_core, module) {
  pybind11::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const arcut::Error& error) {
      PyErr_SetString(PyExc_ValueError, error.what());
    }
  });
  arcut::python::bind_learning(module);
  arcut::python::bind_cuts(module);
  arcut::python::bind_grids(module);
}
