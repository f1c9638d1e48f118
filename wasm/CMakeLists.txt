set_target_properties(arcut PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# A page's first figure must be a small download, and little time is spent in these.
file(GLOB cold ../core/base/*.cpp ../core/scoring/*.cpp ../core/tasks/graphs/*.cpp ../core/learn/*_search.cpp
     ../core/learn/tuned_learner.cpp ../core/learn/cutting_planes.cpp ../core/learn/shared_loss.cpp
     ../core/game/checks.cpp ../core/game/double_oracle.cpp ../core/flow/flow_trace.cpp)
list(FILTER cold EXCLUDE REGEX "stored_graph|matrix")
set_source_files_properties(${cold} TARGET_DIRECTORY arcut PROPERTIES COMPILE_OPTIONS -Os)
# Eigen's loops are vectorised already.
set_source_files_properties(../core/learn/bundle.cpp TARGET_DIRECTORY arcut
                            PROPERTIES COMPILE_OPTIONS "-fno-vectorize;-fno-unroll-loops")

# Two modules, so that a page can show its first figure before it has the readers and multi-label learning.
add_library(lite_bindings OBJECT
  bindings/bind.cpp
  bindings/convert.cpp
  bindings/flow.cpp
  bindings/game.cpp
  bindings/graphs.cpp
  bindings/lesson_games.cpp
)
add_library(full_bindings OBJECT
  bindings/files.cpp
  bindings/fill.cpp
  bindings/lesson_data.cpp
  bindings/multi_label.cpp
  bindings/potts.cpp
  bindings/segment.cpp
)
add_library(two_classes_only OBJECT bindings/two_classes_only.cpp)
target_include_directories(two_classes_only PRIVATE ../core)
foreach(bindings lite_bindings full_bindings two_classes_only)
  target_link_libraries(${bindings} PUBLIC arcut::arcut)
  target_compile_options(${bindings} PRIVATE -Oz)
endforeach()

# Writes NAME.wasm and its loader GLUE.js into the package.
function(add_module name glue)
  add_executable(${name}-module)
  set_target_properties(${name}-module PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${name}-module PRIVATE ${ARGN})
  target_link_options(${name}-module PRIVATE -lembind -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0
    -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile -sTEXTDECODER=2)
  set(dist ${CMAKE_CURRENT_SOURCE_DIR}/dist)
  add_custom_command(OUTPUT ${dist}/${name}.wasm ${dist}/${glue}.js DEPENDS ${name}-module
    COMMAND ${CMAKE_COMMAND} -E copy ${name}.wasm ${dist}/${name}.wasm
    COMMAND ${CMAKE_COMMAND} -E copy ${name}.js ${dist}/${glue}.js)
  add_custom_target(${name}-wasm ALL DEPENDS ${dist}/${name}.wasm)
endfunction()

add_module(arcut-lite glue-lite lite_bindings two_classes_only)
target_link_options(arcut-lite-module PRIVATE -Os)
add_module(arcut glue lite_bindings full_bindings)
