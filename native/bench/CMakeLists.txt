find_path(ARCUT_LIBMAXFLOW_DIR maxflow/graph.cpp PATH_SUFFIXES maxflow-3.0 REQUIRED)

add_executable(arcut_bench
  cuts/arcut_solver.cpp
  cuts/jobs.cpp
  cuts/problems.cpp
  main.cpp
  peers/libmaxflow.cpp
)
target_include_directories(arcut_bench PRIVATE .)
target_include_directories(arcut_bench SYSTEM PRIVATE ${ARCUT_LIBMAXFLOW_DIR})
target_link_libraries(arcut_bench PRIVATE arcut::native)
set_target_properties(arcut_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(peers/libmaxflow.cpp PROPERTIES COMPILE_OPTIONS -w)
