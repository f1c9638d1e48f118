#include "module.hpp"

#include "arcut/error.hpp"

PYBIND11_MODULE(_core, module) {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature
  pybind11::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const arcut::Error& error) {
      PyErr_SetString(PyExc_ValueError, error.what());
    }
  });
  arcut::python::bind_learning(module);
  arcut::python::bind_cuts(module);
  arcut::python::bind_grids(module);
}
