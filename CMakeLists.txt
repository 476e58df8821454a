# libhoverkit. Go compiles everything; CMake links, tests and installs it. See docs/native.md.
cmake_minimum_required(VERSION 3.20)

file(STRINGS capi/hoverkit.h version REGEX "^#define HOVERKIT_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(hoverkit VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "3D rigid-body physics with a hover and flight drive")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(HOVERKIT_NO_ENGINE "Leave every engine out, for the drive alone" OFF)
option(HOVERKIT_JOLT "Add Jolt 5.5, from HOVERKIT_JOLT_PREFIX or wherever CMake finds it" OFF)
option(HOVERKIT_TESTS "Build the tests, for ctest" ${top_level})

include(GNUInstallDirs)
include(cmake/engines.cmake)
include(cmake/libraries.cmake)
include(cmake/install.cmake)

if(HOVERKIT_TESTS)
  enable_testing()
  add_subdirectory(capi/tests)
endif()
