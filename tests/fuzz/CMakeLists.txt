# One libFuzzer program for each parser; docs/development.md says how to run them.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)

if(NOT ARCUT_FUZZ)
  # Compiled with the tests, so that they keep up with the library.
  add_library(fuzzer_sources OBJECT ${fuzzers} main.cpp)
  target_link_libraries(fuzzer_sources PRIVATE arcut::arcut)
  return()
endif()

add_custom_target(fuzzers)
foreach(source IN LISTS fuzzers)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} main.cpp)
  target_link_libraries(${name} PRIVATE arcut::arcut)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
