.PHONY: api api-update

api: need-bullet ## Check that the Go API still serves programs of the last release
	scripts/api.sh

api-update: need-bullet
	scripts/api.sh update
