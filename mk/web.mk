.PHONY: play embed-three need-node-modules lint-web test-web

play: build ## Build, then fly the built-in race in a browser (or SCENE=...)
	bin/hoverkit play $(SCENE)

build: embed-three

embed-three:
	@internal/viewer/embed-three.sh

need-node-modules:
	@command -v npm >/dev/null || scripts/need-packages.sh nodejs npm
	@[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

lint: lint-web

lint-web: need-node-modules
	npm run --silent lint

test-web: need-node-modules build ## Test the page in headless Chromium
	@[ -n "$$CHROMIUM" ] || command -v chromium >/dev/null || scripts/need-packages.sh chromium
	npm test --silent
