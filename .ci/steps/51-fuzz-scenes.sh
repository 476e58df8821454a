# Short runs from each parser's seeds. What fails is left in scenes/testdata/fuzz.
for target in Scene Trace Recording; do
  go test ./scenes -run '^$' -fuzz "^Fuzz$target\$" -fuzztime 5000x -fuzzminimizetime 100x
done
