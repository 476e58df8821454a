# The targets hoverkit::hoverkit and hoverkit::static. Both are made of one object, in which every symbol but the
# header's is local: a host's copy of one of Bullet's inline functions, in whatever precision, cannot replace ours.

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  message(FATAL_ERROR "This build uses the GNU tools for ELF. On other systems, try: go build -buildmode=c-shared ./capi")
endif()
find_program(HOVERKIT_GO go REQUIRED DOC "The Go command: https://go.dev/doc/install")

set(go_build ${CMAKE_COMMAND} -E env ${go_environment} ${HOVERKIT_GO} build -trimpath -tags=${go_tags})
set(archive ${PROJECT_BINARY_DIR}/go/capi.a)
set(object ${PROJECT_BINARY_DIR}/go/hoverkit.o)

# Go knows what is out of date, so it is always asked.
add_custom_target(hoverkit_archive
  COMMAND ${go_build} -buildmode=c-archive -ldflags=-w -o ${archive}.new ./capi
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${archive}.new ${archive}
  BYPRODUCTS ${archive}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Compiling Hoverkit with Go" VERBATIM)
add_custom_command(OUTPUT ${object}
  COMMAND ${CMAKE_COMMAND} -DARCHIVE=${archive} -DOBJECT=${object} -DLINKER=${CMAKE_LINKER} -DNM=${CMAKE_NM}
          -DOBJCOPY=${CMAKE_OBJCOPY} -P ${CMAKE_CURRENT_LIST_DIR}/seal.cmake
  DEPENDS ${archive} ${CMAKE_CURRENT_LIST_DIR}/seal.cmake VERBATIM)
add_custom_target(hoverkit_object DEPENDS ${object})
add_dependencies(hoverkit_object hoverkit_archive)

add_library(hoverkit SHARED ${object})
add_library(hoverkit_static STATIC ${object})
add_library(hoverkit::hoverkit ALIAS hoverkit)
add_library(hoverkit::static ALIAS hoverkit_static)

foreach(library hoverkit hoverkit_static)
  add_dependencies(${library} hoverkit_object)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME hoverkit LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/capi> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

# A Go runtime cannot be unloaded, so dlclose must leave the library where it is.
target_link_options(hoverkit PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map LINKER:-z,nodelete LINKER:-z,defs LINKER:--as-needed)
target_link_libraries(hoverkit PRIVATE ${system_libraries})
set_target_properties(hoverkit PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

target_link_libraries(hoverkit_static INTERFACE ${system_libraries})
set_target_properties(hoverkit_static PROPERTIES EXPORT_NAME static)
