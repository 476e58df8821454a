.PHONY: jolt test-jolt need-jolt

export PKG_CONFIG_PATH := $(CURDIR)/.tools/pkgconfig$(if $(PKG_CONFIG_PATH),:$(PKG_CONFIG_PATH))

jolt: need-bullet need-jolt ## Leave the command in bin/hoverkit, with Jolt too
	go build -tags jolt -o bin/hoverkit ./cmd/hoverkit

test-jolt: need-bullet need-jolt ## Run the conformance suite and every scene on Jolt
	go test -tags jolt ./jolt

need-jolt:
	@scripts/need-jolt.sh

# Once Jolt has been set up, the tables include it.
ifneq ($(JOLT_PREFIX)$(wildcard .tools/pkgconfig/hoverkit-jolt.pc),)
bench accuracy: need-jolt
bench accuracy: export GOFLAGS += -tags=jolt
endif
