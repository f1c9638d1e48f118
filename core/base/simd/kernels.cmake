# Loops may be vectorised, but only in ways that round alike on every processor.
set(exact_simd -fopenmp-simd -fno-trapping-math -ffp-contract=off)

# Always optimised: a helper left out of line could carry wide instructions into the baseline code.
function(add_kernels width)
  set(target arcut_kernels_${width})
  add_library(${target} OBJECT base/simd/kernels.cpp)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE . include)
  target_link_libraries(${target} PRIVATE Eigen3::Eigen)
  target_compile_definitions(${target} PRIVATE
    Eigen=ArcutEigen${width} ARCUT_KERNELS=k${width}Kernels ARCUT_KERNELS_NAME="${width}")
  target_compile_options(${target} PRIVATE -O3 ${exact_simd} ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_sources(arcut PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

add_kernels(Baseline)
option(ARCUT_WIDE_KERNELS "On x86-64, add AVX2 and AVX-512 kernels, chosen at run time" ON)
if(ARCUT_WIDE_KERNELS AND NOT EMSCRIPTEN AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(Avx2 -mavx2 -mfma)
  add_kernels(Avx512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma -mprefer-vector-width=512)
  target_compile_definitions(arcut PRIVATE ARCUT_WIDE_KERNELS)
endif()
target_compile_options(arcut PRIVATE ${exact_simd})
