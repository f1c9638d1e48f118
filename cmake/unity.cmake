# The files of a folder are compiled as one unit, so that the templates that they share are compiled once. That
# saves about 40% of the time. Two files of a folder can therefore not use one name for different things.

# A file that has compile options of its own stays apart.
function(unite_by_folder target)
  if(NOT TARGET ${target})
    return()
  endif()
  get_target_property(root ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${root} NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT source MATCHES "/core/(${apart})")
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${name})
    endif()
  endforeach()
  # GCC takes each file of a unit for a header, which must not use an unnamed namespace.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# The solvers' speed depends on what the compiler inlines, and that on the size of the unit.
set(apart "flow/|game/")
if(EMSCRIPTEN)
  # The small modules link their own copies of some files, which they could not do if those were part of a unit.
  string(APPEND apart "|base/|features/(moments|scaling)|scoring/|tasks/(graphs/|predictor)")
endif()

unite_by_folder(arcut)
unite_by_folder(arcut_paper)
unite_by_folder(arcut_command)
