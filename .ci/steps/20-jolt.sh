# The second engine: the conformance suite, and every scene with rollback. It also lets lint see Jolt's headers.
make jolt test-jolt
bin/hoverkit test --engine bullet,jolt testdata/acceptance/hover
export PKG_CONFIG_PATH=$PWD/.tools/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
go test -tags jolt ./internal/soak -run Hour/jolt
go vet -tags jolt ./jolt ./cgo/jolt ./bench/...
