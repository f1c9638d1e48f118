if(EMSCRIPTEN)
  find_path(ARCUT_GOOGLETEST_SOURCE googlemock/CMakeLists.txt PATHS /usr/src/googletest
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(gtest_disable_pthreads ON CACHE BOOL "")
  add_compile_options(-O1)
  # An optimised link takes longer than the tests. Old loaders try fetch() on a path unless synchronous.
  add_link_options(-O0 -sENVIRONMENT=node -sEXIT_RUNTIME -sWASM_ASYNC_COMPILATION=0)
  # Emscripten hides the environment, which tells GoogleTest its shard.
  file(CONFIGURE OUTPUT environment.js CONTENT "Module.preRun = () => Object.assign(ENV, process.env);")
  add_link_options(--pre-js=${CMAKE_CURRENT_BINARY_DIR}/environment.js)
  # The repository's own package.json would make the loader an ES module.
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/package.json "{}")
  add_subdirectory(${ARCUT_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL)
else()
  find_package(GTest REQUIRED)
  add_compile_options($<$<CONFIG:Release>:-O1>)  # the library does the work
endif()

# Deals a program's tests into NAME.0, NAME.1 and so on, so that ctest can keep every core busy.
function(add_sharded_test name program)
  foreach(shard RANGE 7)
    add_test(NAME ${name}.${shard} COMMAND ${program})
    set_tests_properties(${name}.${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=8;GTEST_SHARD_INDEX=${shard}")
  endforeach()
endfunction()

# Every *_test.cpp under core/ runs natively and as wasm, so none of them may open a file or start a thread.
file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS core/*_test.cpp)
add_executable(core_tests ${core_tests})
target_include_directories(core_tests PRIVATE core ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(core_tests PRIVATE arcut::arcut GTest::gmock GTest::gtest_main)
add_sharded_test(core core_tests)

if(TARGET arcut_native)
  add_subdirectory(native)
endif()
if(TARGET arcut_command)
  # The sanitizers' builds have no type. The library does the work there, and the command is slow to optimise.
  target_compile_options(arcut_command PRIVATE $<$<CONFIG:None>:-O0>)
  add_subdirectory(cli)
  if(ARCUT_INSTALL)
    add_subdirectory(installed)
  endif()
endif()
