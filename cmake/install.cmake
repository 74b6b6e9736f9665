# What `cmake --install` copies. Nothing in it names the prefix, so it can be moved afterwards.
include(CMakePackageConfigHelpers)

install(TARGETS steep)
install(TARGETS steep_static steep_shared EXPORT steep)
install(DIRECTORY core/include/ TYPE INCLUDE)

set(STEEP_PACKAGE_FOLDER ${CMAKE_INSTALL_LIBDIR}/cmake/steep)
install(EXPORT steep NAMESPACE steep:: FILE steepConfig.cmake DESTINATION ${STEEP_PACKAGE_FOLDER})
write_basic_package_version_file(steepConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/steepConfigVersion.cmake DESTINATION ${STEEP_PACKAGE_FOLDER})

file(RELATIVE_PATH STEEP_HEADERS_FROM_LIBRARY
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/steep.pc.in steep.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/steep.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
