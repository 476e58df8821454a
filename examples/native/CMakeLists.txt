# Copy this folder anywhere, then: cmake -B build -DCMAKE_PREFIX_PATH=/where/hoverkit/is && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(hoverkit_examples LANGUAGES C CXX)
enable_testing()

find_package(hoverkit 0.1 REQUIRED)

add_executable(craft craft.c)
target_link_libraries(craft PRIVATE hoverkit::hoverkit)
add_test(NAME craft COMMAND craft)

add_executable(sweep sweep.cpp)
target_link_libraries(sweep PRIVATE hoverkit::static)
target_compile_features(sweep PRIVATE cxx_std_17)
add_test(NAME sweep COMMAND sweep)

# The drive alone works beside Bullet in either precision.
find_package(PkgConfig REQUIRED)
pkg_search_module(bullet REQUIRED IMPORTED_TARGET bullet bullet-float64)
add_executable(own_bullet own_bullet.cpp)
target_link_libraries(own_bullet PRIVATE hoverkit::hoverkit PkgConfig::bullet)
target_compile_features(own_bullet PRIVATE cxx_std_17)
add_test(NAME own_bullet COMMAND own_bullet)

find_program(PYTHON python3 REQUIRED)
add_test(NAME tune COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/tune.py $<TARGET_FILE:hoverkit::hoverkit>)
