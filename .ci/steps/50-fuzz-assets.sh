# Short runs from each parser's seeds. What fails is left in mesh/testdata/fuzz.
for target in OBJ STL GLTF Heightmap Track; do
  CGO_ENABLED=0 go test ./mesh -run '^$' -fuzz "^Fuzz$target\$" -fuzztime 8000x -fuzzminimizetime 100x
done
