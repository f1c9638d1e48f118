# Eigen 5 refuses a request for 3.4, and 3.4 refuses a range that reaches 5, so the version is checked here.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "arcut needs Eigen 3.4 or newer, but ${Eigen3_DIR} has ${Eigen3_VERSION}")
endif()
find_package(nlohmann_json 3.9 REQUIRED)

# Header-only, so that the same files serve WebAssembly.
find_path(ARCUT_FAST_FLOAT_DIR fast_float/fast_float.h REQUIRED)
find_path(ARCUT_UTFCPP_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(ARCUT_RAPIDXML_DIR rapidxml/rapidxml.hpp REQUIRED)
