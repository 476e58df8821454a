# libhoverkit: its tests, the packed release with its examples, and the build with no engine.
make test-native test-native-examples
make test-native NATIVE=build/no-engine CMAKE_FLAGS=-DHOVERKIT_NO_ENGINE=ON
if ldd build/no-engine/libhoverkit.so | grep -E 'Bullet|stdc\+\+'; then exit 1; fi
