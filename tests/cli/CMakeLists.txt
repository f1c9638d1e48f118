file(GLOB cli_tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(cli_tests shell.cpp ${cli_tests})
add_dependencies(cli_tests arcut_command)
target_compile_definitions(cli_tests PRIVATE ARCUT_COMMAND_FOLDER="$<TARGET_FILE_DIR:arcut_command>"
                                             ARCUT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(cli_tests PRIVATE -O0)  # they only wait for the command, and build in half the time
target_include_directories(cli_tests PRIVATE ..)
target_link_libraries(cli_tests PRIVATE arcut_paper arcut_pictures nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
add_sharded_test(cli cli_tests)
