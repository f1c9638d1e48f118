set_target_properties(arcut PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Debian's Emscripten takes -Os and -Oz to forbid all inlining, which makes code both slow and large.
set(small -Os -finline-functions)
set(smallest -Oz -finline-functions)

function(compile_core_with options)
  list(TRANSFORM ARGN REPLACE ".+" "../core/\\0.cpp")
  file(GLOB files ${ARGN})
  # The names of types would be 2 KB of a download, and the core asks for none.
  set_source_files_properties(${files} TARGET_DIRECTORY arcut PROPERTIES COMPILE_OPTIONS "${options};-fno-rtti")
endfunction()

# A page's first figure must be a small download. These take little time, and the second list next to none.
compile_core_with("${small}" base/dataset base/graph_example base/picture scoring/*
  learn/cutting_planes/shared_loss learn/cutting_planes/adversary learn/cutting_planes/example_loss
  game/checks synthetic/lesson_data)
compile_core_with("${smallest}" base/options base/target base/wording flow/*_trace game/*_trace game/double_oracle
  learn/cutting_planes/cutting_planes learn/cutting_planes/mending learn/cutting_planes/tuning
  tasks/graphs/graphs tasks/graphs/prediction synthetic/denoising)
# Their loops are short, or vectorised already by Eigen.
compile_core_with("-fno-vectorize;-fno-unroll-loops" learn/cutting_planes/bundle game/level_solver
  tasks/graphs/stored_graph)
compile_core_with("${small}" game/matrix_game)

# Tables spend much of their time in these and graphs little, so the small modules get compact copies.
# Their copy of tasks/graphs/prediction refuses more than two classes.
set(compact base/matrix base/dataset features/moments features/scaling scoring/scorer tasks/predictor
  tasks/graphs/prediction)
list(TRANSFORM compact REPLACE ".+" "../core/\\0.cpp")
add_library(compact_core STATIC ${compact})
target_include_directories(compact_core PRIVATE $<TARGET_PROPERTY:arcut,INCLUDE_DIRECTORIES>)
target_compile_definitions(compact_core PRIVATE $<TARGET_PROPERTY:arcut,COMPILE_DEFINITIONS> ARCUT_TWO_CLASSES_ONLY)
target_compile_features(compact_core PRIVATE cxx_std_20)
target_compile_options(compact_core PRIVATE ${smallest} -fno-rtti -ffp-contract=off)

# Each file of bindings is compiled once, for all the modules that have it.
function(add_bindings name)
  list(TRANSFORM ARGN REPLACE ".+" "bindings/\\0.cpp")
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC arcut::arcut)
  target_compile_options(${name} PRIVATE ${smallest})
endfunction()

add_bindings(call_bindings bind convert)
add_bindings(game_bindings game)
add_bindings(textbook_bindings textbook)
add_bindings(lite_bindings flow graphs)
add_bindings(full_bindings files fill grid lesson_data multi_label potts segment)
add_bindings(no_printf no_printf)
add_bindings(no_pseudoflow no_pseudoflow)
target_include_directories(no_printf PRIVATE ../core)

# Writes NAME.wasm and its loader NAME.glue.js into the package.
function(add_module name)
  add_executable(${name}-module)
  set_target_properties(${name}-module PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${name}-module PRIVATE ${ARGN} call_bindings)
  target_link_options(${name}-module PRIVATE -lembind -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0
    -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile -sTEXTDECODER=2)
  set(dist ${CMAKE_CURRENT_SOURCE_DIR}/dist)
  add_custom_command(OUTPUT ${dist}/${name}.wasm ${dist}/${name}.glue.js DEPENDS ${name}-module
    COMMAND ${CMAKE_COMMAND} -E copy ${name}.wasm ${dist}/${name}.wasm
    COMMAND ${CMAKE_COMMAND} -E copy ${name}.js ${dist}/${name}.glue.js)
  add_custom_target(${name}-wasm ALL DEPENDS ${dist}/${name}.wasm)
endfunction()

# These take sines, logarithms and powers from JavaScript, since the C library's tables do not compress.
# A second round of Binaryen's optimiser takes nearly 1% more off the download.
function(add_small_module name)
  add_module(arcut-${name} compact_core no_printf ${ARGN})
  target_link_options(arcut-${name}-module PRIVATE -Oz -sJS_MATH -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=-Oz)
endfunction()

# Four modules, so that a figure downloads little that it does not call.
add_small_module(games no_pseudoflow game_bindings)
add_small_module(textbook no_pseudoflow textbook_bindings)
add_small_module(lite game_bindings lite_bindings)
add_module(arcut game_bindings textbook_bindings lite_bindings full_bindings)
