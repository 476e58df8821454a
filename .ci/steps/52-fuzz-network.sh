# Short runs from each decoder's seeds. What fails is left in the package's testdata/fuzz.
go test ./netcode/internal/protocol -run '^$' -fuzz '^FuzzDecode$' -fuzztime 10000x -fuzzminimizetime 100x
for target in Server Client Address; do
  go test ./netcode -run '^$' -fuzz "^Fuzz$target\$" -fuzztime 2000x -fuzzminimizetime 100x
done
