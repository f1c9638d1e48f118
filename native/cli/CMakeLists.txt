find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ../paper/tables.cpp ../paper/conjecture.cpp)
add_executable(arcut_command ${sources})
target_include_directories(arcut_command PRIVATE .)
# These files only parse options and print, and take twice as long to build when fully optimised.
target_compile_options(arcut_command PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(arcut_command PRIVATE ARCUT_VERSION="${PROJECT_VERSION}")
target_include_directories(arcut_command SYSTEM PRIVATE ${ARCUT_UTFCPP_DIR})
target_link_libraries(arcut_command PRIVATE arcut::native arcut_paper arcut_pictures CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(arcut_command PROPERTIES OUTPUT_NAME arcut RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
