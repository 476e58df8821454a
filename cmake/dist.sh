#!/bin/sh
# Packs bin/hoverkit and a default build of libhoverkit, with their licences, in dist/.
set -eu
cd "$(dirname "$0")/.."

cmake -S . -B build/dist -DHOVERKIT_TESTS=OFF -DCMAKE_INSTALL_LIBDIR=lib
cmake --build build/dist
version=$(sed -n 's/^Version: //p' build/dist/hoverkit.pc)
name=hoverkit-$version-$(go env GOOS)-$(go env GOARCH)
root=build/dist/$name
documents=$root/share/doc/hoverkit

rm -rf "$root"
cmake --install build/dist --prefix "$root"
mkdir -p "$root/bin" "$documents/licenses" dist
cp bin/hoverkit "$root/bin"
cp -R docs/. "$documents"
cp -R examples/native "$documents/examples"

# Everything that is linked in brings its licence.
cp "$(go env GOROOT)/LICENSE" "$documents/licenses/go-LICENSE"
[ ! -f internal/viewer/three/LICENSE ] || cp internal/viewer/three/LICENSE "$documents/licenses/three.js-LICENSE"
go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./capi ./cmd/hoverkit >build/dist/modules
sort -u build/dist/modules | while read -r module folder; do
  files=$(ls "$folder" | grep -i -E '^(licen[cs]e|copying|notice)') || { echo "$module has no licence file" >&2; exit 1; }
  for file in $files; do
    install -m 644 "$folder/$file" "$documents/licenses/$(echo "$module" | tr / -)-$file"
  done
done

bullet=$(pkg-config --modversion bullet-float64)
package=$(dpkg-query -S "libBulletDynamics-float64.so.$bullet" 2>/dev/null | sed 's/:.*//;q')
[ ! -f "/usr/share/doc/$package/copyright" ] || cp "/usr/share/doc/$package/copyright" "$documents/licenses/bullet-copyright"
cat >"$root/README" <<TEXT
Hoverkit $version: the command in bin, libhoverkit in lib, and its manual, examples and licences in share/doc.

It needs Bullet $bullet in double precision (libBulletDynamics-float64.so.$bullet), which is not included.
On Debian and Ubuntu, install ${package:-libbullet$bullet} to run it, and libbullet-dev to link the static library.

Point CMAKE_PREFIX_PATH at this folder, or PKG_CONFIG_PATH at its lib/pkgconfig. With pkg-config, also
link with -Wl,-rpath,THIS/lib, or set LD_LIBRARY_PATH to it.
TEXT

tar -C build/dist --owner=0 --group=0 -czf "build/dist/$name.tar.gz" "$name"
rm -f dist/hoverkit-*.tar.gz
mv "build/dist/$name.tar.gz" dist
echo "Packed dist/$name.tar.gz"
sed -n 3,4p "$root/README"
