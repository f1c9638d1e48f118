# The extension module arcut._core. setup.py builds it and packs it with the folder arcut/.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

pybind11_add_module(arcut_python NO_EXTRAS bindings/cuts.cpp bindings/grids.cpp bindings/learning.cpp bindings/module.cpp)
target_link_libraries(arcut_python PRIVATE arcut::native)
target_include_directories(arcut_python PRIVATE ${PROJECT_SOURCE_DIR}/core)
# Hidden, the library's functions call each other directly, as they do in a program.
target_link_options(arcut_python PRIVATE $<$<PLATFORM_ID:Linux>:-s LINKER:--exclude-libs,ALL>)
# As one unit, pybind11's headers are compiled once.
set_target_properties(arcut_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD ON)
target_compile_options(arcut_python PRIVATE $<$<CONFIG:Release>:-O2>)
install(TARGETS arcut_python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
