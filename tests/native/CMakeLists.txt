file(GLOB native_tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(native_tests ${native_tests})
target_link_libraries(native_tests PRIVATE arcut::native GTest::gmock GTest::gtest_main)
target_compile_options(native_tests PRIVATE -O0)  # they run for a moment, and build in half the time
add_test(NAME native COMMAND native_tests)
