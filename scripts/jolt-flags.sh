#!/bin/sh
# Prints hoverkit-jolt.pc for the Jolt installed under a prefix. The defines come from
# its CMake package, because Jolt's structures change with them.
set -eu

prefix=$(cd "${1:?usage: jolt-flags.sh PREFIX}" && pwd)
for libdir in "$prefix/lib" "$prefix/lib64" "$prefix"/lib/*-*; do
  package=$libdir/cmake/Jolt/JoltConfig.cmake
  [ ! -f "$package" ] || break
done
if [ ! -f "$package" ] || [ ! -f "$prefix/include/Jolt/Jolt.h" ]; then
  echo "$prefix holds no installed Jolt: it lacks include/Jolt/Jolt.h or lib/cmake/Jolt/JoltConfig.cmake" >&2
  exit 1
fi

number() { sed -n "s/^#define JPH_VERSION_$1 \([0-9]*\).*/\1/p" "$prefix/include/Jolt/Core/Core.h"; }
version=$(number MAJOR).$(number MINOR).$(number PATCH)
case $version in
  5.5.*) ;;
  *) echo "Hoverkit needs Jolt 5.5, but $prefix holds $version" >&2; exit 1 ;;
esac

configuration=$(sed -n 's/.*import file for configuration "\(.*\)".*/\1/p' "${package%.cmake}"-*.cmake | head -n 1)

# A define is either plain or within $<$<CONFIG:A,B>:X;Y>. Those that choose instructions are
# renamed: our code is compiled without them, and checks for them before it calls Jolt.
defines=$(sed -n 's/^ *INTERFACE_COMPILE_DEFINITIONS "\(.*\)"$/\1/p' "$package" |
  sed -E -e 's/\\//g' \
    -e "s/[$]<[$]<CONFIG:([^>]*,)?$configuration(,[^>]*)?>:([^>]*)>/\\3/g" \
    -e 's/[$]<[$]<CONFIG:[^>]*>:[^>]*>//g' \
    -e 's/JPH_USE_(SSE|AVX|LZCNT|TZCNT|F16C|FMADD)/HOVERKIT_JOLT_USE_\1/g' \
    -e 's/([^;]+)/-D\1/g' -e 's/;+/ /g')
case $defines in
  *JPH_DOUBLE_PRECISION*) echo "Hoverkit needs Jolt in single precision, but $prefix holds it in double" >&2; exit 1 ;;
esac

# The library is named by its path, so that the linker takes no other library from beside it.
library=$libdir/libJolt.a
for suffix in so dylib; do
  [ ! -f "$libdir/libJolt.$suffix" ] || library=$libdir/libJolt.$suffix
done

cat <<TEXT
Name: hoverkit-jolt
Description: Jolt, with the defines that it was built with
Version: $version
Cflags: -I$prefix/include $defines
Libs: $library -Wl,-rpath,$libdir -pthread
TEXT
