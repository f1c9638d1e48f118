# What users do with a release: each case follows the docs from an empty folder.
foreach(case IN ITEMS find_package other_simd_flags fetch_content archive source_distribution command_line_docs)
  add_test(NAME ${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${case} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(${case} PROPERTIES LABELS packaging ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endforeach()
