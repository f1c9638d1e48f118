add_library(arcut STATIC matrix.cpp target.cpp)
add_library(arcut::arcut ALIAS arcut)
target_compile_features(arcut PUBLIC cxx_std_20)
target_include_directories(arcut PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                 PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(arcut PUBLIC Eigen3::Eigen PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(arcut PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_subdirectory(flow)
add_subdirectory(game)
add_subdirectory(learn)
add_subdirectory(tasks)
add_subdirectory(data)

# A caller's Eigen, built with other SIMD flags, must never stand in for ours at link time.
target_compile_definitions(arcut PRIVATE Eigen=ArcutEigen)
