# Sets go_tags and go_environment for the Go build, and system_libraries for whatever links its result.

set(go_tags "")
set(go_environment CGO_ENABLED=1)
set(system_libraries -pthread -lm)
if(CMAKE_DL_LIBS)
  list(APPEND system_libraries -l${CMAKE_DL_LIBS})
endif()

if(HOVERKIT_NO_ENGINE)
  if(HOVERKIT_JOLT)
    message(FATAL_ERROR "HOVERKIT_NO_ENGINE and HOVERKIT_JOLT contradict each other: turn one off.")
  endif()
  set(go_tags noengine)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(HOVERKIT_BULLET bullet-float64)
if(NOT HOVERKIT_BULLET_FOUND)
  message(FATAL_ERROR "Hoverkit needs Bullet in double precision, which pkg-config knows as bullet-float64: "
                      "install libbullet-dev, or pass -DHOVERKIT_NO_ENGINE=ON for the drive alone.")
endif()
list(PREPEND system_libraries ${HOVERKIT_BULLET_LDFLAGS} -lstdc++)

if(HOVERKIT_JOLT)
  find_path(HOVERKIT_JOLT_PREFIX include/Jolt/Jolt.h PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
            NO_DEFAULT_PATH DOC "Where Jolt is installed")
  if(NOT HOVERKIT_JOLT_PREFIX)
    message(FATAL_ERROR "Jolt was not found: pass -DHOVERKIT_JOLT_PREFIX=/where/it/is/installed.")
  endif()
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/jolt-flags.sh ${HOVERKIT_JOLT_PREFIX}
                  OUTPUT_VARIABLE jolt_package COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE ${PROJECT_BINARY_DIR}/pkgconfig/hoverkit-jolt.pc "${jolt_package}")
  string(REGEX MATCH "Libs: ([^\n]*)" _ "${jolt_package}")
  separate_arguments(jolt_libraries UNIX_COMMAND "${CMAKE_MATCH_1}")
  list(PREPEND system_libraries ${jolt_libraries})
  set(go_tags jolt)
  list(APPEND go_environment "PKG_CONFIG_PATH=${PROJECT_BINARY_DIR}/pkgconfig:$ENV{PKG_CONFIG_PATH}")
endif()
