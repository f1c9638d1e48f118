add_library(arcut_paper STATIC
  binary_relevance.cpp
  comparison.cpp
  graph_comparison.cpp
  linear_svm.cpp
  ml_knn.cpp
  problem.cpp
  rank_svm.cpp
  row_comparison.cpp
  semi_supervised.cpp
  weak_replies.cpp
)
target_include_directories(arcut_paper INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..
                                         PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(arcut_paper PUBLIC arcut::arcut)
