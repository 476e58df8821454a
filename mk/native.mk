.PHONY: native test-native test-native-examples bench-native dist need-cmake

# Options for CMake, such as -DHOVERKIT_JOLT=ON. The folder remembers them.
CMAKE_FLAGS ?=
NATIVE := build/native
JOBS := $(shell getconf _NPROCESSORS_ONLN)

need-cmake:
	@command -v cmake >/dev/null || scripts/need-packages.sh cmake

native: need-bullet need-cmake ## Leave libhoverkit, shared and static, in build/native
	cmake -S . -B $(NATIVE) $(CMAKE_FLAGS)
	cmake --build $(NATIVE) --parallel $(JOBS)

test-native: native ## Run the C and C++ tests
	ctest --test-dir $(NATIVE) --parallel $(JOBS) --output-on-failure

bench-native: native ## Measure the fleet through the C interface beside Go
	go run ./bench/native $(NATIVE)/capi/tests/fleet

dist: build need-cmake ## Pack the command, libraries, header and licences in dist/
	cmake/dist.sh

test-native-examples: dist
	@command -v python3 >/dev/null || scripts/need-packages.sh python3
	cmake/test-dist.sh
