# Parsing the same outside headers takes much of each file's compile time. Only the linter's build goes without
# these, and so it is what finds a missing #include.

set(standard_headers <algorithm> <array> <cmath> <functional> <memory> <numeric> <optional> <span> <stdexcept>
                     <string> <variant> <vector>)

function(precompile target)
  if(TARGET ${target})
    target_precompile_headers(${target} PRIVATE ${standard_headers} ${ARGN})
    # A compiler cache can reuse only what has no time stamp.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()
endfunction()

if(NOT EMSCRIPTEN)  # whose files differ in their optimisation
  precompile(arcut)
endif()
precompile(arcut_paper)
precompile(fuzzer_sources)
precompile(arcut_command <nlohmann/json.hpp>)
precompile(core_tests <gmock/gmock.h>)
precompile(cli_tests <gmock/gmock.h> <nlohmann/json.hpp>)
