#!/bin/sh
# Jolt's library uses AVX as it loads, which would stop a program on an older processor before
# it could say why or run Bullet. This fills a folder, for the front of a program's library path,
# from which glibc picks the real library only if the processor can run it, and otherwise a
# stand-in whose functions do nothing. It fails where the loader cannot choose.
set -eu

library=${1:?usage: jolt-stand-in.sh LIBRARY FOLDER}
folder=${2:?usage: jolt-stand-in.sh LIBRARY FOLDER}
/lib64/ld-linux-x86-64.so.2 --help 2>/dev/null | grep -q x86-64-v3

mkdir -p "$folder/glibc-hwcaps/x86-64-v3"
ln -sf "$library" "$folder/glibc-hwcaps/x86-64-v3/libJolt.so"
nm --dynamic --defined-only --portability "$library" | awk '
  $1 !~ /3JPH/ { next }
  { print ".globl " $1 }
  $2 ~ /^[TW]$/ { print ".text; .type " $1 ",@function; " $1 ": xor %eax, %eax; ret"; next }
  { print ".data; .balign 32; .type " $1 ",@object; .size " $1 ", 0x" $4 "; " $1 ": .zero 0x" $4 }
  END { print ".section .note.GNU-stack,\"\",@progbits" }
' | ${CC:-gcc} -x assembler -shared -nostdlib -o "$folder/libJolt.so.new" -
mv "$folder/libJolt.so.new" "$folder/libJolt.so"
