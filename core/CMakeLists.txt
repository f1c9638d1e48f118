# Each room may include only those before it; scripts/check-rooms.js holds them to that.
set(rooms base flow game features learn scoring data tasks synthetic)

list(TRANSFORM rooms APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX "simd/kernels.cpp$")
add_library(arcut STATIC ${sources})
add_library(arcut::arcut ALIAS arcut)
target_compile_features(arcut PUBLIC cxx_std_20)
target_include_directories(arcut PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                 PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(arcut SYSTEM PRIVATE ${ARCUT_FAST_FLOAT_DIR} ${ARCUT_UTFCPP_DIR} ${ARCUT_RAPIDXML_DIR})
target_link_libraries(arcut PUBLIC Eigen3::Eigen PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(arcut PROPERTIES POSITION_INDEPENDENT_CODE ON)

# A caller's Eigen, built with other SIMD flags, must never stand in for ours at link time.
target_compile_definitions(arcut PRIVATE Eigen=ArcutEigen)

include(base/simd/kernels.cmake)

# The weights of `segment` are an ordinary model file, built in as a string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tasks/segment/default_model.json)
file(READ tasks/segment/default_model.json model)
file(CONFIGURE OUTPUT default_segment_model.inc CONTENT "R\"json(${model})json\"\n")
