find_package(Boost REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ARCUT_PEERS REQUIRED IMPORTED_TARGET clp lemon)
find_path(ARCUT_LIBMAXFLOW_DIR maxflow/graph.cpp PATH_SUFFIXES maxflow-3.0 REQUIRED)
find_library(ARCUT_LIBLINEAR linear REQUIRED)

# LEMON's headers do not compile as C++20.
add_library(arcut_bench_lemon OBJECT peers/lemon.cpp)
set_target_properties(arcut_bench_lemon PROPERTIES CXX_STANDARD 17)
target_include_directories(arcut_bench_lemon PRIVATE . ${PROJECT_SOURCE_DIR}/core/include)
target_link_libraries(arcut_bench_lemon PRIVATE PkgConfig::ARCUT_PEERS)

add_library(arcut_bench_jobs OBJECT
  cuts.cpp
  games.cpp
  learning/data.cpp
  learning/tables.cpp
  learning/train.cpp
  main.cpp
  peers/boost.cpp
  peers/clp.cpp
  peers/liblinear.cpp
  peers/libmaxflow.cpp
  portable.cpp
)
target_include_directories(arcut_bench_jobs PUBLIC . ${PROJECT_SOURCE_DIR}/core)
target_include_directories(arcut_bench_jobs SYSTEM PRIVATE ${ARCUT_LIBMAXFLOW_DIR})
target_link_libraries(arcut_bench_jobs PUBLIC arcut::native Boost::boost PkgConfig::ARCUT_PEERS
                      ${ARCUT_LIBLINEAR})

# Solvers that are for research only, from a folder of the user's.
if(DEFINED ENV{ARCUT_PEERS})
  set(research peers/gco.cpp peers/reimpls.cpp $ENV{ARCUT_PEERS}/gco/GCoptimization.cpp
               $ENV{ARCUT_PEERS}/gco/LinkedBlockList.cpp)
  target_sources(arcut_bench_jobs PRIVATE ${research})
  target_include_directories(arcut_bench_jobs SYSTEM PRIVATE $ENV{ARCUT_PEERS})
endif()

# The second has the core's dispatch compiled without the wide kernels, which the linker takes in place of the
# library's own.
add_executable(arcut_bench)
add_executable(arcut_bench_128 ${PROJECT_SOURCE_DIR}/core/base/simd/dispatch.cpp)
foreach(program arcut_bench arcut_bench_128)
  target_link_libraries(${program} PRIVATE arcut_bench_jobs arcut_bench_lemon)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()

# Their libraries' own code draws warnings once it is inlined here.
set_source_files_properties(peers/boost.cpp peers/lemon.cpp peers/libmaxflow.cpp ${research}
                            PROPERTIES COMPILE_OPTIONS -w)
