SCENE ?= race

# Without this Go turns cgo off in silence on a machine that had no compiler.
export CGO_ENABLED := 1
# Property tests draw the same cases on every run. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1
export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: help run build test test-all bench lint lint-go lint-cpp need-bullet clean

help: ## List these targets
	@grep -h '^[a-z-]*:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /\t/' | expand -t 14

run: build ## Build, then run the built-in race (or SCENE=...)
	bin/hoverkit run $(SCENE)

build: need-bullet ## Leave the command in bin/hoverkit
	go build -o bin/hoverkit ./cmd/hoverkit

test: need-bullet ## Run the quick tests and every acceptance scene
	go test -short ./...

test-all: need-bullet ## Run the slow tests too
	go test ./...

bench: need-bullet ## Measure Hoverkit beside plain C++
	go run ./bench

lint: lint-go lint-cpp ## Check the style of all the code

lint-go: need-bullet
	@scripts/need-golangci-lint.sh
	env golangci-lint run ./...

lint-cpp: need-bullet
	@{ command -v clang-format && command -v clang-tidy; } >/dev/null || scripts/need-packages.sh clang-format clang-tidy
	scripts/lint-cpp.sh

need-bullet:
	@scripts/need-bullet.sh

clean: ## Remove what make built or fetched
	rm -rf bin build dist .tools

include $(wildcard mk/*.mk)
