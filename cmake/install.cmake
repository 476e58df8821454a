# What is installed finds the rest by relative paths, so the prefix may be moved or packed.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hoverkit)

install(TARGETS hoverkit hoverkit_static EXPORT hoverkit)
install(FILES capi/hoverkit.h TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT hoverkit NAMESPACE hoverkit:: FILE hoverkitConfig.cmake DESTINATION ${package_folder})

write_basic_package_version_file(hoverkitConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/hoverkitConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN system_libraries " " private_libraries)
configure_file(${CMAKE_CURRENT_LIST_DIR}/hoverkit.pc.in hoverkit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hoverkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
