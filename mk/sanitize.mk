.PHONY: sanitize

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

# Bullet's own libraries are not instrumented. Its vectors are, where our code inlines them.
sanitize: need-bullet ## Run the Bullet back end under AddressSanitizer and UBSan
	CGO_CXXFLAGS='-O1 -g1 -D_GLIBCXX_ASSERTIONS $(SANITIZERS)' CGO_LDFLAGS='$(SANITIZERS)' \
	  go test -short ./cgo/bullet ./internal/conformance
