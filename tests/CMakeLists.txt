find_package(GTest REQUIRED)

# Every *_test.cpp under core/ runs natively and as wasm, so none of them may open a file or start a thread.
file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS core/*_test.cpp)
add_executable(core_tests ${core_tests})
target_include_directories(core_tests PRIVATE core ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(core_tests PRIVATE arcut::arcut GTest::gmock GTest::gtest_main)
add_test(NAME core COMMAND core_tests)
