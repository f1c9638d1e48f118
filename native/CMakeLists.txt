find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)

add_library(arcut_native STATIC support/files.cpp support/thread_pool.cpp)
add_library(arcut::native ALIAS arcut_native)
target_include_directories(arcut_native PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(arcut_native PUBLIC arcut::arcut PRIVATE Threads::Threads Iconv::Iconv)
set_target_properties(arcut_native PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME native)

if(ARCUT_COMMAND)
  add_subdirectory(paper)
  add_subdirectory(pictures)
  add_subdirectory(cli)
endif()

if(ARCUT_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(ARCUT_PYTHON)
  add_subdirectory(python)
endif()
