# Each target installs the tools it lacks (scripts/tools.sh). ARGS goes to the tool behind a test or bench target.

WITH := scripts/with
WASM := --target wasm32-unknown-unknown --no-default-features
WASM_TESTS := --features web --lib
TEST_STEPS := lint-web lint-rust web types test-tools test-native test-wasm test-browser test-firefox
PORT ?= 8080
FUZZ_SECONDS ?= 60
MINUTES ?= 10
SEED ?= 1
SOUPS ?= 200000

.PHONY: help run build web life package test-package test-released test lint lint-rust lint-web types format test-tools test-native test-wasm test-browser test-firefox test-endurance test-soups test-cluster conformance fuzz bench bench-page bench-calls bench-scaling bench-threads clean
# The steps share target/ and dist/.
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

run: web ## Build the page and serve it on this computer
	@$(WITH) node -- node scripts/serve.mjs dist $(PORT)

build: web life ## Build dist/ and target/release/life

web: ## Build the page into dist/
	$(WITH) wasm trunk wasm-opt wasm-bindgen packages -- trunk build
	@$(WITH) node -- node scripts/weight.mjs

life: ## Build target/release/life
	$(WITH) rust -- cargo build --release --bin life

package: web ## Build the crate, the npm tarball and the site's archive into target/package/
	$(WITH) rust node -- node scripts/package.mjs

test: ## Run every check, and print how long each took
	@scripts/timed-steps "$(MAKE)" $(TEST_STEPS)

lint: lint-rust lint-web ## Run rustfmt, clippy and Biome, and check the layers of src/ and www/

lint-rust:
	$(WITH) node -- node scripts/src-layers.mjs
	$(WITH) rust rust-linters -- cargo fmt --check
	$(WITH) rust rust-linters -- cargo fmt --check --manifest-path tests/fuzz/Cargo.toml
	$(WITH) rust rust-linters -- cargo clippy --all-targets -- -D warnings
	$(WITH) rust rust-linters -- cargo clippy --no-default-features -- -D warnings
	$(WITH) rust rust-linters -- cargo clippy --no-default-features --features pictures -- -D warnings
	$(WITH) rust rust-linters -- cargo clippy --no-default-features --features search -- -D warnings
	$(WITH) wasm rust-linters -- cargo clippy $(WASM) -- -D warnings
	$(WITH) wasm rust-linters -- cargo clippy $(WASM) --features web -- -D warnings
	$(WITH) wasm rust-linters -- cargo clippy $(WASM) --features lab -- -D warnings
	$(WITH) wasm rust-linters -- cargo clippy $(WASM) $(WASM_TESTS) --profile test -- -D warnings

lint-web:
	$(WITH) packages -- biome check --error-on-warnings
	$(WITH) node -- node scripts/www-layers.mjs

types: web ## Check the JavaScript against the types generated from Rust
	$(WITH) packages -- tsc --project www
	$(WITH) packages -- tsc --project www/tsconfig.node.json
	$(WITH) packages -- tsc --project www/npm

format: ## Format all code, and apply Biome's safe fixes
	$(WITH) rust rust-linters -- cargo fmt
	$(WITH) rust rust-linters -- cargo fmt --manifest-path tests/fuzz/Cargo.toml
	$(WITH) packages -- biome check --write

test-tools: ## Test how scripts/with finds and installs tools
	$(WITH) wasm trunk node -- node --test --test-reporter=spec $(ARGS) tests/tools.mjs

test-native: ## Run the Rust tests
	$(WITH) rust -- cargo test $(ARGS)

test-wasm: ## Run the Rust tests as wasm in headless Chromium
	$(WITH) wasm wasm-bindgen webdriver -- cargo test $(WASM) $(WASM_TESTS) $(ARGS)

test-browser: web ## Test the built page with Playwright
	$(WITH) packages browser -- playwright test --config www $(ARGS)

test-firefox: web ## Run the page's main job in headless Firefox
	$(WITH) packages firefox -- node --test --test-reporter=spec $(ARGS) www/tests/firefox/main-job.js

test-endurance: ## Play and edit at random for MINUTES, watching the memory; SEED varies it
	ENDURANCE_MINUTES=$(MINUTES) ENDURANCE_SEED=$(SEED) $(MAKE) test-browser ARGS="endurance --project wide"

test-soups: ## Hold the search's fast path to the general census on SOUPS soups of Life, and on fewer of other kinds
	GLIDERPORT_SOUPS=$(SOUPS) $(WITH) rust -- cargo test --release --lib many_soups -- --ignored --nocapture

test-cluster: life ## Run a search on a one-node Slurm and with GNU parallel, and compare both with a single run
	$(WITH) slurm parallel -- tests/cluster/run

test-package: package ## Install each package outside the checkout and run a pattern; ARGS picks checks by name
	$(WITH) rust packages browser -- node scripts/package-check.mjs $(ARGS)

test-released: build ## Build the first release, and check its examples, commands and saved boards with today's build
	$(WITH) rust packages browser -- tests/released/run

conformance: life ## Compare life with Golly, cell for cell; ARGS=--help lists the options
	@$(WITH) node golly -- node tests/conformance/run.mjs $(ARGS)

fuzz: ## Fuzz the readers, rule notation, rule files, scripts and search reports, for FUZZ_SECONDS each
	$(WITH) rust cxx golly -- tests/fuzz/run $(FUZZ_SECONDS) $(ARGS)

bench: ## Race Golly; ARGS=--help lists the options
	@$(WITH) rust node golly time -- node benches/run.mjs $(ARGS)

bench-page: web ## Measure the page's frame rate, and how soon it answers under load
	@$(WITH) packages browser -- node benches/frames.mjs
	@$(WITH) packages browser golly -- node benches/answers.mjs

bench-calls: web ## Time an edit between ticks, a tick of one glider, and a change of rule, in wasm
	@$(WITH) node -- node benches/calls.mjs

bench-scaling: build ## Time loading, stepping, saving, undo and census at a usual size and ten times that
	@$(WITH) node -- node benches/scaling.mjs

bench-threads: life ## Time a large torus and a soup search on one core and on all
	@$(WITH) node time -- node benches/threads.mjs

clean: ## Remove what was built
	rm -rf dist target www/node_modules
