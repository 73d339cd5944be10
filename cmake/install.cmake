# The package that find_package(chime) finds. C code includes <chime.h>, and C++ code the headers by their path in the tree.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(chime_package ${CMAKE_INSTALL_LIBDIR}/cmake/chime)
set(chime_headers ${CMAKE_INSTALL_INCLUDEDIR}/chime)

set_target_properties(chime_core PROPERTIES EXPORT_NAME core)
install(TARGETS chime_core EXPORT chime-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${chime_headers})
install(EXPORT chime-targets NAMESPACE chime:: DESTINATION ${chime_package})
install(FILES include/chime.h TYPE INCLUDE)
install(DIRECTORY include src DESTINATION ${chime_headers} FILES_MATCHING PATTERN *.h PATTERN *.hpp)

write_basic_package_version_file(chime-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/chime-config.cmake ${PROJECT_BINARY_DIR}/chime-config-version.cmake DESTINATION ${chime_package})
