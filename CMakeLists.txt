cmake_minimum_required(VERSION 3.21)
project(arcut VERSION 0.1.0 DESCRIPTION "Adversarial Robust Cuts" LANGUAGES CXX)

option(ARCUT_TESTS "Build the tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-restrict)  # GCC 12 reports it falsely for "text" + std::string
endif()

include(cmake/dependencies.cmake)
add_subdirectory(core)

if(ARCUT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
