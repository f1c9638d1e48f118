find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(nlohmann_json 3.9 REQUIRED)

# Header-only, so that the same files serve WebAssembly.
find_path(ARCUT_FAST_FLOAT_DIR fast_float/fast_float.h REQUIRED)
find_path(ARCUT_UTFCPP_DIR utf8cpp/utf8.h REQUIRED)
find_path(ARCUT_RAPIDXML_DIR rapidxml/rapidxml.hpp REQUIRED)
