# `cmake --install` and CPack: the libraries, their headers and CMake package, and the command.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/arcut)

install(TARGETS arcut arcut_native EXPORT arcut INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/ native/include/ TYPE INCLUDE)
install(FILES LICENSE native/NOTICE TYPE DOC)
if(TARGET arcut_command)
  install(TARGETS arcut_command)
endif()

install(EXPORT arcut NAMESPACE arcut:: FILE arcut-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(arcut-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/arcut-config.cmake ${PROJECT_BINARY_DIR}/arcut-config-version.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
