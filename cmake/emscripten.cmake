# Flags and dependencies of the WebAssembly build.

# Eigen vectorises only with an SSE flag, which Emscripten translates to wasm SIMD. The last two flags keep
# Eigen 3.4.0 from MMX and from its workarounds for old GCC.
add_compile_options(-fwasm-exceptions -msimd128 -msse4.2 -D__MMINTRIN_H -fgnuc-version=5.13)
# Eigen's products overflow the 64 KB stack that newer versions of Emscripten default to.
add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB)

# The toolchain would add a flag that newer versions of Node refuse.
set(CMAKE_CROSSCOMPILING_EMULATOR node)

# The dependencies are headers only, so the host's serve. Its include folder would hide Emscripten's libc,
# so each is linked into a folder of our own.
set(ARCUT_HOST_HEADERS ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${ARCUT_HOST_HEADERS})
foreach(name Eigen nlohmann fast_float utf8 utf8.h rapidxml)
  find_file(ARCUT_HOST_${name} ${name} PATHS /usr/include /usr/local/include /opt/homebrew/include
            PATH_SUFFIXES eigen3 utf8cpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${ARCUT_HOST_${name}} ${ARCUT_HOST_HEADERS}/${name} SYMBOLIC)
endforeach()

foreach(target Eigen3::Eigen nlohmann_json::nlohmann_json)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${ARCUT_HOST_HEADERS})
endforeach()
foreach(library FAST_FLOAT UTFCPP RAPIDXML)
  set(ARCUT_${library}_DIR ${ARCUT_HOST_HEADERS})
endforeach()
