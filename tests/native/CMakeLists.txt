file(GLOB native_tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(native_tests ${native_tests})
target_link_libraries(native_tests PRIVATE arcut::native GTest::gmock GTest::gtest_main)
add_test(NAME native COMMAND native_tests)
